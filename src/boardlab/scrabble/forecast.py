"""From a network's outputs and its calibration to what a turn is expected to score."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core import logistic
from boardlab.core.network import Network
from boardlab.core.tensors import Array, Arrays
from boardlab.scrabble import adjustments, effects
from boardlab.scrabble.game import BOT


def interval(chances: Array, level: float) -> tuple[Array, Array]:
    """The central points that hold `level` of each row's distribution."""
    cumulative = chances.cumsum(1)
    return (cumulative < (1 - level) / 2).sum(1), (cumulative < (1 + level) / 2).sum(1)


def logit(chance: Array) -> Array:
    clipped = chance.astype(float).clip(1e-4, 1 - 1e-4)
    return np.log(clipped / (1 - clipped))


def forecast(
    network: Network,
    calibration: dict[str, Any],
    turns: pd.DataFrame,
    arrays: Arrays,
    rows: Array,
    fit: str = "model",
) -> pd.DataFrame:
    """`expected` for some rows of the table, with `low`, `high` and `bingo` if the network has them.

    `fit` names the weights, `model` or `refit`, and so which player effects go with them.
    """
    outputs, names = network(arrays, rows), turns.nickname.iloc[rows]
    expected = effects.apply(calibration["effects"][fit], outputs["points"], names)
    expected[expected < 0] = calibration["instead_of_negative"]
    if "bot_hit_rate" in calibration:
        trust = calibration["bot_hit_rate"] * (names == BOT).to_numpy()
        expected += trust * (arrays["bot_points"][rows] - expected)
    columns = {"network": outputs["points"], "expected": expected}
    if "chances" in outputs:
        columns["low"], columns["high"] = interval(
            outputs["chances"], calibration["interval_level"]
        )
    if "bingo" in calibration:
        columns["bingo"] = logistic.probability(logit(outputs["bingo"]), calibration["bingo"])
    result = pd.DataFrame(columns, index=turns.index[rows])
    gone = adjustments.abandoned(turns, calibration["abandoned_after"])[rows]
    result.loc[gone, result.columns.intersection(["expected", "low", "bingo"])] = 0
    return result
