"""Estimates a rank for problems that have none, from those that do."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import RidgeCV

from boardlab.core.base.arrays import Array
from boardlab.go.formats.problems import HIGHEST
from boardlab.go.record import Record

RIDGE = 3.0


def _features(records: Sequence[Record], vectors: Array) -> Array:
    sizes = [
        (
            max(map(len, record.solution_lines()), default=0),
            sum(move.right for move in record.tree),
            (record.start.black | record.start.white).bit_count(),
        )
        for record in records
    ]
    return np.hstack([np.log1p(sizes), vectors])


def estimate(records: Sequence[Record], vectors: Array, ranks: Array) -> tuple[Array, float | None]:
    """Fill the NaNs of `ranks` by ridge regression.

    The fit's leave-one-out mean error is returned too.
    """
    known = ~np.isnan(ranks)
    if known.all() or known.sum() < 2:
        return np.nan_to_num(ranks, nan=ranks[known][0] if known.any() else 20), None
    x = _features(records, vectors)
    ridge = RidgeCV([RIDGE], store_cv_results=True).fit(x[known], ranks[known])
    fitted = ridge.predict(x)
    error = np.sqrt(ridge.cv_results_).mean()
    return np.where(known, ranks, fitted.round().clip(0, HIGHEST)), float(error)
