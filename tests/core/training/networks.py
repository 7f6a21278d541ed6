"""Every configured network, trained through the real job on a few rows of its real encoding.

As a program, which a test starts under torchrun, it takes a workspace and the models' names.
"""

import os
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import torch
import yaml
from pytorch_lightning import Callback

from boardlab.core.base.layout import Layout
from boardlab.core.base.programs import rank
from boardlab.core.base.stage import load_params
from boardlab.core.io.inference import MAIN
from boardlab.core.training.job import training_job
from boardlab.go.models import reader_net
from tests.core.training.toy import Trained
from tests.paths import ROOT

_DEFAULTS = yaml.safe_load((ROOT / "params.yaml").read_bytes())
NETWORKS = [
    f"{game}/{model}"
    for game in ("tictactoe", "go", "scrabble")
    for model, config in _DEFAULTS[game]["models"].items()
    if "epochs" in config["train"]
]
ACCELERATOR = os.environ.get("BOARDLAB_TEST_ACCELERATOR", "cpu")
"""`make test-gpu` sets it to `gpu`."""
EPOCHS, BATCH = 3, 8
STEPS = 10
"""In an epoch."""


class Steps(Callback):
    """Counts the batches that are trained on, and calls `stop` in batch number `at`."""

    count, at, stop = 0, None, None

    def on_train_batch_start(self, *_):
        Steps.count += 1
        if Steps.count == Steps.at:
            Steps.stop()


class Network:
    """The settings of one model of the workspace `source`, to be trained in the current folder."""

    def __init__(self, source, name, params=None):
        self.game, self.model = name.split("/")
        self.params = params or load_params(source)
        self.config = self.params[self.game]["models"][self.model]
        self.config["train"] |= {"epochs": EPOCHS, "batch_size": BATCH}
        self.trainer = self.params["trainer"]
        self.trainer["accelerator"] = ACCELERATOR
        self.trainer.setdefault("callbacks", {})["steps"] = {"_target_": f"{__name__}.Steps"}
        self.layout = Layout(self.game)
        self.source = source

    def link_tensors(self):
        tensors = self.layout.tensors(self.model)
        tensors.parent.mkdir(parents=True, exist_ok=True)
        tensors.symlink_to(self.source / tensors)
        return self

    def train(self, at=None, stop=None):
        Steps.count, Steps.at, Steps.stop = 0, at, stop
        with training_job(self.params, self.game, self.model) as job:
            rows = job.rows["train"]
            if "bucket" in job.arrays:  # Each part of a batch then has the same padding.
                inside = job.arrays["flags"][rows] != 0
                shapes = 100 * inside.any(2).sum(1) + inside.any(1).sum(1)
                rows = rows[shapes == np.bincount(shapes).argmax()]
            rows = np.random.default_rng(0).choice(rows, STEPS * BATCH)
            validation = job.rows["validation"][:16] if "validation" in job.rows else None
            module = job.fit(MAIN, rows, validation)
        return None if rank() else Trained(job, module, self.layout.network(self.model))

    def train_without_chance(self):
        """With no dropout or augmentation, which each process draws for itself. Plain SGD keeps
        rounding errors small, where Adam would make whole steps of them.
        """
        self.trainer |= {"accelerator": "cpu", "gradient_clip_val": 1.0}
        sgd = {"_target_": "torch.optim.SGD", "lr": 0.01}
        self.config["train"] |= {"epochs": 1, "optimizer": sgd}
        if "dropout" in self.config["network"]:
            self.config["network"]["dropout"] = 0.0
        with (
            mock.patch.object(torch, "randint", lambda *_: 0),
            mock.patch.object(reader_net, "FORGETS_LAST_MOVE", 0),
        ):
            return self.train()


if __name__ == "__main__":
    for name in sys.argv[2:]:
        Network(Path(sys.argv[1]), name).train_without_chance()
