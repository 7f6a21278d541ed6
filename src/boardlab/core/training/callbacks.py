"""The callbacks that turn a recipe into a run."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import EarlyStopping
from pytorch_lightning.utilities.types import LRSchedulerConfig
from torch import Tensor
from torch.optim.lr_scheduler import LambdaLR
from tqdm import tqdm

from boardlab.core.base.console import bar_options, note

VALIDATION_LOSS = "validation/loss"
WARM_UP = 0.05


class LogLosses(Callback):
    """It logs each epoch's mean of what the steps return.

    Training's sums are kept here, as Lightning would forget its own on resuming within an epoch.
    """

    def __init__(self) -> None:
        self._sums: dict[str, Tensor] = {}
        self._rows: Counter[str] = Counter()

    def on_train_batch_end(
        self, trainer: Trainer, module: LightningModule, outputs: Any, batch: Any, *_: Any
    ) -> None:
        rows = _rows(batch)
        for name, value in _named("train", outputs).items():
            # Lightning hands the loss back divided among the accumulated batches.
            weight = rows * (trainer.accumulate_grad_batches if name == "train/loss" else 1)
            so_far = self._sums[name].to(value.device) if name in self._sums else 0
            self._sums[name] = so_far + weight * value
            self._rows[name] += rows

    def on_validation_batch_end(
        self, trainer: Trainer, module: LightningModule, outputs: Any, batch: Any, *_: Any
    ) -> None:
        values = _named("validation", outputs)
        is_shared = trainer.world_size > 1
        module.log_dict(values, batch_size=_rows(batch), sync_dist=is_shared)

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        means = {name: total / self._rows[name] for name, total in self._sums.items()}
        module.log_dict(means, sync_dist=trainer.world_size > 1)
        self._sums = {}
        self._rows = Counter()

    def state_dict(self) -> dict[str, Any]:
        return {"sums": self._sums, "rows": self._rows}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._sums = state["sums"]
        self._rows = state["rows"]


def _named(split: str, outputs: Any) -> dict[str, Tensor]:
    values = outputs if isinstance(outputs, Mapping) else {"loss": outputs}
    scalars = {k: v for k, v in values.items() if isinstance(v, Tensor) and v.numel() == 1}
    return {f"{split}/{name}": value.detach().float() for name, value in scalars.items()}


def _rows(batch: dict[str, Tensor]) -> int:
    return len(next(iter(batch.values())))


class SeedEachEpoch(Callback):
    """It seeds each epoch, so that dropout and augmentation depend on nothing that came before."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._restored: dict[str, Any] = {}
        self._device = torch.device("cpu")

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        """A run that stopped within an epoch goes on with its random numbers, on whichever card."""
        self._device = module.device
        if "cpu" in self._restored:
            torch.set_rng_state(self._restored["cpu"])
        if "gpu" in self._restored:
            torch.get_device_module(self._device).set_rng_state(self._restored["gpu"], self._device)

    def on_train_epoch_start(self, trainer: Trainer, module: LightningModule) -> None:
        seed = hash((self.seed, trainer.current_epoch, trainer.global_rank))
        if module.device.type == "cpu":
            torch.default_generator.manual_seed(seed)
        else:
            torch.manual_seed(seed)

    def state_dict(self) -> dict[str, Any]:
        state = {"cpu": torch.get_rng_state()}
        if self._device.type != "cpu":
            state["gpu"] = torch.get_device_module(self._device).get_rng_state(self._device)
        return state

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._restored = state


class CosineSchedule(Callback):
    """A short warm-up and a cosine decay, as a factor on each parameter group's own rate."""

    def on_fit_start(self, trainer: Trainer, module: LightningModule) -> None:
        self._schedulers: list[LambdaLR] = []
        if trainer.lr_scheduler_configs:
            note(f"notice: {type(module).__name__} has its own scheduler, which replaces cosine")
            return

        def factor(step: int) -> float:
            done = (step + 0.5) / self._steps
            return min(done / WARM_UP, (1 + math.cos(math.pi * done)) / 2)

        self._steps = trainer.estimated_stepping_batches
        self._schedulers = [LambdaLR(optimizer, factor) for optimizer in trainer.optimizers]
        for scheduler in self._schedulers:
            trainer.lr_scheduler_configs.append(LRSchedulerConfig(scheduler, interval="step"))

    def on_train_batch_end(self, trainer: Trainer, module: LightningModule, *_: Any) -> None:
        for scheduler in () if module.automatic_optimization else self._schedulers:
            scheduler.step()


