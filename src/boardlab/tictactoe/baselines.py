"""What the networks are compared with."""

import numpy as np

from boardlab.core.base.arrays import Array


def majority(train_labels: Array, boards: int) -> Array:
    return np.full(boards, train_labels.mean() >= 0.5)


def perceptron_pass(starts: Array, boards: Array, labels: Array) -> Array:
    """Return where one pass of the write-up's rule takes each row of `starts`, all at once."""
    weights = starts.astype(np.float32)
    for board, label in zip(boards, labels.astype(np.float32), strict=True):
        weights += np.outer(label - (weights @ board > 0), board)
    return weights
