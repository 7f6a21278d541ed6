"""A tiny network, and a way to train it or a subclass through the real job."""

import os
import signal

import numpy as np
import torch
from safetensors.torch import load_file

from boardlab.core.base.layout import Layout
from boardlab.core.io import tensors
from boardlab.core.io.inference import MAIN
from boardlab.core.training.job import training_job
from boardlab.core.training.learner import Learner

LAYOUT = Layout("toy")
STEPS = 4
"""In an epoch."""


class Toy(Learner):
    inputs, outputs = ("x",), ("y",)
    steps_left, stop = None, None

    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Conv2d(1, 2, 2),
            torch.nn.Flatten(),
            torch.nn.Dropout(0.2),
            torch.nn.Linear(2, 1),
        )
        self.batches = 0

    def forward(self, x):
        return self.layers(x)[:, 0]

    def losses(self, batch):
        self.batches += self.training
        if self.training and self.batches == Toy.steps_left:
            Toy.stop()
        return {"loss": (self(batch["x"]) - batch["target"]).square().mean()}


def crash():
    raise InterruptedError


def sigterm():
    os.kill(os.getpid(), signal.SIGTERM)


def save_data():
    x = np.random.default_rng(0).normal(size=(80, 1, 2, 2)).astype(np.float32)
    rows = {"train": np.arange(64), "validation": np.arange(64, 80)}
    tensors.save(LAYOUT.tensors("m"), tensors.Encoded({"x": x, "target": x.sum((1, 2, 3))}, rows))


class Trained:
    def __init__(self, job, module, folder):
        self.job, self.module, self.epoch = job, module, job.epochs[MAIN]
        path = folder / "model.safetensors"
        self.weights, self.tensors = path.read_bytes(), load_file(path)
        folder = job.curves / "plots/metrics"
        self.curves = {
            path.relative_to(folder).as_posix()[:-4]: np.loadtxt(path, skiprows=1, ndmin=2)[
                :, 1
            ].tolist()
            for path in folder.rglob("*.tsv")
        }


def train(network=Toy, trainer=None, optimizer="torch.optim.AdamW", lr=0.05, **changes):
    """`stop` is called in step `at`."""
    Toy.steps_left, Toy.stop = changes.pop("at", None), changes.pop("stop", crash)
    validates = changes.pop("validates", True)
    recipe = {"seed": 0, "epochs": 6, "patience": None, "batch_size": 16, "shuffle": True}
    recipe |= {"optimizer": {"_target_": optimizer, "lr": lr, "weight_decay": 0.0}}
    model = {"network": {"_target_": f"{network.__module__}.{network.__name__}"}}
    model["train"] = recipe | {"schedule": "cosine"} | changes
    settings = {"accelerator": "cpu", "precision": "32-true", "launcher": "python"}
    params = {"toy": {"models": {"m": model}}, "trainer": settings | (trainer or {})}
    with training_job(params | {"data": {"profile": "demo"}}, "toy", "m") as job:
        module = job.fit(MAIN, job.rows["train"], job.rows["validation"] if validates else None)
    return Trained(job, module, LAYOUT.network("m"))
