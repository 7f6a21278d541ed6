"""The state of a run after an epoch, saved without pickles."""

import hashlib
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.files import atomic

FOLDER = Path(".checkpoints")
"""Not a DVC output, because DVC deletes a stage's outputs before it runs the stage."""

_PARTS = ("weights", "best", "optimizer")


@dataclass
class Checkpoint:
    history: list[dict[str, float]] = field(default_factory=list)
    """Each finished epoch's metrics."""
    weights: dict[str, Tensor] = field(default_factory=dict)
    best: dict[str, Tensor] = field(default_factory=dict)
    optimizer: dict[str, Tensor] = field(default_factory=dict)
    """Keyed by `<parameter's index>.<name>`."""

    def save(self, path: Path) -> None:
        tensors = {
            f"{part}/{name}": tensor.detach().cpu().contiguous().clone()
            for part in _PARTS
            for name, tensor in getattr(self, part).items()
        }
        with atomic(path) as scratch:
            scratch.write_bytes(save(tensors, {"history": json.dumps(self.history)}))

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        """What `path` holds, or a fresh start if it is missing or damaged."""
        try:
            with safe_open(path, "pt") as file:
                state = cls(json.loads(file.metadata()["history"]))
                for key in file.keys():  # noqa: SIM118 (it is not a dict)
                    part, _, name = key.partition("/")
                    getattr(state, part)[name] = file.get_tensor(key).clone()
                return state
        except (FileNotFoundError, SafetensorError):
            return cls()


def fingerprint(config: Any, arrays: Arrays, network: type) -> str:
    """A digest of the settings, the data and the code that decide a run's result."""
    digest = hashlib.sha256(json.dumps([config, torch.__version__], sort_keys=True).encode())
    for array in arrays.values():
        digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    for name, module in sorted(sys.modules.items()):
        if name.startswith("boardlab.") or name in (network.__module__, "__main__"):
            source = Path(getattr(module, "__file__", None) or "")
            digest.update(source.read_bytes() if source.is_file() else b"")
    return digest.hexdigest()[:24]
