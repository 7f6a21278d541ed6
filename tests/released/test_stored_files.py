"""What a release stored must open in every later one, and give the same answers."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from boardlab import api
from boardlab.core.base.stage import load_params
from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.go.formats import record_files
from boardlab.go.reader.reader import Reader
from boardlab.go.study.storage import history_file
from boardlab.go.study.storage.history import History
from tests.paths import ROOT
from tests.released.answers import answers_of_go, assert_answers_as_recorded
from tests.workspaces import Workspace, ok

HERE = Path(__file__).parent


def test_go_and_scrabble_models_of_format_1_give_the_same_answers(trained):
    assert_answers_as_recorded(trained, HERE / "1/answers.json")


def test_a_released_conf_is_told_of_the_upgrade_steps(initialised):
    before = (initialised / "params.yaml").read_bytes()
    error = initialised.boardlab("configure").error
    assert "scrabble.rack_only is not a setting" in error and "CHANGELOG.md" in error
    assert (initialised / "params.yaml").read_bytes() == before


@pytest.mark.slow
def test_a_released_workspace_runs_after_the_upgrade_steps_with_its_local_override(initialised):
    shutil.rmtree(initialised / "src")
    for folder in ("src", "conf/data", "conf/plots", "conf/scrabble", "conf/go"):
        shutil.copytree(ROOT / folder, initialised / folder, dirs_exist_ok=True)
    for name in ("dvc.yaml", ".dvcignore", "conf/config.yaml"):
        shutil.copyfile(ROOT / name, initialised / name)
    initialised.configure()
    assert load_params(initialised.path)["tictactoe"]["models"]["best"]["trials"]["folds"] == 2
    ok(initialised.shell("boardlab", "run", "tictactoe"))
    metrics = initialised.metrics("tictactoe")
    assert (metrics["reference"]["accuracy"], metrics["best"]["accuracy"]) == (0.859375, 1)
    assert initialised.boardlab("tictactoe", "judge", "xxxoobbbb", "--json").json[0]["x_wins"]
    ok(initialised.boardlab("tictactoe", "submit"))
    ok(initialised.boardlab("report"))


def test_a_model_of_format_1_opens():
    judgement = api.TicTacToe(HERE / "1", model="reference").judge("xxxoobbbb")
    assert judgement.x_wins and 0.5 < judgement.probability < 1


def test_a_study_database_and_an_export_of_format_1_open_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE / "1/study.sql").read_text())
    with (
        closing(Database(tmp_path / "old.db")) as old,
        closing(Database(tmp_path / "new.db")) as new,
    ):
        added = history_file.merge(History(new), LOCAL_USER, (HERE / "1/history.json").read_bytes())
        assert added == {"attempts": 2, "votes": 1}
        assert history_file.export(History(old), LOCAL_USER) == history_file.export(
            History(new), LOCAL_USER
        )
        assert History(old).student(LOCAL_USER).results == {"a" * 12: True, "b" * 12: False}


@pytest.mark.parametrize("version", ["2", "3", "4"])
def test_models_and_an_index_give_the_same_answers_with_no_workspace(tmp_path, version):
    """To save room, those of format 3 and 4 have shortened word lists and rounded leave values."""
    shutil.unpack_archive(HERE / version / "trained.tar.xz", tmp_path)
    assert_answers_as_recorded(Workspace(tmp_path), HERE / version / "answers.json")
    assert api.TicTacToe(tmp_path, model="best").judge("xxxoobbbb").probability > 0.9


def test_a_reader_and_an_index_of_format_5_give_the_same_answers(tmp_path):
    """That format changed nothing in the other games' models."""
    shutil.unpack_archive(HERE / "5/trained.tar.xz", tmp_path)
    assert_answers_as_recorded(Workspace(tmp_path), HERE / "5/answers.json", answers_of_go)


def test_a_reader_of_format_2_sees_the_same_and_is_as_sure(tmp_path):
    """Its policy is nearly flat, so the move that it guesses is the search's and not the file's."""
    shutil.unpack_archive(HERE / "2/reader.tar.xz", tmp_path)
    then = json.loads((tmp_path / "answer.json").read_text())
    (now,) = api.Go(tmp_path, model="reader").solve(tmp_path / "open.sgf", visits=8)
    assert now.chance == pytest.approx(then["chance"], abs=1e-2)
    (entry,) = record_files.read_path(tmp_path / "open.sgf")
    fight = Reader.find(tmp_path, "reader").fight(entry.record)
    seen = fight.evaluate(fight.view)
    assert fight.first_guess() == (0, 0)
    assert (seen.policy.max(), seen.wins) == pytest.approx((0.02499, 0.74836), rel=1e-3)
