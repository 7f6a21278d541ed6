"""The margins that a model's copies gave. No user of the model needs them, so they lie apart."""

from pathlib import Path

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_array


def _folder(model: str) -> Path:
    return Layout("tictactoe").outputs / "margins" / model


def save(model: str, by_copy: Arrays) -> None:
    with atomic_folder(_folder(model)) as folder:
        for name, margins in by_copy.items():
            np.save(folder / f"{name}.npy", margins)


def load(model: str, copy: str) -> Array:
    return read_array(_folder(model) / f"{copy}.npy")
