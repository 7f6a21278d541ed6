"""What a problem looks like, whatever its solution. Records come in their standard orientation."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.formats import point_codes
from boardlab.go.rules import MAX_SIZE

SIDE = 11
DEPTH = 8

_OFFSETS = np.subtract.outer(np.arange(MAX_SIZE), np.arange(MAX_SIZE))
_BLUR = np.exp(-(_OFFSETS**2) / (2 * 0.6**2))


def pictures(board: Array) -> dict[str, Array]:
    """Return blurred stones, seen from the corner, and seen from the middle of the group along its
    edge.

    Each adds a faint or full mirror image, as like shapes may face either way. Stones near the edge
    weigh most: that is where the eye space is, and the outer wall varies freely.
    """
    board = np.pad(board, (0, MAX_SIZE - len(board)))
    sides = _BLUR @ np.stack([board > 0, board < 0]) @ _BLUR
    inward = np.arange(MAX_SIZE)
    corner = (sides * 0.85 ** np.minimum.outer(inward, inward))[:, :SIDE, :SIDE]
    columns = np.nonzero(board)[1]
    middle = columns.mean() if len(columns) else 0
    slide = np.maximum(0, 1 - np.abs(np.subtract.outer(inward, middle + np.arange(-6, 7))))
    edge = (sides @ slide * 0.85 ** inward[:, None])[:, :DEPTH]
    return {
        "corner": (corner + 0.5 * corner.transpose(0, 2, 1)).ravel(),
        "edge": (edge + edge[:, :, ::-1]).ravel(),
    }


def census(board: Array, codes: Array) -> Array:
    """Return counts and extents for each side, and who is nearer the edge: living or killing."""
    size = len(board)
    content = point_codes.content(codes)
    figures = [
        np.log1p(np.bincount(content.ravel(), minlength=point_codes.CONTENTS)[point_codes.MINE :])
    ]
    depths = []
    for stones in (board > 0, board < 0):
        at = np.argwhere(stones) if stones.any() else np.zeros((1, 2))
        inward = np.minimum(at, size - 1 - at).min(1)
        depths.append(
            np.array([inward.mean(), np.linalg.norm(at, axis=1).mean() / 2, at.std(0).sum()])
        )
        figures.append(np.log1p([stones.sum(), *np.ptp(at, axis=0), *at.min(0).clip(max=3)]))
        figures.append(np.log1p(np.bincount(inward.astype(int).clip(max=4), minlength=5)) / 2)
    return np.concatenate([*figures, 2 * np.tanh(2 * (depths[0] - depths[1]))])
