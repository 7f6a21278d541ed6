"""A player's strength: how much of what was on offer they took."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings.choices.candidates import TOTALS
from boardlab.scrabble.formats.turns_table import stood
from boardlab.scrabble.game import EXCHANGE, PASS

# For each rate: a typical value, and how many chances' worth of weight that guess has.
_PRIORS = np.array(
    [(0.8, 150), (0.7, 150), (0.6, 2), (0.3, 2), (0.03, 10), (0.01, 5), (0.02, 10), (0.1, 10)]
)


def tallies(turns: pd.DataFrame, totals: Array) -> Array:
    """Return what each turn took and was offered, as (N, rates, 2).

    A turn whose rack is unknown counts nothing.
    """
    offer = dict(zip(TOTALS, totals.T, strict=True))
    points = turns.points.to_numpy(float)
    bingo = (turns.tiles == rules.RACK_SIZE).to_numpy()
    familiar = offer["bingos"] > 0
    rare = (offer["rare_bingos"] > 0) & (offer["bingos"] == 0)
    top = np.maximum(offer["top_points"], offer["rare_top_points"])
    quiet = ~(familiar | rare | bingo)
    one = np.ones(len(turns))
    pairs = [
        (points * quiet, top * quiet),
        (points, top),
        (bingo & familiar, familiar),
        (bingo & rare, rare),
        (turns.turn_type == EXCHANGE, one),
        (turns.turn_type == PASS, one),
        ((turns.tiles > 0) & ~stood(turns), one),
        (bingo, one),
    ]
    counted = (turns.is_choice & turns.rack_known).to_numpy(np.float32)
    return np.array(pairs, np.float32).transpose(2, 0, 1) * counted[:, None, None]


def by_group(tally: Array, groups: Array, size: int) -> Array:
    sums = np.zeros((size, *tally.shape[1:]))
    np.add.at(sums, groups, tally)
    return sums


def earlier_in_game(turns: pd.DataFrame, tally: Array) -> Array:
    flat = pd.DataFrame(tally.reshape(len(tally), -1), turns.index)
    sums = flat.groupby([turns.game_id, turns.nickname]).cumsum() - flat
    return sums.to_numpy().reshape(tally.shape)


def rates(sums: Array) -> Array:
    """Return each rate's shrunken distance from its prior, and its weight of evidence."""
    typical, weight = _PRIORS.T
    shrunk = (sums[..., 0] + typical * weight) / (sums[..., 1] + weight)
    evidence = np.log1p(sums[:, [2, 3, 4], 1]).clip(max=6) / 3
    return np.hstack([3 * (shrunk - typical) / np.sqrt(typical), evidence], dtype=np.float32)
