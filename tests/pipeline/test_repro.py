"""The real DVC, on the small workspace."""

import json
import shutil
import subprocess

import pytest

from boardlab.core.base.programs import alone_in
from tests.workspaces import Workspace, environment, ok


def stale(workspace):
    return set(workspace.shell("dvc", "status", "--json").json) - {"check"}


def test_a_run_ends_with_the_results_and_a_second_does_nothing(built, workspace):
    shown = (built.path.parent / "first-run.txt").read_text()
    assert "synthetic" in shown and "outputs/go/" in shown and "sample.gcg" in shown
    again = workspace.shell("boardlab", "run")
    assert (again.stages_run, again.out) == ([], shown)


def test_clean_accounts_for_every_record(built):
    ledger = (built / "data/go/clean/ledger.csv").read_text().splitlines()
    assert [line for line in ledger if line.startswith("games")] == [
        "games,kept,50",
        "games,dropped: another format,1",
        "games,dropped: duplicate,1",
        "games,dropped: illegal move,1",
    ]
    assert "move 2, W[aa], is illegal" in (built / "data/go/clean/dropped.txt").read_text()


def test_the_metrics_have_the_promised_keys(built):
    promised = {
        "tictactoe": dict.fromkeys(["reference", "best", "majority"], "accuracy precision recall"),
        "go": dict.fromkeys(["random", "raw_stones"], "precision_at_5 buhlmann_k")
        | {
            "reference": "top1 precision_at_5 buhlmann_k",
            "best": "precision_at_5_position_only first_move",
            "reader": "precision_at_5_position_only first_move first_move_searched refutation",
        },
        "scrabble": dict.fromkeys(["reference", "mean", "rack_only"], "rmse rmse_turn20 rmse_95")
        | {"best": "rmse rmse_turn20 coverage80"},
    }
    for game, models in promised.items():
        metrics = built.metrics(game)
        assert metrics["data"] == "demo"
        for model, keys in models.items():
            assert {*keys.split(), "validation"} <= metrics[model].keys()


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["src", "."])
def test_plain_dvc_repro_follows_an_edit_to_a_users_own_optimiser(workspace, folder):
    source = workspace / folder / "mine.py"
    source.write_text("from torch.optim import AdamW as Mine\n")
    workspace.configure("tictactoe.models.best.train.optimizer._target_=mine.Mine")
    ok(workspace.shell("dvc", "repro", "check"))
    ok(workspace.shell("dvc", "commit", "--force", "tictactoe-train@best"))
    assert workspace.shell("dvc", "repro", "tictactoe-train").stages_run == []
    source.write_text("from torch.optim import NAdam as Mine\n")
    assert workspace.shell("dvc", "repro", "tictactoe-train").stages_run == [
        "check",
        "tictactoe-train@best",
    ]
    source.unlink()
    workspace.configure("~tictactoe.models.best.train.optimizer")
    assert workspace.shell("dvc", "repro", "check").stages_run == ["check"]


def test_after_a_clone_and_a_pull_nothing_is_stale(workspace, tmp_path):
    ok(workspace.shell("dvc", "remote", "add", "--default", "store", tmp_path / "remote"))
    ok(workspace.shell("git", "commit", "-am", "Add a remote"))
    ok(workspace.shell("dvc", "push"))
    ok(workspace.shell("git", "clone", ".", tmp_path / "clone"))
    clone = Workspace(tmp_path / "clone")
    ok(clone.shell("dvc", "pull"))
    assert clone.shell("dvc", "status", "--json").json == {}


@pytest.mark.parametrize(
    ("game", "stage", "missing", "earlier"),
    [
        ("go", "train", "data/go/tensors", "encode --model reference"),
        ("tictactoe", "clean", "data/tictactoe/raw", "download"),
        ("scrabble", "encode", "data/scrabble/clean", "clean"),
        ("scrabble", "calibrate", "models/scrabble", "train --model reference"),
        ("tictactoe", "submit", "outputs/tictactoe", "predict"),
    ],
)
def test_a_stage_that_comes_too_early_names_the_one_to_run(
    workspace, game, stage, missing, earlier
):
    shutil.rmtree(workspace / missing)
    assert f"boardlab {game} {earlier}" in workspace.boardlab(game, stage).error


