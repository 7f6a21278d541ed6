"""Positions as point codes, and the part of the board that a fight takes up."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.views import View
from boardlab.go.formats.point_codes import EMPTY, LINE, LINES, MARK, MINE, THEIRS
from boardlab.go.rules import chains, grow, other, span

MARGIN = 2


@cache
def _lines(size: int) -> Array:
    inward = np.minimum(np.arange(size), np.arange(size)[::-1])
    return LINE * np.minimum.outer(inward, inward).clip(max=LINES - 1).astype(np.int8)


def _sets(view: View) -> list[int]:
    position = view.position
    short = [0, 0, 0, 0, 0]
    empty = position.empty
    for stones in (position.black, position.white):
        for group in chains(stones):
            short[min(4, (grow(group) & empty).bit_count())] |= group
    marked = view.last | (position.ko[1] if position.ko else 0)
    return [position.stones(view.mover), position.stones(other(view.mover)), *short[1:4], marked]


def encode(views: Sequence[View]) -> Array:
    """Return the (N, size, size) codes of positions on boards of one size."""
    size = views[0].position.size
    planes = unpack([each for view in views for each in _sets(view)], size)
    # A stone starts with four liberties, and the next three sets take away what it lacks.
    steps = [MINE + 3 - EMPTY, THEIRS + 3 - EMPTY, -3, -2, -1, MARK]
    weights = np.array(steps, np.int8)[:, None, None]
    summed = (planes.reshape(-1, 6, size, size) * weights).sum(1, dtype=np.int8)
    return (EMPTY + summed + _lines(size)).view(np.uint8)


def crop(occupied: Array) -> tuple[slice, slice]:
    """Return the stones and a margin, taken on to an edge that is close."""
    spans = []
    for along in (occupied.sum(1), occupied.sum(0)):
        at = np.flatnonzero(along) if along.any() else np.arange(len(along))
        lines = span(int(at[0]), int(at[-1]), MARGIN, len(along))
        spans.append(slice(lines.start, lines.stop))
    return spans[0], spans[1]
