"""How well the chances of winning, and of finding a play, are calibrated."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.stats import logistic
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.prediction import findable

SHOWN = 10
"""This is as many plays as `moves` lists."""


def _scores(chances: Array, truth: Array) -> dict[str, float]:
    return {
        "calibration_error": logistic.calibration_error(chances, truth),
        "brier": float(((chances - truth) ** 2).mean()),
    }


def of_winning(
    turns: pd.DataFrame, offers: pd.DataFrame, tables: win_chance.WinChances
) -> dict[str, float] | None:
    """Score the chance after the best move where a turn has `offers`, and else that of its lead."""
    known = win_chance.outcomes(turns)
    if known.empty:
        return None
    chances = pd.Series(win_chance.chance(tables.by_lead, known.lead.to_numpy(), known.left))
    chances.index = known.index
    racked = win_chance.with_equity(known, offers.equity)
    chances[racked.index] = win_chance.chance(tables.by_equity, racked.lead.to_numpy(), racked.left)
    return _scores(chances.to_numpy(), known.won.to_numpy(float)) | {"turns": len(known)}


def of_finding(cases: Iterable[findable.Case], weights: Sequence[float]) -> dict[str, Any]:
    """Score the chances of finding the leading plays by equity, and the top one alone."""
    shown = []
    turns = []
    for game, inputs, was_played in cases:
        chances = logistic.chances(inputs, weights)
        shown.append(np.array([chances, was_played])[:, :SHOWN])
        turns.append((game, chances[0], was_played[0], was_played[chances.argmax()]))
    games, top_chance, top, favourite = np.array(turns).T
    return {
        **_scores(*np.hstack(shown)),
        "top_equity_calibration_error": logistic.calibration_error(top_chance, top),
        "favourite_played": favourite.mean(),
        "favourite_played_95": interval95(resampled_means(favourite, games)),
        "top_equity_played": top.mean(),
        "top_equity_played_95": interval95(resampled_means(top, games)),
        "turns": len(turns),
    }
