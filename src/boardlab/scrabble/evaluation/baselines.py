"""Predictions that never see the board."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings import arrays


def mean(train: pd.DataFrame, asked: pd.DataFrame) -> Array:
    return np.full(len(asked), train.points.mean())


def _rack_features(turns: pd.DataFrame) -> Array:
    counts = arrays.racks(turns).astype(int)
    vowels = counts[:, [rules.TILES.index(vowel) for vowel in "AEIOU"]].sum(1)
    totals = (counts.sum(1), counts @ rules.VALUES, vowels, (counts - 1).clip(0).sum(1))
    return np.column_stack([counts, *totals])


def rack_only(train: pd.DataFrame, asked: pd.DataFrame, settings: dict[str, float]) -> Array:
    """Predict by gradient boosting on a rack's tiles, size, value, vowels and repeats."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    booster = HistGradientBoostingRegressor(**settings, early_stopping=True, random_state=0)
    return booster.fit(_rack_features(train), train.points).predict(_rack_features(asked))
