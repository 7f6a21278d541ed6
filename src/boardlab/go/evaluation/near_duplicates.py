"""Near copies: problems whose stones mostly coincide once turned, flipped or recoloured."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import stones, turned
from boardlab.go.record import Record
from boardlab.go.rules import MAX_SIZE, SYMMETRIES

NEAR = 0.8
"""The Jaccard index of two problems' stones from which they count as near copies."""


def _rows(boards: list[Array]) -> Array:
    planes = np.zeros((len(boards), MAX_SIZE, MAX_SIZE), np.int8)
    for plane, board in zip(planes, boards, strict=True):
        plane[: len(board), : len(board)] = board
    return np.stack([planes > 0, planes < 0], 1).reshape(len(boards), -1).astype(np.float32)


def near_copies(these: Sequence[Record], those: Sequence[Record]) -> Array:
    """Say for each of `these` and each of `those` whether they are near copies."""
    near = np.zeros((len(these), len(those)), bool)
    if not near.size:
        return near
    fixed = sparse.csr_array(_rows([stones(record) for record in these]))
    boards = [stones(record) for record in those]
    for symmetry in SYMMETRIES:
        for sign in (1, -1):
            moved = _rows([sign * turned(board, symmetry) for board in boards])
            shared = fixed @ np.ascontiguousarray(moved.T)
            near |= shared * (1 + 1 / NEAR) >= fixed.sum(1)[:, None] + moved.sum(1) - 1e-3
    return near
