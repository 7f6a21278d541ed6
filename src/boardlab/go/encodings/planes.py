"""Positions as arrays."""

from collections.abc import Sequence

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.record import Record
from boardlab.go.rules import MAX_SIZE, STRIDE, other

CORNER_MASK = np.arange(8) < np.array([8, 8, 8, 8, 6, 5, 4, 4])[:, None]
"""The 51 points that the write-up looks at."""


def unpack(sets: Sequence[int], size: int = MAX_SIZE) -> Array:
    """Return sets of points as (N, size, size) ones and zeros."""
    width = size * STRIDE // 8 + 1
    data = np.frombuffer(b"".join(stones.to_bytes(width, "little") for stones in sets), np.uint8)
    flat = np.unpackbits(data.reshape(-1, width), axis=1, count=size * STRIDE, bitorder="little")
    return flat.reshape(-1, size, STRIDE)[:, :, :size].view(np.int8)


def turned(array: Array, symmetry: int, back: bool = False) -> Array:
    """Turn an array whose first two axes are a board, as `rules.turn` does, or `back` again."""
    if symmetry & 4 and back:
        array = array.swapaxes(0, 1)
    array = array[:: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
    return array.swapaxes(0, 1) if symmetry & 4 and not back else array


def stones(record: Record) -> Array:
    """Return the starting position: +1 for the side to play and -1 for the other."""
    start = record.start
    mine, theirs = unpack(
        [start.stones(record.to_play), start.stones(other(record.to_play))], start.size
    )
    return mine - theirs


def cornered(record: Record) -> Array:
    """Return `stones` on a 19x19 plane, turned so that their centroid is at the top left."""
    board = stones(record)
    if board.any():
        middle = (len(board) - 1) / 2
        row, column = np.argwhere(board).mean(0)
        board = board[:: -1 if row > middle else 1, :: -1 if column > middle else 1]
        if abs(row - middle) < abs(column - middle):
            board = board.T
    return np.pad(board, (0, MAX_SIZE - len(board)))
