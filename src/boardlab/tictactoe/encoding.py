"""Boards as the networks take them."""

from collections.abc import Iterable

import numpy as np

from boardlab.core.base.arrays import Array

_VALUES = {"x": 1, "o": -1, "b": 0}


def encode(boards: Iterable[str]) -> dict[str, Array]:
    cells = [[_VALUES[cell] for cell in board] for board in boards]
    return {"board": np.array(cells, np.float32).reshape(-1, 9)}
