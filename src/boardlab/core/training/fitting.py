"""One fit: a Trainer made from the settings and a recipe, and run to its end."""

import logging
import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lightning_fabric.utilities.exceptions import MisconfigurationException
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import EarlyStopping
from pytorch_lightning.loggers import CSVLogger
from pytorch_lightning.plugins import MixedPrecision
from pytorch_lightning.utilities.exceptions import SIGTERMException

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import on_sigterm, terminate
from boardlab.core.base.stage import Params, built
from boardlab.core.training import callbacks, checkpoints, hardware
from boardlab.core.training.curves import Curves
from boardlab.core.training.data import ArrayData
from boardlab.core.training.history import History
from boardlab.core.training.learner import Learner

LOGS = "outputs/logs"
"""Where Lightning's loggers and profilers write, unless they are told otherwise."""
_ABOUT_GRADIENTS = ("gradient_clip_val", "gradient_clip_algorithm", "accumulate_grad_batches")
_EXPECTED = (
    "is smaller than the logging interval",  # The curves get every epoch regardless.
    "this fit will run with no optimizer",  # The perceptron has none.
    "your dataloader is not resumable",  # `ArrayData` skips the batches that are done.
    "LeafSpec",  # Lightning's own use of a name that torch has deprecated.
)
"""These warnings of Lightning's do not apply here."""


@dataclass
class Fit:
    label: str
    recipe: Params
    settings: Params
    """The `trainer` settings: a launcher, and arguments for the Trainer."""
    device: str
    checkpoint: Path
    curves: Path | None = None
    """Only a model's main fit has curves, and the user's loggers."""

    def run(self, module: Learner, data: ArrayData) -> int:
        """Train or resume, leave the best weights in `module`, and return their epoch."""
        curves = Curves(self.curves, module.curve) if self.curves else None
        history = History(self.label, curves, self.recipe["epochs"])
        best = callbacks.KeepBest()
        resumes = self.settings.get("enable_checkpointing", True)
        start = self.checkpoint if resumes and checkpoints.is_whole(self.checkpoint) else None
        with _plain_faults(), on_sigterm(signal.SIG_DFL):  # Lightning sets its own handler.
            trainer = self._trainer(module, data, history, best)
            module.optimizer_config = self._optimizer(trainer)
            with suppress(SIGTERMException):
                trainer.fit(module, datamodule=data, ckpt_path=start, weights_only=True)
        if trainer.received_sigterm:  # Lightning would exit with 0, as if the stage had finished.
            note(f"{self.label}: stopped by SIGTERM. Run the stage again to go on from here.")
            terminate()
        if not history.epochs:
            raise BoardlabError(f"{self.label}: the trainer's settings leave nothing to train on")
        if best.weights:
            module.load_state_dict(best.weights)
        return best.epoch or len(history.epochs)

    def _optimizer(self, trainer: Trainer) -> Params | None:
        """Under mixed precision, Lightning cannot clip for a fused optimiser. Fusing only saves
        time, so it gives way.
        """
        optimizer = self.recipe["optimizer"]
        is_mixed = isinstance(trainer.precision_plugin, MixedPrecision)
        if optimizer and optimizer.get("fused") and is_mixed and trainer.gradient_clip_val:
            return optimizer | {"fused": False}
        return optimizer

    def _trainer(
        self, module: Learner, data: ArrayData, history: History, best: Callback
    ) -> Trainer:
        left_out = {"launcher"} if module.has_gradients else {"launcher", *_ABOUT_GRADIENTS}
        given = built({k: v for k, v in self.settings.items() if k not in left_out})
        theirs, loggers, plugins = (_take(given, key) for key in ("callbacks", "logger", "plugins"))
        ours = [callbacks.LogLosses(), callbacks.SeedEachEpoch(self.recipe["seed"]), best, history]
        if self.recipe["schedule"] == "cosine":
            ours.insert(0, callbacks.CosineSchedule())
        if data.validation is None:
            ours.append(callbacks.NoValidation())
            given |= {"limit_val_batches": 0, "num_sanity_val_steps": 0}
        elif self.recipe["patience"] and not any(_stops_on_loss(each) for each in theirs):
            ours.append(EarlyStopping(callbacks.VALIDATION_LOSS, patience=self.recipe["patience"]))
        if "enable_progress_bar" not in given:
            ours.append(callbacks.Progress(self.label))
        if given.pop("enable_checkpointing", True):
            ours += [
                checkpoints.SaveToResume(self.label, self.checkpoint),
                callbacks.ResumePlateaus(),
            ]
        defaults = {
            "max_epochs": self.recipe["epochs"],
            "default_root_dir": LOGS,
            "num_sanity_val_steps": 0,
            "use_distributed_sampler": False,
            "enable_progress_bar": False,
            "enable_model_summary": False,
        }
        device = hardware.arguments(self.settings, self.device)
        plugins += [checkpoints.SafetensorsIO(), *device.pop("plugins")]
        loggers = [CSVLogger(LOGS) if each is True else each for each in loggers if self.curves]
        try:
            return Trainer(
                **defaults | given | device,
                callbacks=[*ours, *theirs],
                logger=[*loggers, history.logger],
                plugins=plugins,
            )
        except (TypeError, ValueError) as error:
            raise BoardlabError(f"the trainer's settings were refused: {error}") from None


def _stops_on_loss(callback: Callback) -> bool:
    """Lightning allows one such callback, so the user's takes the place of `patience`."""
    return isinstance(callback, EarlyStopping) and callback.monitor == callbacks.VALIDATION_LOSS


def _take(settings: Params, key: str) -> list[Any]:
    """Take a setting that may be one object, a list, or a dict of named ones, as a list.

    Null and false stand for none.
    """
    value = settings.pop(key, None)
    if isinstance(value, dict):
        value = list(value.values())
    objects = [each for each in (value if isinstance(value, list) else [value]) if each]
    for each in objects:
        if isinstance(each, str | dict | int | float) and (key, each) != ("logger", True):
            raise BoardlabError(f"trainer.{key} holds {each!r}, but each needs a _target_")
    return objects


@contextmanager
def _plain_faults() -> Iterator[None]:
    """Lightning's refusals become ours. Its start-up banner is left out."""
    for package in ("pytorch_lightning", "lightning_fabric"):
        for part in ("utilities.rank_zero", "accelerators.cuda"):
            logging.getLogger(f"{package}.{part}").setLevel(logging.WARNING)
    with warnings.catch_warnings():
        for message in _EXPECTED:
            warnings.filterwarnings("ignore", f".*{message}")
        try:
            yield
        except (MisconfigurationException, RuntimeError) as error:
            if isinstance(error, RuntimeError) and not str(error).startswith("Early stopping"):
                raise
            raise BoardlabError(f"the trainer's settings were refused: {error}") from None
