"""A metric as a mean over rows of predictions, so that it can be sliced, resampled and paired."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.stats import intervals
from boardlab.core.stats.bootstrap import resampled_means

FEWEST_ROWS = 300
FEWEST_UNITS = 5
"""A smaller slice has probably met none of the rare large errors that decide a root mean square."""


@dataclass(frozen=True)
class Measure:
    higher_is_better: bool
    per_row: Callable[[pd.DataFrame], pd.Series]
    """It gives each row's value, or NaN for a row that does not count."""
    unit: str
    """The column whose groups of rows are resampled whole."""
    strata: str | None = None
    """A column whose groups weigh the same, whatever their size."""
    is_root: bool = False
    """Whether this is the root of the mean of squared errors. If not, the rows run from 0 to 1."""

    def _parts(self, rows: pd.DataFrame) -> list[tuple[Array, Array]]:
        parts = [part for _, part in rows.groupby(self.strata)] if self.strata else [rows]
        return [(self.per_row(p).to_numpy(float), p[self.unit].to_numpy()) for p in parts]

    def count(self, rows: pd.DataFrame) -> int:
        """Return how many rows count; none, if the model does not give what is measured."""
        try:
            return int(self.per_row(rows).notna().sum())
        except KeyError:
            return 0

    def value(self, rows: pd.DataFrame) -> float:
        mean = float(np.mean([np.nanmean(values) for values, _ in self._parts(rows)]))
        return mean**0.5 if self.is_root else mean

    def resampled(self, rows: pd.DataFrame) -> Array:
        """Return the measure under each resample.

        Tables with the same units get the same resamples.
        """
        means = np.mean([resampled_means(*part) for part in self._parts(rows)], axis=0)
        return np.sqrt(means) if self.is_root else means

    def interval(self, rows: pd.DataFrame) -> intervals.Interval | None:
        if self.is_root:
            (part,) = self._parts(rows)
            return intervals.of_root_mean(*part)
        return intervals.of_stratified_share(self._parts(rows))


def slices(
    rows: pd.DataFrame, measures: Mapping[str, Measure], by: Mapping[str, pd.Series]
) -> list[dict[str, Any]]:
    """Return each measure on each slice, with its count, and its interval if the slice is large
    enough.

    It is a list because DVC leaves lists out of `dvc exp show`, which is wide enough.
    """
    return [
        {"by": name, "slice": str(label), "metric": key} | _figures(measure, part)
        for name, labels in by.items()
        for label, part in rows.groupby(labels, observed=True)
        for key, measure in measures.items()
        if measure.count(part)
    ]


def _figures(measure: Measure, rows: pd.DataFrame) -> dict[str, Any]:
    count = measure.count(rows)
    is_small = count < FEWEST_ROWS or rows[measure.unit].nunique() < FEWEST_UNITS
    interval = None if measure.is_root and is_small else measure.interval(rows)
    return {"count": count, "value": measure.value(rows), "low": None, "high": None} | (
        interval or {}
    )
