"""What a move touches: counts of the small patterns round it, in any orientation."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.formats import point_codes

REACH = 2
_OFF, _EMPTY, _MINE, _THEIRS = _STATES = range(4)
_STATE_OF_CONTENT = np.array([_OFF, _EMPTY, *[_MINE] * 4, *[_THEIRS] * 4])


def _images(*offsets: tuple[int, int]) -> Array:
    """Return where the offsets fall in a flattened patch, under each of the eight symmetries."""
    grid = np.arange((2 * REACH + 1) ** 2).reshape(2 * REACH + 1, -1)
    turned = [np.rot90(each, quarter) for each in (grid, grid.T) for quarter in range(4)]
    return np.array([[each[REACH + r, REACH + c] for r, c in offsets] for each in turned])


_TEMPLATES = [
    _images((0, 1), (0, -1)),  # between two stones: a wedge or a connection
    _images((0, 1), (1, 0), (1, 1)),  # a square: a hane, a cut or a diagonal
    _images((0, 1), (0, 2)),  # a line: a jump, a clamp or a descent
    _images((0, 1), (1, 1), (1, 2)),  # a knight's move
    _images((1, 1), (1, -1), (1, 0)),  # a tiger's mouth or a peep
    _images((1, 1), (-1, -1)),
]
_BESIDE, _DIAGONAL = (_images(offset)[:4, 0] for offset in ((0, 1), (1, 1)))
_RING_COUNTS = 9
CONTACTS = (
    sum(len(_STATES) ** template.shape[1] for template in _TEMPLATES)
    + point_codes.CONTENTS
    + 2 * _RING_COUNTS
    + point_codes.LINES
)
"""The number of features of one point."""


def contacts(codes: Array, points: Array) -> Array:
    """Return a row of features for each of (N, 2) points."""
    rows, columns = points.T
    padded = np.pad(point_codes.content(codes), REACH)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * REACH + 1,) * 2)
    patches = windows[rows, columns].reshape(len(points), -1)
    states = _STATE_OF_CONTENT[patches]
    parts = [
        *(_pattern_counts(states[:, template]) for template in _TEMPLATES),
        (patches[:, _BESIDE, None] == np.arange(point_codes.CONTENTS)).any(1),
        *(_stones_in(states[:, ring]) for ring in (_BESIDE, _DIAGONAL)),
        np.eye(point_codes.LINES)[point_codes.line(codes[rows, columns])],
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _pattern_counts(states: Array) -> Array:
    """Return how often each filling of a template occurs, from its (N, images, points) states."""
    base = len(_STATES)
    points = states.shape[2]
    patterns = states @ base ** np.arange(points)
    return np.sqrt((patterns[:, :, None] == np.arange(base**points)).sum(1) / 2)


def _stones_in(ring: Array) -> Array:
    """Return one of nine numbers, for none, one or more of each side's stones."""
    mine, theirs = ((ring == side).sum(1).clip(max=2) for side in (_MINE, _THEIRS))
    return 2 * np.eye(_RING_COUNTS)[3 * mine + theirs]
