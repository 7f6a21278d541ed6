"""A game is a string of columns from 1 to 7. Red moves first, and its discs are +1."""

import numpy as np

from boardlab.core.base.arrays import Array

ROWS = 6
COLUMNS = 7


def board(moves: str) -> Array:
    discs = np.zeros((ROWS, COLUMNS), np.float32)
    for number, move in enumerate(moves):
        column = int(move) - 1
        discs[np.count_nonzero(discs[:, column]), column] = -1 if number % 2 else 1
    return discs


def has_four(own: Array) -> bool:
    """Say whether a board of true and false has four true points in a line."""
    padded = np.pad(own, 3)
    return any(
        np.all([np.roll(padded, (step * up, step * right), (0, 1)) for step in range(4)], 0).any()
        for up, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