def test_a_second_run_waits_for_the_first(workspace):
    options = {"cwd": workspace.path, "env": environment(), "stderr": subprocess.PIPE, "text": True}
    with alone_in(workspace.path):
        second = subprocess.Popen(["boardlab", "run", "tictactoe"], **options)
        assert "waiting" in second.stderr.readline()
    second.communicate()
    assert second.returncode == 0


def test_one_go_setting_reruns_only_the_stages_that_use_it(workspace):
    workspace.configure("go.serve=['57']")
    assert workspace.shell("dvc", "repro", "go-submit").stages_run == ["check", "go-submit"]
    workspace.configure("go.models.best.train.epochs=2")
    assert stale(workspace) == {"go-train@best", "go-collect@best", "go-predict", "go-card@best"}


def test_dvc_notices_a_change_in_the_users_own_file(workspace, tmp_path):
    own = tmp_path / "boards.csv"
    own.write_bytes((workspace / "src/boardlab/tictactoe/demo/endings.csv").read_bytes())
    workspace.configure(f"data.tictactoe.boards.path={own}")
    assert "tictactoe-download" in workspace.shell("dvc", "repro", "tictactoe-download").stages_run
    own.write_text("x,x,x,o,o,b,b,b,b,positive\n")
    failed = workspace.shell("boardlab", "run", "tictactoe")
    assert (
        failed.status == 2 and "has 1 usable boards" in failed.err and "Traceback" not in failed.err
    )


def test_an_experiment_changes_one_setting_and_keeps_the_saved_ones(workspace):
    start = "tictactoe.models.reference.network.start=[5,5,5,5,5,5,5,5,0]"
    ran = workspace.shell("dvc", "exp", "run", "tictactoe-submit", "-S", start).stages_run
    assert [stage for stage in ran if "train" in stage] == ["tictactoe-train@reference"]
    changes = workspace.shell("dvc", "metrics", "diff", "--json").json
    assert list(changes) == ["metrics/main/tictactoe/reference.json"]
    assert changes["metrics/main/tictactoe/reference.json"]["test"]["old"] == 0.8594


def test_dvcs_metrics_fit_a_terminal(built):
    lines = ok(built.shell("dvc", "metrics", "show")).splitlines()
    assert max(map(len, lines)) <= 80 and len(lines) <= 24
    rmse = built.metrics("scrabble")["best"]["rmse"]
    assert any("scrabble/best.json" in line and str(rmse) in line for line in lines)


def test_a_models_folder_holds_only_what_its_user_needs(built):
    folder = built / "models/tictactoe/best"
    files = {path.name for path in folder.rglob("*.*") if "curves" not in path.parts}
    assert files == {
        *("model.onnx", "model.safetensors", "training.json"),
        *("calibration.json", "card.json"),
    }


def test_dvc_draws_every_plot(workspace):
    shown = workspace.shell("dvc", "plots", "show", "--json").json
    assert "errors" not in shown
    assert sum("tsne" in name for name in shown["data"]) == 3
    for curve in (
        "go/best/curves/plots/metrics/train",
        "scrabble/best/curves/plots/metrics/validation",
    ):
        assert any(f"{curve}/loss.tsv" in name for name in shown["data"])
    (together,) = next(v for k, v in shown["data"].items() if "scrabble/best/curves/train_and" in k)
    points = together["content"]["data"]["values"]
    assert {(point["split"], point["measure"]) for point in points} == {
        ("train", "squared_error"),
        ("validation", "squared_error"),
    }
    assert "Live at the vital point" in json.dumps(shown)
