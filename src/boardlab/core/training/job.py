"""One run of a train stage: any number of fits of one model, written as one folder."""

import logging
import os
import shutil
import sqlite3
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import torch
from pytorch_lightning import Trainer

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build
from boardlab.core.io import tensors
from boardlab.core.training import checkpoint
from boardlab.core.training.batches import Batches
from boardlab.core.training.export import export
from boardlab.core.training.learner import Learner
from boardlab.core.training.supervisor import Supervisor, best_epoch

MAIN = "model"


class Job:
    def __init__(self, params: Params, game: str, model: str, folder: Path) -> None:
        self.label, self.folder = f"{game}/{model}", folder
        self.config: Params = params[game]["models"][model]
        self.hardware: Params = params["trainer"]
        self.arrays, self.rows, _ = tensors.load(Layout(game).tensors(model))
        self.curves = Layout(game).curves(model)
        self.checkpoints = checkpoint.FOLDER / game / model
        self.epochs: dict[str, int] = {}
        """The epoch whose weights each fit kept."""

    def fit(
        self, name: str, rows: Array, validation: Array | None = None, **changes: int
    ) -> Learner:
        """Train a fresh network on `rows` and export it as `name`; `changes` amend the recipe.

        With `validation` rows, the weights are those of the best epoch.
        """
        recipe = self.config["train"] | changes
        if len(rows) < 2 or (validation is not None and not len(validation)):
            raise BoardlabError(f"{self.label}: there is too little data to train and validate on")
        torch.manual_seed(recipe["seed"])
        module: Learner = build(self.config["network"])
        module.optimizer_config = recipe["optimizer"]
        settings = [self.config["network"], recipe, self.hardware, name, self.label]
        key = checkpoint.fingerprint(settings, {**self.arrays, "rows": rows}, type(module))
        path = self.checkpoints / f"{key}.safetensors"
        seed = recipe["seed"] if recipe["shuffle"] else None
        batches = Batches(self.arrays, rows, recipe["batch_size"], seed, *_place())
        held_out = None if validation is None else Batches(self.arrays, validation, 512)
        supervisor = Supervisor(f"{self.label} {name}", recipe, batches, path, self._reporter(name))
        train(module, supervisor, held_out, self.hardware)
        self.epochs[name] = best_epoch(supervisor.run.history)
        export(module, self.arrays, self.folder, name)
        return module

    def _reporter(self, name: str) -> Callable[[dict[str, float]], None]:
        if name != MAIN or _place()[0]:
            return lambda metrics: None
        return curve_writer(self.curves)


def curve_writer(folder: Path) -> Callable[[dict[str, float]], None]:
    """A function that adds one epoch to the learning curves that DVCLive keeps in `folder`."""
    from dvclive import Live

    logging.getLogger("dvclive").setLevel(logging.ERROR)
    try:
        live = Live(str(folder), dvcyaml=None, save_dvc_exp=False)
    except sqlite3.OperationalError as error:  # DVCLive opens DVC's own databases.
        raise BoardlabError(f"{folder} was not written: the disk may be full ({error})") from None
    live.step = 1

    def write(metrics: dict[str, float]) -> None:
        for name, value in metrics.items():
            live.log_metric(name, round(value, 6))
        live.step += 1

    return write


def train(
    module: Learner, supervisor: Supervisor, validation: Batches | None, hardware: Params
) -> None:
    """Run, or resume, the supervisor's recipe, and leave the best weights in `module`."""
    run = supervisor.run
    if run.history:
        note(f"{supervisor.label}: resuming after epoch {len(run.history)}")
        module.load_state_dict(run.weights)
        for metrics in run.history:
            supervisor.report(metrics)
    if supervisor.epochs_left:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="pytorch_lightning|lightning_fabric")
            trainer = _trainer(hardware, supervisor, validation is not None)
            trainer.fit(module, supervisor.batches, validation)
    module.load_state_dict(run.best)


def _place() -> tuple[int, int]:
    """This process's rank and the number of processes, as torchrun set them."""
    return int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))


def _trainer(hardware: Params, supervisor: Supervisor, validates: bool) -> Trainer:
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.ERROR)
    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    if hardware["accelerator"] == "gpu" and not has_gpu:
        raise BoardlabError(
            "trainer.accelerator is gpu, but PyTorch finds no GPU here. "
            "Use `boardlab configure trainer=auto`, or install a CUDA build of torch."
        )
    on_gpu = has_gpu and hardware["accelerator"] != "cpu"
    world, per_node = _place()[1], int(os.environ.get("LOCAL_WORLD_SIZE", 1))
    return Trainer(
        accelerator=hardware["accelerator"],
        precision=hardware["precision"],
        strategy="ddp" if world > 1 else "auto",
        devices=per_node,
        num_nodes=world // per_node,
        deterministic="warn" if on_gpu else None,
        max_epochs=supervisor.epochs_left,
        limit_val_batches=None if validates else 0,
        num_sanity_val_steps=0,
        callbacks=[supervisor],
        use_distributed_sampler=False,
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    )


@contextmanager
def training_job(params: Params, game: str, model: str) -> Iterator[Job]:
    """A job whose files appear together when it ends. Only the first process's are kept."""
    if _place()[0]:
        with tempfile.TemporaryDirectory() as unused:
            yield Job(params, game, model, Path(unused))
        return
    shutil.rmtree(Layout(game).curves(model), ignore_errors=True)
    with atomic_folder(Layout(game).network(model)) as folder:
        job = Job(params, game, model, folder)
        yield job
        versions = {name: version(name) for name in ("torch", "pytorch-lightning", "numpy", "onnx")}
        write_json(folder / "training.json", {"epochs": job.epochs, "versions": versions})
    note(f"{job.label}: kept the weights of epoch {job.epochs[MAIN]}")
    shutil.rmtree(job.checkpoints, ignore_errors=True)
