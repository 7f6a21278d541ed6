"""95% intervals that hold on few rows too.

The percentile bootstrap does not: it can only redraw what it saw, so 26 right answers out of 26
give it 1 to 1, and two games that happen to agree give it almost no width. In both methods here
the rows of one unit, such as a game, count as alike. NaN marks a value that does not count.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from boardlab.core.base.arrays import Array

DRAWS = 2000
Interval = dict[str, float]


def _totals(values: Array, units: Array) -> tuple[Array, Array]:
    """Return the sum and the number of each unit's values."""
    values = np.asarray(values, float)
    counts = ~np.isnan(values)
    _, members = np.unique(units[counts], return_inverse=True)
    return np.bincount(members, values[counts]), np.bincount(members)


def of_share(values: Array, units: Array | None = None) -> Interval:
    """Return the interval of the mean of values from 0 to 1.

    By default each value is a unit of its own.
    """
    return of_stratified_share([(values, units)])


def of_stratified_share(strata: Sequence[tuple[Array, Array | None]]) -> Interval:
    """Return the interval of the mean of several strata's shares, each given as values and units.

    This is Gaffke's bound: a Bayesian bootstrap with one more unit, which is all 0 for the lower
    end and all 1 for the upper. On single right-or-wrong answers it is Clopper and Pearson's.
    """
    rng = np.random.default_rng(0)
    lows = []
    highs = []
    for values, units in strata:
        sums, sizes = _totals(values, np.arange(len(values)) if units is None else units)
        weights = (rng.exponential(size=len(sums)) for _ in range(DRAWS))
        total, size = np.transpose([(each @ sums, each @ sizes) for each in weights])
        unseen = rng.exponential(sizes.mean(), DRAWS)
        lows.append(total / (size + unseen))
        highs.append((total + unseen) / (size + unseen))
    return {
        "low": float(np.quantile(np.mean(lows, axis=0), 0.025)),
        "high": float(np.quantile(np.mean(highs, axis=0), 0.975)),
    }


def of_root_mean(squares: Array, units: Array) -> Interval | None:
    """Return the interval of the root of the mean of squared errors. One unit alone gives none.

    This is Student's interval for the logarithm of the mean, so it reaches further up than down, as
    large errors are rare. Its variance is the larger of the one between units and the one between
    rows.
    """
    sums, sizes = _totals(squares, units)
    if len(sums) < 2:
        return None
    mean = sums.sum() / sizes.sum()
    if not mean:
        return {"low": 0.0, "high": 0.0}
    between_units = len(sums) * np.var(sums - mean * sizes, ddof=1) / sizes.sum() ** 2
    between_rows = np.nanvar(squares, ddof=1) / sizes.sum()
    half = stdtrit(len(sums) - 1, 0.975) * np.sqrt(max(between_units, between_rows)) / mean
    return {"low": float(np.sqrt(mean / np.exp(half))), "high": float(np.sqrt(mean * np.exp(half)))}
