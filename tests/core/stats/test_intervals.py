"""The intervals cover the truth as often as they claim, on few rows too."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from boardlab.core.stats import intervals
from boardlab.core.stats.measures import FEWEST_ROWS, Measure, slices


def coverage(truth, found):
    return np.mean([each["low"] <= truth <= each["high"] for each in found])


@pytest.mark.parametrize(("right", "cases"), [(26, 26), (0, 26), (20, 26), (1, 1), (150, 300)])
def test_on_single_answers_a_share_gets_the_exact_interval(right, cases):
    exact = binomtest(right, cases).proportion_ci()
    found = intervals.of_share(np.arange(cases) < right)
    assert found == pytest.approx({"low": exact.low, "high": exact.high}, abs=0.015)


def test_a_share_near_one_is_covered_when_the_rows_of_a_game_are_alike():
    rng = np.random.default_rng(0)
    games = np.repeat(np.arange(8), 5)
    samples = (rng.random(40) < rng.beta(1.9, 0.1, 8)[games] for _ in range(60))
    assert coverage(0.95, [intervals.of_share(each, games) for each in samples]) >= 0.95


def test_a_root_mean_square_with_rare_large_errors_is_covered_on_the_smallest_slice():
    rng = np.random.default_rng(0)
    games = np.arange(FEWEST_ROWS) // 10

    def squares():
        spread = np.where(rng.random(FEWEST_ROWS) < 0.08, 50, 10)
        return rng.normal(0, spread) ** 2 * rng.gamma(10, 0.1, games.max() + 1)[games]

    truth = (0.08 * 50**2 + 0.92 * 10**2) ** 0.5
    assert coverage(truth, [intervals.of_root_mean(squares(), games) for _ in range(400)]) >= 0.9


def test_games_that_happen_to_agree_do_not_narrow_a_root_mean_square():
    squares = np.tile(np.arange(20.0) ** 2, 10)
    found = intervals.of_root_mean(squares, np.arange(200) // 20)
    assert found["high"] / found["low"] > 1.1
    assert intervals.of_root_mean(squares, np.zeros(200)) is None


def test_a_small_slice_of_errors_has_no_interval():
    rows = pd.DataFrame({"game": np.arange(323) // 12, "square": np.arange(323.0) % 7})
    rmse = Measure(False, lambda rows: rows["square"], "game", is_root=True)
    large, small = slices(rows, {"rmse": rmse}, {"late": rows.index.to_series() >= 300})
    assert (small["count"], small["low"], small["high"]) == (23, None, None)
    assert large["low"] < large["value"] < large["high"]
