"""A model's card is in its folder, and is never about an earlier model."""

import hashlib
import json

import pytest

from tests.workspaces import edit, ok

CARD = "models/tictactoe/best/card.json"
HIDDEN = "tictactoe.models.best.network.hidden"


@pytest.mark.parametrize("game", ["tictactoe", "go", "scrabble"])
def test_a_card_has_the_metrics_and_the_digests_of_its_folder(built, game):
    folder = built / f"models/{game}/best"
    card = json.loads((folder / "card.json").read_text())
    assert card["metrics"] == built.metrics(game)["best"]
    assert {"calibration.json", "network/model.onnx"} <= card["sha256"].keys()
    for name, digest in card["sha256"].items():
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == digest


def test_a_card_names_the_data_the_config_and_the_versions(built):
    card = json.loads((built / "models/go/best/card.json").read_text())
    assert card["config"]["network"]["channels"] == 8 and "torch" in card["training"]["versions"]
    assert card["data"]["games"]["terms"] == "your own files" and card["data"]["games"]["sha256"]


@pytest.mark.slow
def test_an_experiment_on_one_game_renews_its_cards_or_leaves_none(workspace):
    ok(workspace.shell("dvc", "exp", "run", "tictactoe-submit", "-S", f"{HIDDEN}=2"))
    card = json.loads((workspace / CARD).read_text())
    assert card["metrics"] == workspace.metrics("tictactoe")["best"]
    assert card["config"]["network"]["hidden"] == 2
    assert not (workspace / "outputs/report.html").exists()
    ok(workspace.shell("dvc", "exp", "run", "tictactoe-predict"))  # The run cache has this model.
    assert not (workspace / CARD).exists()


@pytest.mark.slow
def test_a_run_of_one_game_renews_the_report(workspace):
    edit(workspace / "conf/tictactoe/models/reference.yaml", "start: [1, 2", "start: [9, 9")
    ok(workspace.shell("boardlab", "run", "tictactoe"))
    weights = workspace.metrics("tictactoe")["reference"]["weights"]
    assert weights != [7, 6, 8, 4, 7, 4, 6, 6, 7]
    drawn = "".join(f"<span>{weight}</span>" for weight in weights)
    assert drawn in (workspace / "outputs/report.html").read_text()


def test_a_stage_outside_dvc_reads_conf_and_removes_the_card_that_it_outdates(workspace):
    edit(workspace / "conf/tictactoe/models/reference.yaml", "start: [1, 2", "start: [9, 9")
    ok(workspace.boardlab("tictactoe", "train", "--model", "reference"))
    assert not (workspace / "models/tictactoe/reference/card.json").exists()
    assert (workspace / CARD).exists()
    refused = workspace.boardlab("tictactoe", "judge", "xxxoobbbb", "--model", "reference")
    assert "Finish the run" in refused.error
    ok(workspace.boardlab("report"))
    assert "reference has been trained again" in (workspace / "outputs/report.html").read_text()
