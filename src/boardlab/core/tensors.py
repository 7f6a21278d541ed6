"""Encoded data: a folder of `.npy` arrays with one row per example, read memory-mapped."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardlab.core.base.files import atomic_folder

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def save(folder: Path, arrays: Arrays, rows: Arrays) -> None:
    """Write the arrays, and under `rows/` the row numbers of each split."""
    with atomic_folder(folder) as scratch:
        (scratch / "rows").mkdir()
        for place, named in ((scratch, arrays), (scratch / "rows", rows)):
            for name, array in named.items():
                np.save(place / f"{name}.npy", array, allow_pickle=False)


def load(folder: Path) -> tuple[dict[str, Array], dict[str, Array]]:
    """The arrays, and the row numbers of each split."""
    arrays, rows = (
        {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in sorted(place.glob("*.npy"))}
        for place in (folder, folder / "rows")
    )
    return arrays, rows
