"""Sweep, compare and keep, with the real DVC."""

import os
import re
import signal
import subprocess
import time

import pytest
from filelock import FileLock

from boardlab.experiments import grid
from tests.workspaces import Workspace, edit, environment, ok

EPOCHS, HIDDEN = "tictactoe.models.best.train.epochs", "tictactoe.models.best.network.hidden"
SWEEP = ("sweep", "tictactoe", f"{EPOCHS}=2,50", "--name", "short")


def state(workspace):
    files = ("params.yaml", "dvc.lock", "models/tictactoe/best/network/model.onnx")
    status = ok(workspace.shell("git", "status", "--porcelain"))
    return status, [(workspace / name).read_bytes() for name in files]


@pytest.fixture(scope="module")
def swept(built, tmp_path_factory):
    """A sweep that was stopped after its first run, and run again. Tests only read it."""
    folder = built.path.parent / "swept"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            workspace = built.copy(folder)
            (workspace / "src/notes.txt").write_text("untracked")
            before = state(workspace)
            with subprocess.Popen(
                ["boardlab", *SWEEP],
                cwd=folder,
                env=environment(),
                stderr=subprocess.PIPE,
                text=True,
            ) as first:
                line = next(line for line in first.stderr if line.startswith("[1/6]"))
                os.kill(first.pid, signal.SIGTERM)
            again = workspace.boardlab(*SWEEP, "--jobs", 2)
            assert state(workspace) == before and first.returncode == 143
            (workspace / "src/notes.txt").unlink()
            (folder.parent / "sweep.txt").write_text(line + ok(again))
    return Workspace(folder)


@pytest.mark.slow
def test_a_sweep_shows_the_time_left_goes_on_and_runs_only_its_game(swept):
    said = (swept.path.parent / "sweep.txt").read_text()
    assert re.search(r"about \d\d:\d\d left", said) and "6 runs: 1 done, 5 queued" in said
    logs = "".join(path.read_text() for path in (swept / ".dvc/tmp/sweeps").iterdir())
    assert "tictactoe-train@best" in logs and "go-" not in logs
    assert "short-2-seed1" in ok(swept.shell("dvc", "exp", "list"))


@pytest.mark.slow
def test_compare_groups_the_seeds_and_shows_test_figures_only_if_asked(swept):
    base, short = swept.boardlab("compare", "short", "--json").json
    assert [(g["name"], g["settings"], g["seeds"], g["verdict"]) for g in (base, short)] == [
        ("short-1", {EPOCHS: 50}, 3, "base"),
        ("short-2", {EPOCHS: 2}, 3, "worse"),
    ]
    assert base["runs"][0]["value"] == pytest.approx(
        swept.metrics("tictactoe")["best"]["validation"]["accuracy"]
    )
    assert short["low"] < short["difference"] == short["mean"] - base["mean"] < short["high"] < 0
    assert "test" not in short and "test" not in ok(swept.boardlab("compare", "short"))
    assert swept.boardlab("compare", "--json").json == [base, short]
    tested = swept.boardlab("compare", "short", "--test", "--json").json
    assert tested[0]["test"]["mean"] == 1 and tested[1]["mean"] == short["mean"]


@pytest.mark.slow
def test_one_seed_a_side_says_what_it_cannot_know(swept):
    result = swept.boardlab("compare", "HEAD", "short-2-seed0", "--json")
    assert [group["verdict"] for group in result.json] == ["base", "unclear"]
    assert "this run is worse on these rows" in result.err and "unknown" in result.err
    assert "no sweep, experiment" in swept.boardlab("compare", "shrot").error
    assert "accuracy" in swept.boardlab("compare", "short", "--metric", "loss").error


@pytest.mark.slow
def test_the_page_draws_the_seeds_the_intervals_and_the_curves(swept, browser, tmp_path):
    ok(swept.boardlab("compare", "short", "--html", tmp_path / "a.html"))
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto((tmp_path / "a.html").as_uri())
    dots, intervals, curves = page.locator(".charts figure").all()
    assert dots.locator("use[style*='opacity']").count() == 6
    assert intervals.is_visible() and "train.epochs=2" in curves.text_content()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.close()


@pytest.mark.slow
def test_a_kept_group_is_committed_settings_with_nothing_left_to_run(swept, tmp_path):
    workspace = swept.copy(tmp_path / "w")
    assert "whole sweep" in workspace.boardlab("keep", "short").error
    kept = workspace.boardlab("keep", "short-2", "--json").json
    assert [tuple(change.values()) for change in kept["changes"]] == [
        (EPOCHS, 50, 2, "conf/tictactoe/models/best.yaml")
    ]
    assert workspace.metrics("tictactoe")["best"]["accuracy"] < 0.9
    assert '"epochs": 2,' in (workspace / "models/tictactoe/best/card.json").read_text()
    assert workspace.shell("dvc", "status", "--json").json == {}
    report = ok(workspace.boardlab("report", "--since", "HEAD", "--markdown"))
    assert EPOCHS in report and "**worse**" in report and "```mermaid" in report
    assert "### go" not in report and len(report.splitlines()) < 40
    ok(workspace.shell("git", "commit", "-am", "Keep"))
    again = workspace.shell("dvc", "exp", "run", "tictactoe-submit")
    assert again.stages_run == []
    ok(workspace.boardlab("keep", "short-1"))
    assert workspace.metrics("tictactoe") == swept.metrics("tictactoe")