class ResumePlateaus(Callback):
    """Lightning steps a ReduceLROnPlateau after the epoch's checkpoint is saved, and not at all
    in an epoch that was resumed. This takes those steps.
    """

    def __init__(self) -> None:
        self._owed: dict[int, float] = {}

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        for index, value in self._owed.items():
            trainer.lr_scheduler_configs[index].scheduler.step(value)  # type: ignore[arg-type]
        self._owed = {}

    def on_train_epoch_start(self, *_: Any) -> None:
        self._owed = {}

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        self._owed = {
            index: float(trainer.callback_metrics[str(config.monitor)])
            for index, config in enumerate(trainer.lr_scheduler_configs)
            if config.reduce_on_plateau and config.interval == "epoch"
            if config.monitor in trainer.callback_metrics and module.automatic_optimization
            if (trainer.current_epoch + 1) % config.frequency == 0
        }
        if trainer.fit_loop.restarting:
            self.on_train_start(trainer, module)

    def state_dict(self) -> dict[str, Any]:
        return {"owed": self._owed}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._owed = state["owed"]


class KeepBest(Callback):
    """It holds the weights of least validation loss. With no validation, it holds none."""

    def __init__(self) -> None:
        self.loss = math.inf
        self.epoch = 0
        self.weights: dict[str, Tensor] = {}

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        loss = float(trainer.callback_metrics.get(VALIDATION_LOSS, math.inf))
        if loss < self.loss and not trainer.sanity_checking:
            self.loss = loss
            self.epoch = trainer.current_epoch + 1
            self.weights = {k: v.detach().cpu().clone() for k, v in module.state_dict().items()}

    def state_dict(self) -> dict[str, Any]:
        return {"loss": self.loss, "epoch": self.epoch, "weights": self.weights}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.loss = state["loss"]
        self.epoch = state["epoch"]
        self.weights = state["weights"]


class NoValidation(Callback):
    """It serves a fit with no validation rows, and so no validation metric to watch."""

    def on_fit_start(self, trainer: Trainer, module: LightningModule) -> None:
        for each in trainer.callbacks:  # type: ignore[attr-defined]
            if isinstance(each, EarlyStopping):
                each.strict = False
        for config in trainer.lr_scheduler_configs:
            config.strict = False


class Progress(Callback):
    """One bar for the whole run, on standard error.

    Nobody knows when a run that can stop early will end, so that one counts its steps and shows
    its epoch, with no time left.
    """

    def __init__(self, label: str) -> None:
        self.label = label

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self._may_stop = bool(trainer.early_stopping_callbacks and trainer.limit_val_batches)
        self._bar = tqdm(
            desc=self.label,
            total=None if self._may_stop else trainer.estimated_stepping_batches,
            initial=trainer.global_step,
            disable=not trainer.is_global_zero,
            **bar_options(),
        )

    def on_train_epoch_start(self, trainer: Trainer, module: LightningModule) -> None:
        if self._may_stop:
            epoch = f"epoch {trainer.current_epoch + 1}, until it stops improving"
            self._bar.set_description_str(f"{self.label}, {epoch}", refresh=False)

    def on_train_batch_end(self, trainer: Trainer, *_: Any) -> None:
        self._bar.update(trainer.global_step - self._bar.n)

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        shown = {name: f"{value:.4g}" for name, value in trainer.callback_metrics.items()}
        self._bar.set_postfix(shown, refresh=False)

    def on_train_end(self, *_: Any) -> None:
        self._bar.close()
