"""A damaged study database is named, and what is left of it can be saved."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from boardlab.core.web.storage import serving
from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.core.web.storage.schema import MIGRATIONS
from tests.workspaces import boardlab, ok

ATTEMPTS = 2000


@pytest.fixture
def db(tmp_path):
    with closing(Database(path := tmp_path / "my study.db")) as database:
        rows = [(LOCAL_USER, f"key-{n}", f"{n:012}", n % 2, 15, n, 0) for n in range(ATTEMPTS)]
        database.write("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    return path


@pytest.mark.parametrize(
    ("damage", "fewest"),
    [
        (lambda data: data[:-20_000], ATTEMPTS // 2),
        (lambda data: data[:-40_960] + bytes(20_480) + data[-20_480:], ATTEMPTS // 2),
        (lambda data: data[:5000], 0),
    ],
    ids=["cut", "zeroed", "nearly all lost"],
)
def test_the_repair_that_the_error_names_works(db, damage, fewest):
    db.write_bytes(damaged := damage(db.read_bytes()))
    assert f"boardlab go repair --db '{db}'" in boardlab("go", "books", "--db", db).error
    assert "some are lost" in ok(boardlab("go", "repair", "--db", db))
    assert db.with_name("my study.db.damaged").read_bytes() == damaged
    assert boardlab("go", "books", "--db", db, "--json").json == []
    with closing(Database(db)) as database:
        assert fewest <= len(database.rows("SELECT * FROM attempts")) < ATTEMPTS


def test_a_sound_database_and_another_file_are_left_alone(db, tmp_path):
    before = db.read_bytes()
    assert "is sound" in ok(boardlab("go", "repair", "--db", db)) and db.read_bytes() == before
    (other := tmp_path / "a.sgf").write_text("(;B[aa])" * 50)
    assert "Move it away" in boardlab("go", "repair", "--db", other).error
    assert other.read_text() == "(;B[aa])" * 50


def test_a_copy_that_lacks_its_log_is_not_called_sound_or_taken_for_a_new_database(tmp_path):
    """An earlier release left everything in the log when it was stopped."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {MIGRATIONS[0]}")
        shutil.copyfile(tmp_path / "old.db", copy := tmp_path / "copy.db")
    for command in ("repair", "books"):
        assert "copy.db-wal" in boardlab("go", command, "--db", copy).error
    assert "holds nothing" in boardlab("restore", copy, "--db", tmp_path / "new.db").error


def test_a_database_is_not_repaired_under_a_running_app(db):
    db.write_bytes(damaged := db.read_bytes()[:-20_000])
    with serving.exclusive(db):
        assert "Stop it first" in boardlab("go", "repair", "--db", db).error
    assert db.read_bytes() == damaged


def test_a_home_that_cannot_be_written_names_the_flag(built, tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    (tmp_path / "a.sgf").write_text("(;AB[aa]AW[bb])")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home/share"))
    assert "--db" in built.boardlab("go", "import", tmp_path / "a.sgf").error
