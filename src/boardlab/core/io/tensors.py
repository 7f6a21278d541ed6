"""Encoded data: a folder of `.npy` arrays with one row per example, read memory-mapped."""

import errno
import os
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from boardlab.core.base import profiles
from boardlab.core.base.arrays import Arrays
from boardlab.core.base.files import atomic_folder
from boardlab.core.io.stored import read_array


class Encoded(NamedTuple):
    arrays: Arrays
    rows: Arrays
    """The row numbers of each split."""
    memory: Arrays = MappingProxyType({})
    """What the encoding learned from the training games, and needs in order to encode new ones."""


def save(folder: Path, encoded: Encoded, profile: str = profiles.UNKNOWN) -> None:
    with atomic_folder(folder) as scratch:
        profiles.write(scratch, profile)
        for part, named in encoded._asdict().items():
            for name, array in named.items():
                (scratch / part).mkdir(exist_ok=True)
                np.save(scratch / part / f"{name}.npy", array, allow_pickle=False)


def load(folder: Path) -> Encoded:
    if not folder.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(folder))

    def read(part: str) -> Arrays:
        paths = sorted((folder / part).glob("*.npy"))
        return {path.stem: read_array(path, is_mapped=True) for path in paths}

    return Encoded(*map(read, Encoded._fields))
