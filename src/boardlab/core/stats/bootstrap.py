"""Bootstrap intervals over whole groups, because the turns or moves of a game are alike."""

import numpy as np

from boardlab.core.base.arrays import Array

RESAMPLES = 2000


def resampled_means(values: Array, groups: Array) -> Array:
    """Return the mean of `values` in each resample. Equal `groups` get equal resamples, to pair.

    NaN marks a value that does not count.
    """
    _, members = np.unique(groups, return_inverse=True)
    sums, sizes = (
        np.bincount(members, each) for each in (np.nan_to_num(values), ~np.isnan(values))
    )
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
    totals, counts = np.transpose([(sums[draw].sum(), sizes[draw].sum()) for draw in draws])
    return totals / np.where(counts, counts, np.nan)


def interval95(resamples: Array) -> dict[str, float]:
    low, high = np.nanquantile(resamples, [0.025, 0.975])
    return {"low": float(low), "high": float(high)}
