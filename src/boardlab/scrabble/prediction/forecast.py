"""From a network's outputs and its calibration to what a turn is expected to score."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.stats import logistic
from boardlab.scrabble.game import BOT
from boardlab.scrabble.prediction import adjustments, player_effects

COVERAGE = 0.8


def interval(chances: Array, level: float) -> tuple[Array, Array]:
    """Return the central points that hold `level` of each row's distribution."""
    cumulative = chances.cumsum(1)
    return (cumulative < (1 - level) / 2).sum(1), (cumulative < (1 + level) / 2).sum(1)


def log_odds(chance: Array) -> Array:
    return logit(chance.astype(float).clip(1e-4, 1 - 1e-4))


def forecast(
    outputs: Arrays,
    calibration: dict[str, Any],
    turns: pd.DataFrame,
    arrays: Arrays,
    rows: Array,
    fit: str = "model",
) -> pd.DataFrame:
    """Return `expected` for some rows, with `low`, `high` and `bingo` if their `outputs` have them.

    `fit` names the weights, `model` or `refit`, and so which player effects go with them.
    """
    names = turns.nickname.iloc[rows]
    expected = player_effects.apply(calibration["effects"][fit], outputs["points"], names)
    expected[expected < 0] = calibration["instead_of_negative"]
    trust = calibration.get("bot_hit_rate", 0) * (names == BOT).to_numpy()
    by_rule = arrays["bot_points"][rows] if trust.any() else np.zeros(len(rows))
    expected += trust * (by_rule - expected)
    columns = {"network": outputs["points"], "expected": expected}
    if "chances" in outputs:
        bounds = interval(outputs["chances"], calibration["interval_level"])
        columns["low"], columns["high"] = np.where(trust >= COVERAGE, by_rule.astype(int), bounds)
    if "bingo" in calibration:
        columns["bingo"] = logistic.probability(log_odds(outputs["bingo"]), calibration["bingo"])
    result = pd.DataFrame(columns, index=turns.index[rows])
    gone = adjustments.abandoned(turns, calibration["abandoned_after"])[rows]
    result.loc[gone, result.columns.intersection(["expected", "low", "bingo"])] = 0
    return result
