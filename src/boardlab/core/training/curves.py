"""Learning curves: one point an epoch for everything that is logged, in DVCLive's files."""

import logging
import math
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from pytorch_lightning.loggers import Logger

from boardlab.core.base.errors import BoardlabError


class CurveLogger(Logger):
    """DVCLive's own logger counts in batches, and cannot start again from a checkpoint once DVC
    has deleted its files. With no `folder`, nothing is written.
    """

    name = "curves"
    version = ""

    def __init__(self, folder: Path | None) -> None:
        self.latest: dict[str, float] = {}
        self._live = folder and _live(folder)

    def log_hyperparams(self, *_: Any, **__: Any) -> None:
        """Log nothing, since the settings are in `params.yaml`."""

    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        self.latest |= {name: value for name, value in metrics.items() if name != "epoch"}

    def add_epoch(self, epoch: int, metrics: Mapping[str, float]) -> None:
        self.latest = {}
        if self._live:
            self._live.step = epoch
            for name, value in metrics.items():
                self._live.log_metric(name, float(f"{value:.7g}"))
            self._live.make_summary()


def _live(folder: Path) -> Any:
    from dvclive import Live

    logging.getLogger("dvclive").setLevel(logging.ERROR)  # It advises on its own DVC set-up.
    try:
        return Live(str(folder), dvcyaml=None, save_dvc_exp=False)
    except sqlite3.OperationalError as error:  # DVCLive opens DVC's own databases.
        raise BoardlabError(f"{folder} was not written: the disk may be full ({error})") from None


class History(Checkpoint):
    """It adds each epoch to the curves. As a `Checkpoint`, it is called after all have logged."""

    def __init__(self, label: str, logger: CurveLogger) -> None:
        self.label = label
        self.logger = logger
        self.epochs: list[dict[str, float]] = []
        self._has_validated = False

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        self._has_validated = not trainer.sanity_checking

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        metrics = {
            name: float(value)
            for name, value in (self.logger.latest | trainer.callback_metrics).items()
            if self._has_validated or not name.startswith("validation/")
        }
        self._has_validated = False
        if not all(math.isfinite(metrics[name]) for name in metrics if name.endswith("/loss")):
            raise BoardlabError(
                f"{self.label}: the loss became NaN or infinite in epoch {len(self.epochs) + 1}. "
                "Lower the optimizer's lr."
            )
        self.epochs.append(metrics)
        self.logger.add_epoch(len(self.epochs), metrics)

    def state_dict(self) -> dict[str, Any]:
        return {"epochs": self.epochs, "latest": self.logger.latest}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.epochs = state["epochs"]
        for epoch, metrics in enumerate(self.epochs, 1):
            self.logger.add_epoch(epoch, metrics)
        self.logger.latest = state["latest"]
