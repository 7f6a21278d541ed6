"""Trains a Lightning network for a train stage."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch

from boardlab.core.base import imports
from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import Layout
from boardlab.core.base.programs import rank
from boardlab.core.base.stage import Params, build
from boardlab.core.io import tensors
from boardlab.core.io.inference import MAIN, PRETRAINED
from boardlab.core.training import checkpoints, hardware
from boardlab.core.training.data import ArrayData
from boardlab.core.training.export import export
from boardlab.core.training.fitting import Fit
from boardlab.core.training.learner import Learner

LIBRARIES = ("torch", "pytorch-lightning", "numpy", "onnx")


class NetworkJob:
    def __init__(
        self, params: Params, game: str, model: str, folder: Path, epochs: dict[str, int]
    ) -> None:
        self.label = f"{game}/{model}"
        self.folder = folder
        self.epochs = epochs
        self.config: Params = params[game]["models"][model]
        self.settings: Params = params["trainer"]
        self.device = hardware.accelerator(self.settings["accelerator"])
        if hardware.is_spare(self.device):
            note(f"notice: there is one GPU, so process {rank()} leaves it to the first")
            raise SystemExit(0)
        if "epochs" not in self.config["train"]:
            raise BoardlabError(
                f"{game}.models.{model}.train has no epochs, batch_size or optimizer. Only an "
                "estimator, which has `fit` and `predict`, does without them."
            )
        self.arrays, self.rows, self._memory = tensors.load(Layout(game).tensors(model))
        self.curves = Layout(game).curves(model)
        self.checkpoints: list[Path] = []
        self._digest = self._data_and_code(f"boardlab.{game}.stages.train")

    def announce(self) -> None:
        if self.device == "cuda":
            note(f"{self.label}: training on {torch.cuda.get_device_name()}")
        if (epochs := self.settings.get("max_epochs")) is not None:
            note(f"notice: trainer.max_epochs is {epochs}, which replaces train.epochs")

    def finish(self) -> None:
        """Drop the checkpoints, now that the fits are stored."""
        note(f"{self.label}: kept the weights of epoch {self.epochs[MAIN]}")
        for path in self.checkpoints:
            path.unlink(missing_ok=True)

    def fit(
        self, name: str, rows: Array, validation: Array | None = None, **changes: int
    ) -> Learner:
        """Train a network as `train` does, and export it as `name`."""
        module = self.train(name, rows, validation, **changes)
        export(module, self.arrays, self.folder, name)
        return module

    def train(
        self, name: str, rows: Array, validation: Array | None = None, **changes: int
    ) -> Learner:
        """Train a fresh network on `rows`, by the model's recipe with some `changes`.

        With `validation` rows, the weights are those of the best epoch.
        """
        recipe = self.config["train"] | changes
        settings = dict(self.settings)
        if "epochs" in changes:
            settings.pop("max_epochs", None)
        if len(rows) < 2 or (validation is not None and not len(validation)):
            raise BoardlabError(f"{self.label}: there is too little data to train and validate on")
        torch.manual_seed(recipe["seed"])
        module: Learner = build(self.config["network"])
        if module.start_from(self._memory):
            export(module, self.arrays, self.folder, PRETRAINED)
            module.train()
        seed = recipe["seed"] if recipe["shuffle"] else None
        data = ArrayData(self.arrays, rows, validation, recipe["batch_size"], seed)
        self.checkpoints.append(checkpoint := self._checkpoint(name, recipe, rows))
        curves = self.curves if name == MAIN and not rank() else None
        fit = Fit(f"{self.label} {name}", recipe, settings, self.device, checkpoint, curves)
        self.epochs[name] = fit.run(module, data)
        return module.cpu().float().eval()

    @torch.no_grad()
    def output(self, trained: Learner, rows: Array, name: str) -> Array:
        outputs = trained(*(torch.tensor(self.arrays[key][rows]) for key in trained.inputs))
        if isinstance(outputs, tuple):
            outputs = outputs[trained.outputs.index(name)]
        return outputs.numpy()

    def _data_and_code(self, stage: str) -> str:
        """Read from files, so that it is the same however the stage was started."""
        names = [stage, *imports.targets([self.config["network"], self.config["train"]])]
        files = imports.Graph(Path()).needed([*names, *imports.targets(self.settings)])
        digest = hashlib.sha256(imports.listing(files, Path()).encode())
        for array in self.arrays.values():
            digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
        return digest.hexdigest()

    def _checkpoint(self, name: str, recipe: Params, rows: Array) -> Path:
        """Return a checkpoint's path.

        All that decides the result goes into its name, so that no other run can pick it up.
        """
        place = (self.device, hardware.processes(self.device)[0], torch.__version__)
        settings = [self.config["network"], recipe, self.settings | {"launcher": place}]
        key = json.dumps([name, self._digest, settings], sort_keys=True).encode() + rows.tobytes()
        stem = hashlib.sha256(key).hexdigest()[:24]
        return checkpoints.folder() / self.label / f"{stem}.safetensors"


@contextmanager
def of_helper(params: Params, game: str, model: str) -> Iterator[NetworkJob]:
    """Give the job of a process other than the first, whose files are thrown away."""
    with tempfile.TemporaryDirectory() as unused:
        yield NetworkJob(params, game, model, Path(unused), {})
