"""One run of a train stage: any number of fits of one model, written as one folder."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import numpy as np
import torch

from boardlab.core.base import imports, profiles
from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.programs import on_sigterm, terminate
from boardlab.core.base.stage import Params, build
from boardlab.core.io import tensors
from boardlab.core.io.inference import PRETRAINED
from boardlab.core.training import checkpoints, hardware
from boardlab.core.training.data import ArrayData
from boardlab.core.training.export import export
from boardlab.core.training.fitting import Fit
from boardlab.core.training.learner import Learner

MAIN = "model"


class Job:
    def __init__(self, params: Params, game: str, model: str, folder: Path, device: str) -> None:
        self.label = f"{game}/{model}"
        self.folder = folder
        self.device = device
        self.config: Params = params[game]["models"][model]
        self.settings: Params = params["trainer"]
        self.arrays, self.rows, self._memory = tensors.load(Layout(game).tensors(model))
        self.curves = Layout(game).curves(model)
        self.epochs: dict[str, int] = {}
        """The epoch whose weights each fit kept."""
        self.checkpoints: list[Path] = []
        self._digest = self._data_and_code(f"boardlab.{game}.stages.train")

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
        curves = self.curves if name == MAIN and not hardware.rank() else None
        fit = Fit(f"{self.label} {name}", recipe, settings, self.device, checkpoint, curves)
        self.epochs[name] = fit.run(module, data)
        return module.cpu().float().eval()

    def _data_and_code(self, stage: str) -> str:
        """Read from files, so that it is the same however the stage was started."""
        names = [stage, *imports.targets([self.config["network"], self.config["train"]])]
        files = imports.needed([*names, *imports.targets(self.settings)], Path())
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
def training_job(params: Params, game: str, model: str) -> Iterator[Job]:
    """Give a job whose files appear together when it ends. Only the first process's are kept."""
    layout = Layout(game)
    device = hardware.accelerator(params["trainer"]["accelerator"])
    if hardware.is_spare(device):
        note(f"notice: there is one GPU, so process {hardware.rank()} leaves it to the first")
        raise SystemExit(0)
    if hardware.rank():
        with tempfile.TemporaryDirectory() as unused:
            yield Job(params, game, model, Path(unused), device)
        return
    with on_sigterm(terminate), atomic_folder(layout.network(model)) as folder:
        job = Job(params, game, model, folder, device)
        if device == "cuda":
            note(f"{job.label}: training on {torch.cuda.get_device_name()}")
        if (epochs := job.settings.get("max_epochs")) is not None:
            note(f"notice: trainer.max_epochs is {epochs}, which replaces train.epochs")
        shutil.rmtree(job.curves, ignore_errors=True)
        yield job
        profile = profiles.of_input(layout.tensors(model))
        versions = {name: version(name) for name in ("torch", "pytorch-lightning", "numpy", "onnx")}
        about = {"profile": profile, "epochs": job.epochs, "versions": versions}
        write_json(folder / "training.json", about)
    note(f"{job.label}: kept the weights of epoch {job.epochs[MAIN]}")
    for path in job.checkpoints:
        path.unlink(missing_ok=True)
