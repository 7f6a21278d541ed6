"""The models' forecasts in one weighted mean, whose weights are fitted on validation."""

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from boardlab.core.base.arrays import Array

FOLDS = 5


def _weights(forecasts: Array, points: Array) -> Array:
    """Return least-squares weights, none negative, scaled to add up to 1."""
    weights = nnls(forecasts, points)[0] if len(points) else np.zeros(forecasts.shape[1])
    return weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))


def blend(results: dict[str, pd.DataFrame]) -> tuple[pd.Series, dict[str, float]]:
    """Return the blend's expected points for the rows of the results, and each model's weight.

    A validation game is forecast with the weights from other validation games. Otherwise the blend
    would always beat every model there, and always be submitted.
    """
    rows = next(iter(results.values()))
    forecasts = np.column_stack([each.expected[rows.index] for each in results.values()])
    points = rows.points.to_numpy(float)
    is_validation = (rows.split == "validation").to_numpy()
    is_fitted = is_validation & rows.wanted.to_numpy()
    weights = _weights(forecasts[is_fitted], points[is_fitted])
    expected = forecasts @ weights
    folds = pd.factorize(rows.game_id)[0] % FOLDS
    for fold in range(FOLDS):
        own = is_validation & (folds == fold)
        others = is_fitted & ~own
        expected[own] = forecasts[own] @ _weights(forecasts[others], points[others])
    return pd.Series(expected, rows.index), dict(zip(results, weights.tolist(), strict=True))
