"""Embeddings that learn nothing."""

from collections.abc import Sequence

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import CORNER_MASK, cornered, stones
from boardlab.go.record import Record


def random(records: Sequence[Record], seed: int = 0) -> Array:
    return np.random.default_rng(seed).standard_normal((len(records), 64))


def raw_stones(records: Sequence[Record]) -> Array:
    return np.array([cornered(record).ravel() for record in records], np.float32)


def masked_stones(records: Sequence[Record]) -> Array:
    """Return the top left corner under the write-up's mask, which was its baseline."""
    boards = [np.pad(stones(record), (0, 8))[:8, :8] for record in records]
    return np.array([board[CORNER_MASK] for board in boards], np.float32)
