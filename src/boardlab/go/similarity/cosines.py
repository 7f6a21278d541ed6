"""Vectors whose dot products are cosines."""

import numpy as np

from boardlab.core.base.arrays import Array


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
