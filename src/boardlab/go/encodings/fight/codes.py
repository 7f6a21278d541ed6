"""Positions as one byte a point, and the part of the board that a fight takes up.

A point's code is 0 outside the crop. Otherwise it is 1 if empty, 2 to 5 for the mover's stones
with 1, 2, 3 or more liberties and 6 to 9 for the opponent's; plus 10 for each line in from the
edge, up to three; plus 40 on the last move or on a ko that may not be retaken.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.rules import Colour, Position, chain, grow, other

CODES = 80
MARGIN = 2


class View(NamedTuple):
    position: Position
    mover: Colour
    last: int = 0


@cache
def _lines(size: int) -> Array:
    inward = np.minimum(np.arange(size), np.arange(size)[::-1])
    return 10 * np.minimum.outer(inward, inward).clip(max=3).astype(np.int8)


def _sets(view: View) -> list[int]:
    position, short = view.position, [0, 0, 0, 0, 0]
    empty = position.empty
    for stones in (position.black, position.white):
        while stones:
            group = chain(stones & -stones, stones)
            short[min(4, (grow(group) & empty).bit_count())] |= group
            stones ^= group
    marked = view.last | (position.ko[1] if position.ko else 0)
    return [position.stones(view.mover), position.stones(other(view.mover)), *short[1:4], marked]


def encode(views: Sequence[View]) -> Array:
    """(N, size, size) codes for positions on boards of one size."""
    size = views[0].position.size
    planes = unpack([each for view in views for each in _sets(view)], size)
    weights = np.array([4, 8, -3, -2, -1, 40], np.int8)[:, None, None]
    summed = (planes.reshape(-1, 6, size, size) * weights).sum(1, dtype=np.int8)
    return (1 + summed + _lines(size)).view(np.uint8)


def crop(occupied: Array) -> tuple[slice, slice]:
    """The stones and a margin, taken on to an edge that is close."""
    spans = []
    for along in (occupied.sum(1), occupied.sum(0)):
        at = np.flatnonzero(along) if along.any() else np.arange(len(along))
        first, last = int(at[0]) - MARGIN, int(at[-1]) + MARGIN + 1
        spans.append(slice(first * (first > 1), last if last < len(along) - 1 else len(along)))
    return spans[0], spans[1]
