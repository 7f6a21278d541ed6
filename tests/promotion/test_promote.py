"""`boardlab promote`, on the small workspace with its data called public."""

import json
import shutil

import numpy as np
import pytest
import yaml

from boardlab import api
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.io import half_precision
from boardlab.core.io.inference import Network
from boardlab.go.similarity.index import Index
from tests.workspaces import DEMO, edit, ok


def as_public(workspace, game, *overrides):
    workspace.configure("data.profile=public", *overrides)
    ok(workspace.shell("boardlab", "run", game))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_demo_model_is_refused(built, tmp_path):
    error = built.boardlab("promote", "go", "--to", tmp_path / "box").error
    assert "demo data" in error and not (tmp_path / "box").exists()


def test_a_folder_that_holds_anything_else_is_not_replaced(built, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "other things" in built.boardlab("promote", "go", "--to", tmp_path).error


def test_halved_weights_give_nearly_the_same_outputs(workspace):
    folder = workspace / "models/go/reader/network"
    inputs = {"flags": np.random.default_rng(0).integers(0, 8, (2, 9, 9), np.int16) | 1}
    before, size = (
        Network(folder).run(inputs, ["ownership"]),
        (folder / "model.onnx").stat().st_size,
    )
    assert half_precision.halve(folder / "model.onnx")
    assert (folder / "model.onnx").stat().st_size < size
    assert np.allclose(Network(folder).run(inputs, ["ownership"]), before, atol=0.02)


@pytest.mark.slow
def test_a_finished_run_is_promoted_and_then_a_stale_or_worse_one_is_refused(workspace, tmp_path):
    def promote():
        return workspace.boardlab("promote", "tictactoe", "--to", box, "--json")

    box = tmp_path / "box"
    as_public(workspace, "tictactoe")
    assert [(each["run"], each["packaged"]) for each in promote().json] == [(1, 1)]
    assert api.TicTacToe(model=box / "best").judge("xxxoobbbb").x_wins
    promoted = json.loads((box / "best/card.json").read_text())["promoted"]
    assert promoted["commit"] == workspace.shell("git", "rev-parse", "HEAD").out.strip()
    before = files(box)
    edit(workspace / "src/boardlab/tictactoe/encoding.py", "import numpy", "# edited\nimport numpy")
    assert "is stale" in promote().error
    as_public(workspace, "tictactoe", "tictactoe.models.best.train.epochs=1")
    assert "is worse than the packaged best" in promote().error
    assert files(box) == before


@pytest.mark.slow
def test_a_promoted_scrabble_model_names_nobody_and_reviews_a_game(workspace, tmp_path):
    as_public(workspace, "scrabble")
    (figure,) = workspace.boardlab("promote", "scrabble", "--to", tmp_path / "box", "--json").json
    assert figure["packaged"] == pytest.approx(figure["run"], rel=0.5)
    (model,) = (tmp_path / "box").iterdir()
    calibration = workspace / f"models/scrabble/{model.name}/calibration.json"
    names = json.loads(calibration.read_text())["effects"]["model"]["players"]
    stored = b"".join(files(model).values())
    assert not [name for name in names if len(name) > 4 and name.encode() in stored]
    assert api.Scrabble(model=model).predict(DEMO["scrabble"] / "sample.gcg")


@pytest.mark.slow
def test_go_is_promoted_without_the_users_own_problems(workspace, tmp_path):
    generated = "~data.go.generated.path"  # The package's problems serve, and not the user's.
    own = f"data.go.gogameguru.path={tmp_path / 'own.sgf'}"
    (tmp_path / "own.sgf").write_text("(;SZ[9]AB[ab][bb][cb]AW[ac][bc][cc][db];B[ba]C[Correct])")
    as_public(workspace, "go", generated, own)
    figures = workspace.boardlab("promote", "go", "--to", tmp_path / "box", "--json").json
    assert {each["model"] for each in figures} == {"reader", "best"}
    assert all(each["packaged"] == pytest.approx(each["run"], abs=0.05) for each in figures)
    served = {row["name"] for row in Index.load(workspace / "outputs/go/index").problems}
    packaged = {row["name"] for row in Index.load(tmp_path / "box/index").problems}
    assert "own.sgf" in served - packaged and len(packaged) > 400


@pytest.mark.slow
def test_one_model_is_promoted_and_the_rest_of_the_package_stays(workspace, tmp_path):
    def promote(name):
        return workspace.boardlab("promote", "go", "--to", box, "--only", name, "--json")

    box = tmp_path / "box"
    shutil.copytree(packaged_folder("go"), box, ignore=shutil.ignore_patterns("best"))
    before = files(box)
    as_public(workspace, "go")
    assert "offers reader, best" in promote("reference").error
    assert files(box) == before

    assert {each["model"] for each in promote("best").json} == {"best"}
    assert box / "best/card.json" in files(box)
    assert files(box) == before | files(box / "best")


@pytest.mark.slow
def test_a_run_of_the_reader_alone_keeps_the_packaged_best(workspace, tmp_path):
    def promoted():
        figures = workspace.boardlab("promote", "go", "--to", box, "--json").json
        return {each["model"] for each in figures}

    box = tmp_path / "box"
    eight_bits = "go.models.reader.network.eight_bits=true"
    as_public(workspace, "go", "~data.go.generated.path", eight_bits)
    assert promoted() == {"reader", "best"}
    before = files(box / "best")
    demo = yaml.safe_load((workspace / "conf/data/demo.yaml").read_text())
    del demo["go"]["models"]["best"]
    demo["defaults"] = [{"override /go/models@go.models.best": None}, "_self_"]
    (workspace / "conf/data/demo.yaml").write_text(f"# @package _global_\n{yaml.safe_dump(demo)}")
    as_public(workspace, "go", "~go.models.best")

    assert promoted() == {"reader"}
    assert files(box / "best") == before
    card = json.loads((box / "reader/card.json").read_text())
    assert card["promoted"]["weight_bits"] == 8
    assert not [path for path in card["promoted"]["lock"] if "best" in path]
