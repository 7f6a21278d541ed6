"""Intervals and trends, on simulated players whose truth is known."""

from datetime import date, timedelta

import numpy as np

from boardlab.scrabble.study.background import trends
from boardlab.scrabble.study.storage.games import GameLosses

KINDS = ("missed bingo", "score")


def season(seed, days, change=1.0, form=0.0):
    """Three games a day. A kind costs 3 points a turn at first, times `change` by the end."""
    rng = np.random.default_rng(seed)
    games = []
    for number, scale in enumerate(np.geomspace(1, change, days)):
        day = (date(2024, 1, 1) + timedelta(7 * number)).isoformat()
        today = scale * rng.lognormal(0, form)
        for turns in rng.integers(10, 15, 3).tolist():
            lost = {kind: rng.gamma(rng.poisson(0.15 * turns * today), 20) for kind in KINDS}
            games.append(GameLosses(day, True, turns, lost))
    return games


def test_a_steady_player_with_good_and_bad_days_is_seldom_told_of_a_trend():
    found = [trends.progress(season(seed, 12, form=0.5)) for seed in range(100)]
    told = [any(kind.trend != "unclear" for kind in each.kinds) for each in found]
    assert sum(told) <= 8


def test_an_interval_holds_the_true_loss_about_as_often_as_it_says():
    rates = [trends.progress(season(seed, 4)).kinds[0].overall for seed in range(200)]
    assert 180 <= sum(rate.low < 6 < rate.high for rate in rates) < 200


def test_a_real_change_is_told_with_its_direction():
    assert trends.progress(season(0, 30, change=0.25)).kinds[0].trend == "falling"
    assert trends.progress(season(0, 30, change=4)).kinds[0].trend == "rising"


def test_periods_keep_days_whole_and_hold_every_game():
    for days in range(30):
        found = trends.progress(season(days, days))
        assert sum(period.games for period in found.periods) == found.games == 3 * days
        assert len(found.periods) <= trends.MOST_PERIODS
        assert all(period.games % 3 == 0 for period in found.periods)


def test_little_is_claimed_of_a_few_games():
    overall = trends.progress(season(0, 1)).kinds[0]
    assert (overall.overall.low, overall.trend) == (None, "too few days")
