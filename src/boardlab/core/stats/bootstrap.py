"""Bootstrap intervals over whole groups, because the turns or moves of a game are alike."""

import numpy as np

from boardlab.core.base.arrays import Array

RESAMPLES = 2000


def resampled_means(values: Array, groups: Array) -> Array:
    """The mean of `values` in each resample. Equal `groups` get equal resamples, to pair."""
    _, members = np.unique(groups, return_inverse=True)
    sums, sizes = np.bincount(members, values), np.bincount(members)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
    return np.array([sums[draw].sum() / sizes[draw].sum() for draw in draws])


def interval95(resamples: Array) -> dict[str, float]:
    low, high = np.quantile(resamples, [0.025, 0.975])
    return {"low": float(low), "high": float(high)}
