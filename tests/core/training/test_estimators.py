"""Estimators as models, by one config file, through the real stages."""

import json
import shutil

import pytest
import yaml

from boardlab import api
from tests.paths import ROOT
from tests.workspaces import DEMO, Workspace, boardlab, ok

FOREST = yaml.safe_load((ROOT / "docs/tutorial/forest.yaml").read_text())
FOREST["trials"]["folds"] = 2
LINES = """
import numpy as np

class Lines:
    def fit(self, boards, x_wins):
        self.sides = np.arange(9).reshape(3, 3)

    def predict(self, boards):
        lines = [*self.sides, *self.sides.T, self.sides.diagonal(), self.sides[::-1].diagonal()]
        return (boards[:, lines].sum(2) == 3).any(1)
"""


def add(workspace, game, config):
    (workspace / f"conf/{game}/models/mine.yaml").write_text(yaml.safe_dump(config))
    return workspace.boardlab("configure", f"+{game}/models@{game}.models.mine=mine")


def train(workspace, game, config):
    ok(add(workspace, game, config))
    for stage in ("encode", "train", "calibrate"):
        ok(workspace.boardlab(game, stage, "--model", "mine"))
    return workspace / f"models/{game}/mine"


def scrabble(built, **parts):
    return yaml.safe_load((built / "conf/scrabble/models/rack_only.yaml").read_text()) | parts


@pytest.mark.parametrize(
    "network",
    [
        FOREST["network"],
        {"_target_": "sklearn.linear_model.Ridge"},
        {"_target_": "sklearn.svm.LinearSVC"},
        {
            "_target_": "sklearn.pipeline.make_pipeline",
            "_args_": [
                {"_target_": "sklearn.preprocessing.StandardScaler"},
                {"_target_": "sklearn.linear_model.LogisticRegression"},
            ],
        },
    ],
    ids=["chances", "a regressor", "margins", "a pipeline"],
)
def test_an_estimator_judges_tictactoe_from_onnx(workspace, network):
    folder = train(workspace, "tictactoe", FOREST | {"network": network})
    ok(workspace.boardlab("tictactoe", "predict"))
    assert workspace.metrics("tictactoe")["mine"]["accuracy"] > 0.9
    assert {path.suffix for path in (folder / "network").iterdir()} == {".json", ".onnx"}
    won, lost = api.TicTacToe(workspace.path, model="mine").judge(["xxxoobbbb", "oooxxbxbb"])
    assert won.x_wins and not lost.x_wins and won.probability > 0.5 > lost.probability


def test_a_conversion_that_changes_the_answers_is_not_kept(workspace):
    """The ONNX form of a binary SVC gives its margins in the other order."""
    train(workspace, "tictactoe", FOREST | {"network": {"_target_": "sklearn.svm.SVC"}})
    won, lost = api.TicTacToe(workspace.path, model="mine").judge(["xxxoobbbb", "oooxxbxbb"])
    assert won.x_wins and not lost.x_wins


def test_the_seed_reaches_the_estimator_and_decides_its_bytes(workspace):
    stored = train(workspace, "tictactoe", FOREST) / "network/model.onnx"
    first = stored.read_bytes()
    ok(workspace.shell("boardlab", "tictactoe", "train", "--model", "mine"))
    assert stored.read_bytes() == first
    workspace.configure("tictactoe.models.mine.train.seed=1")
    ok(workspace.boardlab("tictactoe", "train", "--model", "mine"))
    assert stored.read_bytes() != first


def test_a_class_of_the_users_own_runs_only_in_its_workspace(workspace, tmp_path):
    (workspace / "src/lines.py").write_text(LINES)
    folder = train(workspace, "tictactoe", FOREST | {"network": {"_target_": "lines.Lines"}})
    assert (folder / "network/model.skops").exists()
    judge = ("tictactoe", "judge", "xxxoobbbb", "--json", "--model")
    assert workspace.shell("boardlab", *judge, "mine").json[0]["x_wins"]
    shutil.copytree(folder, tmp_path / "fetched")
    assert "only in the workspace" in boardlab(*judge, tmp_path / "fetched").error


def test_an_estimator_in_a_networks_place_sees_all_but_the_answers(workspace):
    config = yaml.safe_load((workspace / "conf/scrabble/models/best.yaml").read_text())
    config["network"] = {"_target_": "sklearn.tree.DecisionTreeRegressor", "max_depth": 1}
    ok(add(workspace, "scrabble", config))
    shutil.copytree(*(workspace / f"data/scrabble/tensors/{name}" for name in ("best", "mine")))
    assert "no use for batch_size" in ok(workspace.boardlab("scrabble", "train", "--model", "mine"))
    wiring = workspace / "models/scrabble/mine/network/model.estimator.json"
    inputs = json.loads(wiring.read_text())["inputs"]
    assert inputs == ["bot_points", "candidates", "context", "details", "outlook", "parts"]


def test_boosted_trees_review_a_game_and_have_a_curve(built):
    turns = api.Scrabble(built.path, model="hgb").predict(DEMO["scrabble"] / "sample.gcg")
    assert len({turn.expected for turn in turns}) > 3 and turns[0].low is None
    folder = built / "models/scrabble/hgb"
    assert len((folder / "curves/train_and_validation.csv").read_text().splitlines()) == 1 + 2 * 5


def test_a_users_own_encoding_needs_no_pythonpath(workspace, tmp_path):
    shutil.copy(ROOT / "docs/tutorial/rack_counts.py", workspace / "src/boardlab/scrabble/mine.py")
    encoding = {"_target_": "boardlab.scrabble.mine.encode"}
    network = {"_target_": "sklearn.linear_model.Ridge"}
    train(workspace, "scrabble", scrabble(workspace, encoding=encoding, network=network))
    review = ("scrabble", "review", DEMO["scrabble"] / "sample.gcg", "--quick", "--json")
    found = Workspace(tmp_path).shell(
        "boardlab", *review, "--model", "mine", "--workspace", workspace.path
    )
    assert found.json["turns"][0]["expected"] > 0


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"network": {"_target_": "sklearn.linear_model.Ridge", "width": 3}}, "'width'"),
        ({"network": {"_target_": "sklearn.linear_model.Rigde"}}, "Rigde"),
        ({"train": {"seed": -1}}, "mine.train.seed is -1"),
    ],
)
def test_a_bad_estimator_is_refused_as_it_is_configured(workspace, parts, message):
    assert message in add(workspace, "scrabble", scrabble(workspace, **parts)).error


def test_go_takes_no_estimator(workspace):
    config = yaml.safe_load((workspace / "conf/go/models/reference.yaml").read_text())
    config["network"] = {"_target_": "sklearn.linear_model.Ridge"}
    assert "must be a Lightning network" in add(workspace, "go", config).error


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("scrabble.models.hgb.train.inputs=[context,chosen]", "chosen is no input"),
        ("scrabble.models.hgb.network.max_iter=0", "'max_iter'"),
    ],
)
def test_an_estimator_that_cannot_be_fitted_says_why(workspace, setting, message):
    workspace.configure(setting)
    assert message in workspace.boardlab("scrabble", "train", "--model", "hgb").error
