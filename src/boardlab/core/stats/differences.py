"""Whether one recipe beats another, given a few runs of each, scored on the same rows.

Two things are luck: which rows were held out, and which seeds were drawn. The first is measured by
a paired bootstrap, and the second by the spread between each side's runs. Their variances add, with
Welch's degrees of freedom, and Bonferroni's correction shares the 5% among the comparisons.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import t

from boardlab.core.base.arrays import Array

ERROR_RATE = 0.05
MOST_SEEDS = 100


class Score(NamedTuple):
    """One run's metric."""

    value: float
    resampled: Array
    """The score under each resample of the rows, which are the same for every run."""
    units: int
    """How many games, problems or boards were resampled."""


class Difference(NamedTuple):
    difference: float
    low: float
    high: float
    knows_seeds: bool
    """Whether either side has several runs. If not, the interval covers the rows' luck alone."""
    seeds_needed: int | None
    """A side, for a difference of this size to be clear; None if up to MOST_SEEDS would not do."""

    def direction(self, higher_is_better: bool) -> str:
        """Return what the interval says, whatever it covers."""
        if self.low <= 0 <= self.high:
            return "unclear"
        return "better" if (self.difference > 0) == higher_is_better else "worse"


def between(base: Sequence[Score], other: Sequence[Score], comparisons: int = 1) -> Difference:
    """Compare two groups of runs, allowing for both seeds and rows.

    A side with one run is taken to vary from seed to seed as the other side does.
    """
    values = [np.array([run.value for run in side]) for side in (base, other)]
    draws = [np.array([run.resampled - run.value for run in side]) for side in (base, other)]
    difference = float(values[1].mean() - values[0].mean())
    units = max(2, base[0].units)
    unbiased = units / (units - 1)
    seen = unbiased * float(np.nanvar(draws[1].mean(0) - draws[0].mean(0)))
    runs = np.array([len(base), len(other)])
    spreads = np.zeros(2)
    own_luck = np.zeros(2)
    for side in np.flatnonzero(runs > 1):
        spreads[side] = values[side].var(ddof=1)
        own_luck[side] = unbiased * np.nanmean(draws[side].var(0, ddof=1))
    freedom = runs - 1.0
    if runs.min() == 1 < runs.max():
        spreads[:] = spreads.max()
        own_luck[:] = own_luck.max()
        freedom[:] = freedom.max() / 2
    # Runs err on different rows. The bootstrap sees that, but so does the spread between seeds.
    rows = max(0.0, seen - float((own_luck / runs).sum()))

    def half_width(seeds: Array, freedom: Array) -> Array:
        """The last axis of each is the two sides."""
        variance = rows + (spreads / seeds).sum(-1)
        doubt = rows**2 / (units - 1) + ((spreads / seeds) ** 2 / freedom.clip(0.5)).sum(-1)
        degrees = ((variance**2 + 1e-30) / (doubt + 1e-30)).clip(0.5)
        return t.ppf(1 - ERROR_RATE / 2 / comparisons, degrees) * np.sqrt(variance)

    half = float(half_width(runs, freedom))
    knows_seeds = bool(runs.max() > 1)
    more = np.arange(runs.min() + 1, MOST_SEEDS + 1)[:, None]
    enough = more[half_width(more, more - 1.0) < abs(difference), 0]
    needed = int(enough[0]) if knows_seeds and len(enough) else None
    return Difference(difference, difference - half, difference + half, knows_seeds, needed)
