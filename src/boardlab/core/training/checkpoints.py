"""Lightning's checkpoints without pickles, and when they are saved."""

import json
import os
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from pytorch_lightning.plugins.io import CheckpointIO
from pytorch_lightning.utilities.exceptions import SIGTERMException
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from boardlab.core.base import trials
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.base.layout import CHECKPOINTS

SECONDS_BETWEEN_CHECKPOINTS = 1.0


def folder() -> Path:
    """Return the folder for checkpoints.

    It is no DVC output, as DVC deletes those before a stage runs. It lies in the original
    workspace, as DVC deletes a queued or temporary experiment's copy. Each trial of a search has a
    folder of its own, which the search removes if it gives the trial up.
    """
    return Path(os.environ.get("DVC_ROOT", ""), CHECKPOINTS, trials.name())


class SafetensorsIO(CheckpointIO):
    """The tensors as safetensors, and the nest that held them as JSON in the file's header."""

    def save_checkpoint(self, checkpoint: Any, path: Any, storage_options: Any = None) -> None:
        tensors: dict[str, Tensor] = {}
        state = {k: v for k, v in checkpoint.items() if not k.endswith("hyper_parameters")}
        nest = json.dumps(_packed(state, tensors))
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(save(tensors, {"checkpoint": nest}))

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        with safe_open(path, "pt") as file:
            kinds: dict[str, Any] = {
                "dict": dict,
                "Counter": lambda pairs: Counter(dict(pairs)),
                "tuple": tuple,
                "tensor": lambda name: file.get_tensor(name).clone(),
                "strided": lambda pair: _with_strides(*pair),
            }
            return json.loads(
                file.metadata()["checkpoint"],
                object_hook=lambda node: kinds[node["kind"]](node["value"]),
            )

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)


def _packed(value: Any, tensors: dict[str, Tensor]) -> Any:
    """Return a value as JSON that keeps tuples, and keys that are not text.

    Tensors move to `tensors`.
    """
    match value:
        case Tensor():
            tensors[name := str(len(tensors))] = value.detach().cpu().contiguous().clone()
            strides = list(torch.empty_like(value, device="meta").stride())
            return {"kind": "strided", "value": [{"kind": "tensor", "value": name}, strides]}
        case dict():
            kind = "Counter" if isinstance(value, Counter) else "dict"
            return {"kind": kind, "value": _packed([[*pair] for pair in value.items()], tensors)}
        case tuple():
            return {"kind": "tuple", "value": _packed(list(value), tensors)}
        case list():
            return [_packed(each, tensors) for each in value]
        case np.generic():
            return value.item()
        case None | str() | int() | float():
            return value
    raise BoardlabError(
        f"a checkpoint holds tensors, numbers and text, not a {type(value).__name__}. Leave that "
        "out of its `state_dict`, or set +trainer.enable_checkpointing=false"
    )


def _with_strides(tensor: Tensor, strides: list[int]) -> Tensor:
    """Return a tensor with its original layout in memory.

    safetensors stores every tensor contiguously, but a fused optimiser reads its state in the order
    of the weights' memory. The state of channels-last weights must come back channels-last.
    """
    return tensor.new_empty_strided(tensor.shape, strides).copy_(tensor)


def is_whole(path: Path) -> bool:
    try:
        with safe_open(path, "pt") as file:
            return "checkpoint" in (file.metadata() or {})
    except (FileNotFoundError, SafetensorError):
        return False


class SaveToResume(Checkpoint):
    """It saves after an epoch, unless it has just done so, and on SIGTERM."""

    def __init__(self, label: str, path: Path) -> None:
        self.label = label
        self.path = path
        self._saved_at = time.monotonic()
        self._is_within_epoch = self._is_resumed = False

    def on_load_checkpoint(self, *_: Any) -> None:
        self._is_resumed = True

    def state_dict(self) -> dict[str, Any]:
        return {"is_within_epoch": self._is_within_epoch}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._is_within_epoch = state["is_within_epoch"]

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        if not self._is_resumed:
            return
        done = trainer.current_epoch
        if trainer.is_global_zero:
            place = f"within epoch {done + 1}" if self._is_within_epoch else f"after epoch {done}"
            note(f"{self.label}: resuming {place}")

    def on_train_epoch_start(self, *_: Any) -> None:
        self._is_within_epoch = True

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        self._is_within_epoch = False
        is_due = time.monotonic() - self._saved_at >= SECONDS_BETWEEN_CHECKPOINTS
        # A checkpoint forgets that it was to stop, and would train on.
        if (
            trainer.strategy.broadcast(is_due or trainer.received_sigterm)
            and not trainer.should_stop
        ):
            trainer.save_checkpoint(self.path, weights_only=False)
            self._saved_at = time.monotonic()

    def on_exception(self, trainer: Trainer, _: LightningModule, error: BaseException) -> None:
        """Gradients that await a step, and other processes' random states, would be lost."""
        is_exact = trainer.world_size == 1 and not (
            (trainer.fit_loop.epoch_loop.batch_idx + 1) % trainer.accumulate_grad_batches
        )
        if isinstance(error, SIGTERMException) and self._is_within_epoch and is_exact:
            trainer.save_checkpoint(self.path, weights_only=False)
