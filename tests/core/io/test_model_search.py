"""The one rule for which model answers."""

import json
import shutil

import pytest

from boardlab import api
from boardlab.core.io import model_search
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.library import Library
from tests.workspaces import DEMO

PROBLEM = DEMO["go"] / "sample.sgf"


@pytest.fixture
def place(built, tmp_path):
    """Copies one of the demo's models, as if it had been trained on some profile."""

    def copy(model, to, profile="public"):
        about = shutil.copytree(built / f"models/{model}", tmp_path / to) / "network/training.json"
        about.write_text(json.dumps(json.loads(about.read_text()) | {"profile": profile}))
        return tmp_path / to

    return copy


@pytest.mark.parametrize("kind", [api.TicTacToe, api.Go, api.Scrabble])
def test_a_demo_model_answers_only_by_name(built, tmp_path, kind):
    assert "(packaged)" in kind(built.path).model == kind(tmp_path).model
    assert "demo data" in kind(built.path, model="best").model


def test_a_real_model_comes_before_the_packaged_one_unless_that_is_named(place, tmp_path):
    own = place("scrabble/best", "models/scrabble/best")
    place("scrabble/reference", "fetched")
    assert model_search.find("scrabble", tmp_path).path == own
    assert model_search.find("scrabble", tmp_path, "packaged").is_packaged
    (own / "calibration.json").unlink()  # as while it is trained again
    assert model_search.find("scrabble", tmp_path).name == "fetched"


def test_fetched_models_of_two_games_are_told_apart(place, tmp_path):
    reader, best = place("go/reader", "reader"), place("scrabble/best", "best")
    assert Library(tmp_path).embedder.folder.path == Reader.find(tmp_path).folder.path == reader
    assert model_search.find("scrabble", tmp_path).path == best
    assert model_search.find("tictactoe", tmp_path).is_packaged
    assert model_search.find("go", tmp_path, "best").is_packaged


def test_a_real_model_that_cannot_read_leaves_that_to_the_packaged_reader(place, tmp_path):
    best = place("go/best", "best")
    assert Library(tmp_path).embedder.folder.path == best
    assert Reader.find(tmp_path).folder.is_packaged


def test_the_demos_index_goes_with_the_demos_model_alone(built):
    assert Library(built.path).is_packaged and not Library(built.path, "best").is_packaged


def test_each_command_says_which_model_it_used(built):
    for command in (("go", "solve", PROBLEM), ("go", "similar", PROBLEM)):
        assert "Model: reader (packaged)" in built.by_default(*command).err
    assert "Model: best (packaged)" in built.by_default("tictactoe", "judge", "xxxoobbbb").err