def test_the_current_settings_are_the_base_of_a_grid_that_lacks_them(built):
    trials = grid.plan(built.path, "tictactoe", [f"{HIDDEN}=2,8"], 1, "width", None).trials
    assert [trial.overrides[:-1] for trial in trials] == [[], [f"{HIDDEN}=2"], [f"{HIDDEN}=8"]]


@pytest.mark.slow
def test_only_what_beat_the_current_settings_is_offered_for_keeping(swept, tmp_path):
    workspace = swept.copy(tmp_path / "w")
    compare = ("compare", "short-2", "short-1")
    assert "conf/ has its settings already" in ok(workspace.boardlab(*compare))
    workspace.configure(f"{EPOCHS}=2")
    assert "boardlab keep short-1" in ok(workspace.boardlab(*compare))
    workspace.configure(f"{EPOCHS}=100")
    said = ok(workspace.boardlab(*compare))
    assert "not your current settings" in said and "boardlab keep" not in said


@pytest.mark.slow
def test_a_sweep_runs_in_a_folder_with_an_accent_and_fills_its_cache(built, tmp_path):
    workspace = built.copy(tmp_path / "josé's runs")
    ok(workspace.boardlab("sweep", "tictactoe", f"{EPOCHS}=2", "--seeds", 1, "--name", "short"))
    ok(workspace.boardlab("keep", "short-2"))
    assert workspace.metrics("tictactoe")["best"]["accuracy"] < 0.9


def test_a_git_config_that_dvc_cannot_copy_is_named_before_any_run(workspace):
    ok(workspace.shell("git", "config", "user.name", "José"))
    assert ".git/config, line" in workspace.boardlab("sweep", "tictactoe", f"{EPOCHS}=2").error


@pytest.mark.slow
def test_keep_restores_what_a_reader_mined(workspace):
    counts = workspace / "outputs/go/mined/reader/counts.json"
    before = counts.read_text()
    workspace.configure("go.models.reader.mine.games=1")
    ok(workspace.shell("dvc", "repro", "go-collect@reader"))
    assert counts.read_text() != before
    ok(workspace.boardlab("keep", "HEAD"))
    assert counts.read_text() == before
    assert workspace.shell("dvc", "status", "--json").json == {}


@pytest.mark.slow
def test_other_splits_are_refused(swept, tmp_path):
    workspace = swept.copy(tmp_path / "w")
    workspace.configure("tictactoe.split.seed=1")
    ok(workspace.shell("dvc", "repro", "tictactoe-predict"))
    assert "different splits" in workspace.boardlab("compare", "HEAD", "workspace").error


@pytest.mark.slow
def test_an_edit_during_a_sweep_stops_it_before_the_next_run(workspace):
    options = {"cwd": workspace.path, "env": environment(), "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(["boardlab", *SWEEP], **options) as sweep:
        next(line for line in sweep.stderr if line.startswith("[1/6]"))
        log = workspace / ".dvc/tmp/sweeps/short-2-seed0.log"
        while sweep.poll() is None and not (log.exists() and "stage" in log.read_text().lower()):
            time.sleep(0.01)  # The second run has yet to make its copy.
        edit(workspace / "conf/tictactoe/models/best.yaml", "hidden: 32", "hidden: 2")
        said = sweep.stderr.read()
    assert sweep.returncode == 2 and "changed during the sweep" in said
    assert "seed1" not in ok(workspace.shell("dvc", "exp", "list"))


@pytest.mark.slow
def test_a_failed_run_is_named_with_its_error(workspace):
    rate = "tictactoe.models.best.train.optimizer.lr"
    result = workspace.boardlab("sweep", "tictactoe", f"{rate}=1e30", "--seeds", 1, "--json")
    assert result.status == 1 and re.search(r"lr-\w+-2-seed0 failed: .*NaN", result.err)
    assert '"verdict": "base"' in result.out


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        (f"{HIDDEN[:-1]}=1,2", f"nearest is {HIDDEN}"),
        (f"{EPOCHS}=5,0", f"{EPOCHS} is 0"),
        ("tictactoe.split.seed=1,2", "could not be compared"),
        ("tictactoe.models.best.train.seed=1,2", "--seeds"),
        ("go.models.best.train.epochs=1,2", "no effect"),
        (HIDDEN, "not KEY=A,B"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(built, sweep, message):
    assert message in built.boardlab("sweep", "tictactoe", sweep).error
