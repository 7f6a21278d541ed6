"""The Lightning callback that runs a recipe: schedule, curves, early stopping and checkpoints."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from tqdm import tqdm

from boardlab.core.base.console import bar_options
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params
from boardlab.core.training.batches import Batches
from boardlab.core.training.checkpoint import Checkpoint

WARM_UP = 0.05
SECONDS_BETWEEN_CHECKPOINTS = 1.0
VALIDATION_LOSS = "validation/loss"


def best_epoch(history: list[dict[str, float]]) -> int:
    """Counting from 1: the epoch of least validation loss, or with no validation the last."""
    if not history or VALIDATION_LOSS not in history[0]:
        return len(history)
    return 1 + min(range(len(history)), key=lambda epoch: history[epoch][VALIDATION_LOSS])


class Supervisor(Callback):
    """Lightning's own checkpoints are pickles, and its per-step logging slows a small network."""

    def __init__(
        self,
        label: str,
        recipe: Params,
        batches: Batches,
        path: Path,
        report: Callable[[dict[str, float]], None],
    ) -> None:
        self.label, self.recipe, self.batches = label, recipe, batches
        self.path, self.report = path, report
        self.run = Checkpoint.load(path)
        self.batches.epoch = len(self.run.history)
        self._sums: dict[str, torch.Tensor] = {}
        self._rows: dict[str, int] = defaultdict(int)
        self._saved_at = time.monotonic()

    @property
    def epochs_left(self) -> int:
        done, patience = len(self.run.history), self.recipe["patience"]
        stalled = patience is not None and done - best_epoch(self.run.history) >= patience
        return 0 if stalled else self.recipe["epochs"] - done

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self._groups = [group for each in trainer.optimizers for group in each.param_groups]
        if self.run.optimizer:
            restored = trainer.optimizers[0].state_dict()
            restored["state"] = defaultdict(dict)
            for key, tensor in self.run.optimizer.items():
                index, _, name = key.partition(".")
                restored["state"][int(index)][name] = tensor
            trainer.optimizers[0].load_state_dict(restored)
            self._groups = trainer.optimizers[0].param_groups
        self._steps = self.recipe["epochs"] * len(self.batches)
        self._step = self.batches.epoch * len(self.batches)
        self._bar = tqdm(
            desc=self.label,
            total=self._steps,
            initial=self._step,
            disable=not trainer.is_global_zero,
            **bar_options(),
        )

    def on_train_epoch_start(self, trainer: Trainer, module: LightningModule) -> None:
        seed = hash((self.recipe["seed"], self.batches.epoch, trainer.global_rank))
        if module.device.type == "cpu":
            torch.default_generator.manual_seed(seed)
        else:
            torch.manual_seed(seed)

    def on_train_batch_start(self, *_: Any) -> None:
        if self.recipe["schedule"] == "cosine":
            done = (self._step + 0.5) / self._steps
            factor = min(done / WARM_UP, (1 + math.cos(math.pi * done)) / 2)
            for group in self._groups:
                group["lr"] = self.recipe["optimizer"]["lr"] * factor

    def on_train_batch_end(self, _: Any, __: Any, outputs: Any, batch: Any, *___: Any) -> None:
        self._add("train", outputs, batch)
        self._step += 1
        self._bar.update()

    def on_validation_batch_end(self, _: Any, __: Any, outputs: Any, batch: Any, *___: Any) -> None:
        self._add("validation", outputs, batch)

    def _add(self, split: str, outputs: Any, batch: Any) -> None:
        rows = len(next(iter(batch.values())))
        for name, value in outputs.items():
            key = f"{split}/{name}"
            if key not in self._sums:  # It stays on the device, so that a GPU is not waited for.
                self._sums[key] = torch.zeros((), device=value.device)
            self._sums[key].add_(value.detach(), alpha=rows)
            self._rows[key] += rows

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        metrics = {name: float(total) / self._rows[name] for name, total in self._sums.items()}
        metrics = trainer.strategy.broadcast(metrics)
        self._sums.clear()
        self._rows.clear()
        self.batches.epoch += 1
        if not all(map(math.isfinite, metrics.values())):
            raise BoardlabError(
                f"{self.label}: the loss became NaN or infinite in epoch {self.batches.epoch}. "
                "Lower the optimizer's lr."
            )
        run = self.run
        run.history.append(metrics)
        run.weights = module.state_dict()
        if best_epoch(run.history) == len(run.history):
            run.best = {name: tensor.detach().clone() for name, tensor in run.weights.items()}
        trainer.should_stop = not self.epochs_left
        self._bar.set_postfix({name: f"{value:.4g}" for name, value in metrics.items()}, False)
        if trainer.is_global_zero:
            self.report(metrics)
            if time.monotonic() - self._saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
                self._save(trainer)

    def _save(self, trainer: Trainer) -> None:
        self.run.optimizer = {
            f"{index}.{name}": tensor
            for optimizer in trainer.optimizers
            for index, state in optimizer.state_dict()["state"].items()
            for name, tensor in state.items()
            if tensor is not None
        }
        self.run.save(self.path)
        self._saved_at = time.monotonic()

    def on_train_end(self, trainer: Trainer, module: LightningModule) -> None:
        self._bar.close()
