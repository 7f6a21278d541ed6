"""Embeddings that learn nothing."""

from collections.abc import Sequence

import numpy as np

from boardlab.core.tensors import Array
from boardlab.go.planes import cornered
from boardlab.go.record import Record


def random(records: Sequence[Record], seed: int = 0) -> Array:
    return np.random.default_rng(seed).standard_normal((len(records), 64))


def raw_stones(records: Sequence[Record]) -> Array:
    return np.array([cornered(record).ravel() for record in records], np.float32)
