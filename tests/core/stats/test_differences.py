"""The error rates on simulated runs. benchmarks/verdicts.py measures them on real ones."""

import numpy as np
import pandas as pd
import pytest

from boardlab.core.stats.differences import Score, between
from boardlab.core.stats.measures import Measure, slices

GAMES = 40
DRAWS = np.random.default_rng(0).integers(GAMES, size=(300, GAMES))


def side(rng, games, shift=0.0, seeds=3, seed_luck=0.2, game_luck=0.5):
    """A recipe suits some games more than others, and a seed moves every game, and each one."""
    suits = games + game_luck * rng.normal(size=GAMES) + shift
    runs = [suits + seed_luck * rng.normal() + rng.normal(size=GAMES) / 2 for _ in range(seeds)]
    return [Score(run.mean(), run[DRAWS].mean(1), GAMES) for run in runs]


def rate(verdict, groups=1, shift=0.0, **luck):
    rng, found = np.random.default_rng(1), []
    for _ in range(300):
        games = 10 * rng.normal(size=GAMES)  # Only pairing can see through this.
        base = side(rng, games, **luck)
        others = [between(base, side(rng, games, shift, **luck), groups) for _ in range(groups)]
        found.append(any(each.direction(True) in verdict for each in others))
    return np.mean(found)


@pytest.mark.parametrize(
    "luck", [{}, {"seed_luck": 0}, {"seed_luck": 2}, {"game_luck": 0}, {"groups": 5}]
)
def test_equal_recipes_are_seldom_told_apart(luck):
    assert rate(("better", "worse"), **luck) <= 0.08


def test_a_real_loss_is_found():
    assert rate(("worse",), shift=-1.2) >= 0.9


def test_the_seeds_asked_for_are_enough_and_one_seed_asks_for_none():
    def runs(mean, seeds):
        spread = np.arange(seeds) - (seeds - 1) / 2
        return [Score(v, np.full(9, v), 9) for v in mean + spread / spread.std(ddof=1)]

    few = between(runs(0, 3), runs(1, 3))
    assert few.direction(True) == "unclear"
    for seeds, verdict in ((few.seeds_needed - 1, "unclear"), (few.seeds_needed, "better")):
        assert between(runs(0, seeds), runs(1, seeds)).direction(True) == verdict
    alone = between(runs(0, 3)[:1], runs(1, 3)[:1])
    assert (alone.knows_seeds, alone.seeds_needed) == (False, None)


def test_whole_games_are_resampled_and_slices_are_counted():
    rows = pd.DataFrame({"game": np.arange(400) // 100, "turn": np.arange(400)})
    rows["hit"] = 1.0 * (rows.game < 2)
    by_game, by_turn = (Measure(True, lambda r: r["hit"], unit) for unit in ("game", "turn"))
    assert by_game.interval(rows) == pytest.approx({"low": 0.07, "high": 0.93}, abs=0.02)
    assert by_turn.interval(rows) == pytest.approx({"low": 0.45, "high": 0.55}, abs=0.01)
    cells = slices(rows, {"hit": by_game}, {"first": rows.game == 0})
    assert [(c["slice"], c["count"], c["value"]) for c in cells] == [
        ("False", 300, 1 / 3),
        ("True", 100, 1),
    ]
