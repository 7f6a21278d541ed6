"""The docs' figures, the committed public runs and the packaged models all agree."""

import hashlib
import json
import re
import shutil

import pytest
import yaml

from boardlab.core.base.games import GAMES
from boardlab.core.base.packaged import packaged_folder
from tests.paths import ROOT
from tests.workspaces import boardlab, edit, ok

RUNS = {
    name: json.loads((ROOT / f"metrics/public/{name}.json").read_text())
    for name in (*GAMES, "go-full")
}
PUBLIC = RUNS | {"go": RUNS["go"] | {"reader": RUNS["go-full"]["reader"]}}
PUBLIC["go"]["pretrained"] = RUNS["go-full"]["pretrained"]
README = (ROOT / "README.md").read_text()
RESULTS = (ROOT / "docs/reference/results.md").read_text()


def card(game, model):
    return json.loads((packaged_folder(game) / model / "card.json").read_text())


def row(page, heading, start):
    """The cells of the first row that starts so, after a heading."""
    lines = page[page.index(f"# {heading}\n") :].replace("**", "").splitlines()
    line = next(line for line in lines if line.startswith(f"| {start} |"))
    return [cell.strip() for cell in line.removeprefix(f"| {start} |").split("|")[:-1]]


def assert_says(cell, *figures):
    """Each number in the cell is its figure, rounded. A % marks all of them as percentages."""
    numbers = re.findall(r"\d*\.?\d+", cell)
    assert len(numbers) == len(figures), cell
    for text, figure in zip(numbers, figures, strict=True):
        half_a_digit = 0.5 * 10 ** -len(text.partition(".")[2])
        assert abs(float(text) - figure * (100 if "%" in cell else 1)) <= half_a_digit + 1e-9, cell


def with_interval(figures, key):
    return figures[key], figures[f"{key}_95"]["low"], figures[f"{key}_95"]["high"]


@pytest.mark.parametrize(
    ("game", "model", "run", "profile"),
    [*((game, "best", game, "public") for game in GAMES), ("go", "reader", "go-full", "full")],
)
def test_the_public_lock_and_metrics_are_those_of_the_packaged_models(game, model, run, profile):
    stages = yaml.safe_load((ROOT / f"metrics/public/{run}.lock").read_text())["stages"]
    made = {out["path"]: out["md5"] for stage in stages.values() for out in stage["outs"]}
    metrics = (ROOT / f"metrics/public/{run}.json").read_bytes()
    assert made[f"metrics/{game}.json"] == hashlib.md5(metrics).hexdigest()
    assert RUNS[run]["data"] == profile
    assert card(game, model)["promoted"]["lock"] == made


def test_the_results_page_has_the_public_runs_smaller_reader():
    cells = row(RESULTS, "The reader", "the `public` run's smaller reader")
    for cell, key in zip(cells, ("first_move", "first_move_searched"), strict=True):
        assert_says(cell, *with_interval(RUNS["go"]["reader"], key))


def test_gos_two_runs_are_scored_on_the_same_problems():
    for key in ("test_problems", "random", "raw_stones"):
        assert RUNS["go"][key] == RUNS["go-full"][key]


@pytest.mark.parametrize(
    ("start", "game", "key", "models"),
    [
        ("Tic-tac-toe | accuracy", "tictactoe", "accuracy", "majority reference best"),
        (
            "Go | similar problems, precision@5",
            "go",
            "precision_at_5",
            "raw_stones reference reader",
        ),
        ("Go | a problem's first move, with no search", "go", "first_move", "pretrained reader"),
        ("Scrabble | RMSE of a turn's points", "scrabble", "rmse", "rack_only reference best"),
    ],
)
def test_the_readmes_table_is_the_public_runs(start, game, key, models):
    cells = filter(None, row(README, "Results", start))
    for cell, model in zip(cells, models.split(), strict=True):
        assert_says(cell, PUBLIC[game][model][key])


