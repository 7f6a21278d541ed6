"""Predictions that never see the board."""

import numpy as np
import pandas as pd

from boardlab.core.tensors import Array
from boardlab.scrabble import arrays


def mean(train: pd.DataFrame, asked: pd.DataFrame) -> Array:
    return np.full(len(asked), train.points.mean())


def rack_only(train: pd.DataFrame, asked: pd.DataFrame, settings: dict[str, float]) -> Array:
    """Gradient boosting on the 27 tile counts."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    booster = HistGradientBoostingRegressor(**settings, early_stopping=True, random_state=0)
    return booster.fit(arrays.racks(train), train.points).predict(arrays.racks(asked))
