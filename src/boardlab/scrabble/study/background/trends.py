"""A player's losses over time, by kind of mistake, with intervals and a test for a trend."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

import numpy as np
from scipy import stats

from boardlab.scrabble.study.results import KindProgress, Period, Progress, Rate
from boardlab.scrabble.study.storage.games import GameLosses

ALL = "all"
FEWEST_GAMES = 5
"""An interval needs this many games, and so does a period."""
MOST_PERIODS = 8
FEWEST_DAYS = 6
ERROR_RATE = 0.05
"""The chance that a player who has not changed is told of a trend in any kind at all."""


def progress(games: Sequence[GameLosses]) -> Progress:
    """The games are in order of their days."""
    days = [list(same) for _, same in groupby(games, lambda game: game.day)]
    periods = _periods(days)
    names = [ALL, *games[0].by_kind] if games else []
    kinds = [
        KindProgress(
            kind=kind,
            overall=_rate(games, kind),
            by_period=[_rate(period, kind) for period in periods],
            trend=_trend(days, kind, ERROR_RATE / len(names)),
        )
        for kind in names
    ]
    return Progress(
        games=len(games),
        undated=sum(not game.is_dated for game in games),
        periods=[
            Period(first_day=period[0].day, last_day=period[-1].day, games=len(period))
            for period in periods
        ],
        kinds=sorted(kinds, key=lambda each: -each.overall.mean),
    )


def _periods(days: list[list[GameLosses]]) -> list[list[GameLosses]]:
    """Join whole days into periods of about as many games each."""
    size = max(FEWEST_GAMES, sum(map(len, days)) / MOST_PERIODS)
    periods: list[list[GameLosses]] = []
    for day in days:
        if not periods or len(periods[-1]) >= size:
            periods.append([])
        periods[-1] += day
    if len(periods) > 1 and len(periods[-1]) < FEWEST_GAMES:
        last = periods.pop()
        periods[-1] += last
    return periods


def _lost(game: GameLosses, kind: str) -> float:
    return sum(game.by_kind.values()) if kind == ALL else game.by_kind.get(kind, 0)


def _mean(games: Sequence[GameLosses], kind: str) -> float:
    return sum(_lost(game, kind) for game in games) / sum(game.turns for game in games)


def _rate(games: Sequence[GameLosses], kind: str) -> Rate:
    """The game is the unit, as its turns are not independent.

    Losses are skewed, so the interval of the ratio is taken on its logarithm.
    """
    mean = _mean(games, kind)
    if len(games) < FEWEST_GAMES or not mean:
        return Rate(mean=mean, low=None, high=None)
    turns = np.array([game.turns for game in games])
    residuals = np.array([_lost(game, kind) for game in games]) - mean * turns
    error = stats.sem(residuals) / turns.mean()
    factor = np.exp(stats.t.ppf(0.975, len(games) - 1) * error / mean)
    return Rate(mean=mean, low=mean / factor, high=mean * factor)


def _trend(
    days: list[list[GameLosses]], kind: str, error_rate: float
) -> Literal["falling", "rising", "unclear", "too few days"]:
    """This is the Mann-Kendall test. The day is its unit, since one bad day is no trend."""
    if len(days) < FEWEST_DAYS:
        return "too few days"
    rates = [_mean(day, kind) for day in days]
    test = stats.kendalltau(range(len(days)), rates)
    if test.pvalue < error_rate:
        return "falling" if test.statistic < 0 else "rising"
    return "unclear"