def test_the_readmes_other_figures_are_the_cards():
    searched = card("go", "reader")["promoted"]["test"]["packaged"]["first_move_full_search"]
    assert_says(re.search(r"finds \*\*(.*?)\*\*", README)[1], searched)
    rmse = card("scrabble", "best")["promoted"]["test"]["packaged"]["rmse"]
    assert_says(re.search(r"its RMSE is (\S+)\.", README)[1], rmse)


@pytest.mark.parametrize(
    ("heading", "game", "models", "keys"),
    [
        ("Tic-tac-toe", "tictactoe", "reference best majority", "accuracy precision recall"),
        (
            "Go",
            "go",
            "random raw_stones reference best reader",
            "precision_at_5 precision_at_5_without_twins",
        ),
        ("The reader", "go", "best reader", "first_move first_move_searched"),
        ("Scrabble", "scrabble", "mean rack_only reference hgb best blend", "rmse rmse_turn20"),
    ],
)
def test_the_results_pages_tables_are_the_public_runs(heading, game, models, keys):
    for model in models.split():
        figures = PUBLIC[game][model]
        for cell, key in zip(row(RESULTS, heading, f"`{model}`"), keys.split(), strict=False):
            if cell:
                assert_says(cell, *(with_interval(figures, key) if "[" in cell else [figures[key]]))


@pytest.mark.parametrize(
    ("start", "game", "model", "key"),
    [
        ("tic-tac-toe `best` | accuracy", "tictactoe", "best", "accuracy"),
        ("Go `reader` | precision@5", "go", "reader", "precision_at_5"),
        ("Go `reader` | a right first move, no search", "go", "reader", "first_move"),
        ("Go `reader` | a right first move, 32 visits", "go", "reader", "first_move_searched"),
        (
            "Go `reader` | the same, 1,600 visits, 800 problems",
            "go",
            "reader",
            "first_move_full_search",
        ),
        ("Go `best` | precision@5", "go", "best", "precision_at_5"),
        ("Scrabble `best` | RMSE", "scrabble", "best", "rmse"),
    ],
)
def test_the_results_pages_packaged_figures_are_the_cards(start, game, model, key):
    tested = card(game, model)["promoted"]["test"]
    sources = (PUBLIC[game][model], tested["packaged"], tested.get("offline", tested["packaged"]))
    for cell, figures in zip(row(RESULTS, "The packaged models", start), sources, strict=True):
        if cell:
            assert_says(cell, *(with_interval(figures, key) if "[" in cell else [figures[key]]))


def test_verify_holds_the_package_to_its_card(mirrored, downloading, tmp_path):
    downloading(mirrored("raw.githubusercontent.com").parent)
    (check,) = boardlab("verify", "tictactoe", "--json").json
    assert (check["stated"], check["measured"], check["holds"]) == (1, 1, True)
    shutil.copytree(packaged_folder("tictactoe"), box := tmp_path / "box")
    boastful = card("tictactoe", "best")
    boastful["promoted"]["test"]["packaged"]["accuracy"] = 1.01
    (box / "best/card.json").write_text(json.dumps(boastful))
    failed = boardlab("verify", "tictactoe", "--from", box)
    assert failed.status == 1 and "FAILS" in failed.out
    edit(box / "best/calibration.json", '"slope": ', '"slope": -')
    assert "not the file that its card" in boardlab("verify", "tictactoe", "--from", box).error


def test_a_public_run_is_set_against_the_published_one(workspace):
    assert "no game has both" in workspace.boardlab("report", "--published").error
    shutil.copytree(ROOT / "metrics/public", workspace / "metrics/public")
    figures = workspace.metrics("tictactoe") | {"data": "public"}
    figures["best"] |= {"accuracy": 0.9, "accuracy_95": {"low": 0.85, "high": 0.94}}
    (workspace / "metrics/tictactoe.json").write_text(json.dumps(figures))
    ok(workspace.shell("dvc", "commit", "--force", "tictactoe-predict"))
    shown = ok(workspace.boardlab("report", "--published"))
    assert re.search(r"best +\| accuracy +\| 1.000 +\| 0.900 +\| \*\*worse", shown)
    assert re.search(r"reference +\| accuracy .* same", shown) and "## go" not in shown
