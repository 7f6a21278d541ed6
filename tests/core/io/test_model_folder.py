"""A model is one folder."""

import json
import shutil

import pytest

from boardlab import api
from boardlab.core.base.errors import BoardlabError
from tests.workspaces import DEMO, Workspace, ok

PROBLEM, GAME = DEMO["go"] / "sample.sgf", DEMO["scrabble"] / "sample.gcg"


@pytest.fixture
def alone(built, tmp_path):
    """Copies a model to a folder with nothing else in it."""

    def copy(game, model="best"):
        return shutil.copytree(built / f"models/{game}/{model}", tmp_path / "elsewhere")

    return copy


def with_encoding(folder, encoding):
    path = folder / "calibration.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"encoding": encoding}))


@pytest.mark.parametrize("model", ["best", "reference"])
@pytest.mark.parametrize(
    ("game", "ask"),
    [
        ("tictactoe", lambda *at, model: api.TicTacToe(*at, model=model).judge("xxxoobbbb")),
        ("go", lambda *at, model: api.Go(*at, model=model).embed(PROBLEM).tolist()),
        ("scrabble", lambda *at, model: api.Scrabble(*at, model=model).predict(GAME)),
    ],
)
def test_a_moved_model_answers_as_it_did(built, alone, tmp_path, game, ask, model):
    there = ask(built.path, model=model)
    assert ask(tmp_path, model=alone(game, model).name) == there
    assert there != ask(built.path, model="best" if model == "reference" else "reference")


def test_the_commands_take_a_model(built, tmp_path):
    like = {
        m: built.boardlab("go", "similar", PROBLEM, "--model", m, "--json").json
        for m in ("best", "reader", "reference")
    }
    assert like["best"] != like["reader"] != like["reference"]
    page = tmp_path / "review.html"
    shown = ok(built.boardlab("scrabble", "review", GAME, "--model", "reference", "--html", page))
    assert "Model: reference" in shown and "None" not in shown + page.read_text()
    ok(built.boardlab("scrabble", "moves", GAME, "--turn", 1, "--model", "reference"))
    for command in (("go", "similar", PROBLEM), ("scrabble", "review", GAME)):
        error = built.boardlab(*command, "--model", "bset").error
        assert "it has best, " in error and "reference" in error


def test_a_model_of_another_game_is_refused(alone):
    with pytest.raises(api.BoardlabError, match="is a go model"):
        api.TicTacToe(alone("go"))


@pytest.mark.parametrize(
    "encoding",
    [
        {
            "_target_": "pathlib.Path.touch",
            "_args_": [{"_target_": "pathlib.Path", "_args_": ["ran"]}],
        },
        {"_target_": "boardlab.core.base.files.shutil.copytree", "src": "elsewhere", "dst": "ran"},
        {
            "_target_": "boardlab.go.encodings.corner.Corner",
            "min_stones": {"_target_": "shutil.copytree", "src": "elsewhere", "dst": "ran"},
        },
        {"_target_": "boardlab.go.encodings.corner.Corner", "min_stones": "${oc.env:HOME}"},
    ],
)
@pytest.mark.parametrize("game", ["go", "scrabble"])
def test_opening_a_model_runs_no_code_that_it_chooses(alone, tmp_path, monkeypatch, game, encoding):
    monkeypatch.chdir(tmp_path)
    with_encoding(folder := alone(game), encoding)
    with pytest.raises(api.BoardlabError, match="was not opened"):
        api.Go(folder) if game == "go" else api.Scrabble(folder).predict(GAME)
    assert not (tmp_path / "ran").exists()


def test_an_encoding_that_conf_names_is_allowed(built, alone, tmp_path, monkeypatch):
    (tmp_path / "my_corner.py").write_text("from boardlab.go.encodings.corner import Corner\n")
    monkeypatch.syspath_prepend(tmp_path)
    with_encoding(alone("go", "reference"), {"_target_": "my_corner.Corner", "min_stones": 8})
    with pytest.raises(api.BoardlabError, match=r"my_corner\.Corner"):
        api.Go(tmp_path, model="elsewhere")
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/mine.yaml").write_text("encoding: {_target_: my_corner.Corner}")
    vectors = api.Go(tmp_path, model="elsewhere").embed(PROBLEM)
    assert (vectors == api.Go(built.path, model="reference").embed(PROBLEM)).all()


def test_after_a_run_that_stopped_halfway_the_label_is_the_networks(workspace):
    workspace.configure("data.profile=public")
    for stage in ("download", "clean"):
        ok(workspace.boardlab("scrabble", stage))
    review = workspace.boardlab("scrabble", "review", GAME, "--json")
    assert "demo data" in review.json["model"] and "demo data" in review.err
    ok(workspace.boardlab("scrabble", "train", "--model", "reference"))  # on the demo's tensors
    about = json.loads((workspace / "models/scrabble/reference/network/training.json").read_text())
    assert about["profile"] == "demo"
    ok(workspace.boardlab("report"))
    page = (workspace / "outputs/report.html").read_text()
    assert "from the demo data, but the data on disk is public" in page


def test_a_calibration_of_an_earlier_network_is_refused(built, alone):
    folder = alone("tictactoe")
    other = built / "models/tictactoe/reference/network/model.onnx"
    shutil.copyfile(other, folder / "network/model.onnx")
    with pytest.raises(BoardlabError, match="fitted to an earlier network"):
        api.TicTacToe(folder)


@pytest.mark.slow
def test_dvc_artifacts_get_and_then_the_api_work_in_an_empty_folder(workspace, tmp_path):
    ok(workspace.shell("dvc", "remote", "add", "--default", "store", tmp_path / "remote"))
    ok(workspace.shell("git", "commit", "-am", "Add a remote"))
    ok(workspace.shell("dvc", "push"))
    ok(workspace.shell("gto", "register", "go-index"))
    for game, model in (("scrabble", "best"), ("go", "best"), ("go", "reader")):
        (empty := tmp_path / f"{game}-{model}").mkdir()
        ok(workspace.shell("gto", "register", empty.name))
        for artifact in (empty.name, *["go-index"] * (game == "go")):
            ok(Workspace(empty).shell("dvc", "artifacts", "get", workspace.path, artifact))
        assert (empty / model / "card.json").exists()
        here, there = ({"workspace": path, "model": model} for path in (empty, workspace.path))
        if game == "scrabble":
            assert api.Scrabble(**here).predict(GAME) == api.Scrabble(**there).predict(GAME)
        else:
            assert api.Go(**here).similar(PROBLEM) == api.Go(**there).similar(PROBLEM)
