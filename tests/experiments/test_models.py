"""The models of one run, set against each other."""

import numpy as np
import pandas as pd
import pytest

from boardlab.scrabble.evaluation.blending import blend
from tests.workspaces import ok


def test_two_models_get_a_paired_verdict(built):
    base, other = built.boardlab("compare", "mean", "best", "--json").json
    figures = built.metrics("scrabble")
    assert (base["name"], base["verdict"], other["verdict"]) == ("mean", "base", "better")
    assert other["mean"] == pytest.approx(figures["best"]["validation"]["rmse"], abs=1e-3)
    assert other["low"] < other["difference"] < other["high"] < 0


def test_one_name_is_set_against_best_and_a_shared_name_in_every_game(built, tmp_path):
    assert [each["name"] for each in built.boardlab("compare", "hgb", "--json").json] == [
        "best",
        "hgb",
    ]
    both = ("compare", "reference", "best", "--json")
    everywhere = built.boardlab(*both, "--html", tmp_path / "a.html").json
    assert [each["game"] for each in everywhere[::2]] == ["tictactoe", "go", "scrabble"]
    assert (tmp_path / "a.html").read_text().count("<table") == 3
    assert len(built.boardlab(*both, "--metric", "rmse_people").json) == 2
    assert "models of one game" in built.boardlab("compare", "hgb", "reader").error


def test_the_summary_and_the_report_give_the_verdicts(built):
    assert "reference  worse" in (built.path.parent / "first-run.txt").read_text()
    assert (built / "outputs/report.html").read_text().count("Against best, on validation") == 3


def test_a_pull_request_sets_a_new_model_against_best(workspace):
    for name in ("params.yaml", "metrics/scrabble.json"):
        text = (workspace / name).read_text()
        (workspace / name).write_text(text.replace("rack_only", "earlier"))
        ok(workspace.shell("git", "commit", "-m", "Before", name))
        (workspace / name).write_text(text)
    shown = ok(workspace.boardlab("report", "--since", "HEAD"))
    assert "new; against best: **" in shown


def forecasts(errors, rng):
    points = rng.normal(30, 20, 4000)
    rows = pd.DataFrame({"points": points, "game_id": np.arange(4000) // 20, "wanted": True})
    rows["split"] = np.where(rows.game_id < 100, "validation", "test")
    return {name: rows.assign(expected=points + error) for name, error in errors.items()}


def test_a_blend_weighs_models_by_their_errors_on_validation_alone():
    rng = np.random.default_rng(0)
    results = forecasts({"good": rng.normal(0, 5, 4000), "poor": rng.normal(0, 10, 4000)}, rng)
    expected, weights = blend(results)
    assert weights == pytest.approx({"good": 0.8, "poor": 0.2}, abs=0.03)
    for rows in results.values():
        rows.loc[(rows.split == "test") | (rows.game_id == 0), "points"] = 0
    again, _ = blend(results)
    assert again[:20].tolist() == expected[:20].tolist()  # A game has no say in its own weights.
