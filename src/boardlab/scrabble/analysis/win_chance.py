"""The chance that the player on turn wins, from their lead and the tiles left.

There are two logistic fits. One reads the lead alone, and serves where the rack is not known. The
other reads the lead plus the equity of a move, and so gives the chance after each move of a rack.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.game import END, SIX_ZERO

MOST_TURNS = 200_000
USUAL_WEIGHTS = (-0.075, 1.627, 0.198, 3.721, -1.053)
"""The public games gave these weights. They serve a model whose own games gave no fit."""
USUAL_EQUITY = 43.0
"""The mean equity of the best move in the public games."""
ESTIMATE_DOUBT = 6.0
"""The points by which an endgame's result is blurred when it is not proven."""
_TILES = sum(rules.COUNTS)


class WinChances(NamedTuple):
    """Each table holds, by the tiles left, the logit at a level score and that of each point."""

    by_lead: Array
    by_equity: Array

    @classmethod
    def of_model(cls, calibration: Mapping[str, Any]) -> Self:
        """Without a fit by equity, a move of the usual equity leaves the chance as it was."""
        by_lead = lines(calibration.get("win_chance", USUAL_WEIGHTS))
        if "win_chance_by_equity" in calibration:
            return cls(by_lead, lines(calibration["win_chance_by_equity"]))
        level, slope = by_lead.T
        return cls(by_lead, np.column_stack([level - USUAL_EQUITY * slope, slope]))


def _inputs(lead: Array, left: Array) -> Array:
    """What is still to come varies as the root of the tiles left; the turn is worth some points."""
    scale = np.maximum(left, 1) ** -0.5
    return np.column_stack([lead * scale / 10, lead * scale**2, scale, scale**2])


def outcomes(turns: pd.DataFrame) -> pd.DataFrame:
    """Return `game_id`, `lead`, `left` and `won` for each choice in games with a winner."""
    ended = turns.turn_type.isin([END, SIX_ZERO]).groupby(turns.game_id).transform("any")
    own = turns.points.astype(int).groupby([turns.game_id, turns.nickname]).transform("sum")
    margin = 2 * own - turns.points.astype(int).groupby(turns.game_id).transform("sum")
    chosen = turns[ended & turns.is_choice & (margin != 0)]
    left = chosen.board.map(rules.tiles_left).astype(int)
    return chosen[["game_id", "lead"]].assign(left=left, won=margin[chosen.index] > 0)


def with_equity(known: pd.DataFrame, equities: pd.Series) -> pd.DataFrame:
    """Return the outcomes that have an equity and tiles in the bag, with it added to the lead."""
    chosen = known[known.index.isin(equities.index) & (known.left > 2 * rules.RACK_SIZE)]
    return chosen.assign(lead=chosen.lead + equities[chosen.index])


def fit(known: pd.DataFrame) -> list[float] | None:
    """Fit rows of `outcomes`. The result is None if they do not hold both a win and a loss."""
    known = known[:MOST_TURNS]
    if known.won.nunique() < 2:
        return None
    inputs = _inputs(known.lead.to_numpy(float), known.left.to_numpy())
    return logistic.fit_several(inputs, known.won.to_numpy(), "the training games' results")


def lines(weights: Sequence[float]) -> Array:
    """Turn the weights of a fit into a table of `WinChances`."""
    level, ahead = (
        weights[0] + _inputs(np.array(lead), np.arange(_TILES + 1)) @ weights[1:] for lead in (0, 1)
    )
    return np.column_stack([level, ahead - level])


def chance(by_left: Array, lead: Array | float, left: Array | int) -> Array:
    """`by_left` is a table of `WinChances`."""
    return expit(by_left[np.maximum(left, 0), 0] + by_left[np.maximum(left, 0), 1] * lead)


def of_estimate(spread: float) -> float:
    """Return the chance for an endgame's final spread that the solver could not prove."""
    return float(expit(spread / ESTIMATE_DOUBT))


def of_final(spread: float) -> float:
    """A tie is half a win."""
    return float(np.sign(spread) + 1) / 2
