"""The chance that the player on turn wins, from their lead and the tiles left."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.game import END, SIX_ZERO

MOST_TURNS = 200_000
_TILES = sum(rules.COUNTS)


def _inputs(lead: Array, left: Array) -> Array:
    """What is still to come varies as the root of the tiles left; the turn is worth some points."""
    scale = np.maximum(left, 1) ** -0.5
    return np.column_stack([lead * scale / 10, lead * scale**2, scale, scale**2])


def outcomes(turns: pd.DataFrame) -> pd.DataFrame:
    """`game_id`, `lead`, `left` and `won`, for each choice in the games that had a winner."""
    ended = turns.turn_type.isin([END, SIX_ZERO]).groupby(turns.game_id).transform("any")
    own = turns.points.astype(int).groupby([turns.game_id, turns.nickname]).transform("sum")
    margin = 2 * own - turns.points.astype(int).groupby(turns.game_id).transform("sum")
    chosen = turns[ended & turns.is_choice & (margin != 0)]
    left = chosen.board.map(rules.tiles_left).astype(int)
    return chosen[["game_id", "lead"]].assign(left=left, won=margin[chosen.index] > 0)


def fit(turns: pd.DataFrame) -> list[float] | None:
    """None if no game was played to its end."""
    known = outcomes(turns)[:MOST_TURNS]
    if known.won.nunique() < 2:
        return None
    inputs = _inputs(known.lead.to_numpy(float), known.left.to_numpy())
    return logistic.fit_several(inputs, known.won.to_numpy(), "the training games' results")


def lines(weights: Sequence[float]) -> Array:
    """For each number of tiles left: the logit at a level score, and for each point of lead."""
    level, ahead = (
        weights[0] + _inputs(np.array(lead), np.arange(_TILES + 1)) @ weights[1:] for lead in (0, 1)
    )
    return np.column_stack([level, ahead - level])


def chance(by_left: Array, lead: Array | float, left: Array | int) -> Array:
    """`by_left` is what `lines` gives."""
    return expit(by_left[np.maximum(left, 0), 0] + by_left[np.maximum(left, 0), 1] * lead)


def of_final(spread: float) -> float:
    """A tie is half a win."""
    return float(np.sign(spread) + 1) / 2
