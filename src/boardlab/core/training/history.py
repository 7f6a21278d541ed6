"""Takes what Lightning logs in each epoch to the learning curves."""

import math
from collections.abc import Mapping
from typing import Any

from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from pytorch_lightning.loggers import Logger

from boardlab.core.base.errors import BoardlabError
from boardlab.core.training.curves import Curves


class LatestLogger(Logger):
    """It holds the last value of all that was logged, until `History` takes them.

    DVCLive's own logger counts in batches, and cannot start again from a checkpoint once DVC has
    deleted its files.
    """

    name = "curves"
    version = ""

    def __init__(self) -> None:
        self.latest: dict[str, float] = {}

    def log_hyperparams(self, *_: Any, **__: Any) -> None:
        """Log nothing, since the settings are in `params.yaml`."""

    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        self.latest |= {name: value for name, value in metrics.items() if name != "epoch"}


class History(Checkpoint):
    """It adds each epoch to the curves. As a `Checkpoint`, it is called after all have logged."""

    def __init__(self, label: str, curves: Curves | None, last_epoch: int) -> None:
        self.label = label
        self.logger = LatestLogger()
        self.epochs: list[dict[str, float]] = []
        self._curves = curves
        self._last_epoch = last_epoch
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
        self._add(metrics)
        self.logger.latest = {}

    def _add(self, metrics: dict[str, float]) -> None:
        self.epochs.append(metrics)
        if self._curves:
            self._curves.add(len(self.epochs), self._last_epoch, metrics)

    def state_dict(self) -> dict[str, Any]:
        return {"epochs": self.epochs, "latest": self.logger.latest}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.epochs = []
        for metrics in state["epochs"]:
            self._add(metrics)
        self.logger.latest = state["latest"]
