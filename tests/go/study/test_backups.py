"""The database's one file is always whole, and backups go out and come back under a running app."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from boardlab.core.web.storage.database import Database
from boardlab.core.web.storage.schema import MIGRATIONS
from tests.go.study.samples import member, numbered
from tests.paths import ROOT
from tests.study_server import upload
from tests.workspaces import boardlab, ok


def miss(call, key):
    problem = call("GET", "next?mode=random").json()["id"]
    assert call("POST", "attempts", json={"key": key, "problem": problem, "solved": False}).ok


def column(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(query)]


def keys(path):
    return column(path, "SELECT key FROM attempts ORDER BY key")


def of_schema_2(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((ROOT / "tests/released/2/study.sql").read_text())
    return path


@pytest.fixture
def db(tmp_path):
    with closing(Database(path := tmp_path / "study.db")) as database:
        rows = [[f"key-{number:04}"] for number in range(1000)]
        database.write("INSERT INTO attempts VALUES (1, ?, 'a', 0, 15, 0, 0)", rows)
    return path


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "SIGINT", "SIGKILL"])
def test_however_the_app_ends_its_one_file_is_whole_and_a_copy_put_back_stays(start, tmp_path, how):
    server = start()
    call = server.client()
    miss(call, "a")
    shutil.copyfile(server.db, tmp_path / "earlier")
    upload(call, {"a.sgf": numbered(1)})
    miss(call, "b")
    server.kill(getattr(signal, how))
    if how != "SIGKILL":
        assert server.process.returncode == 0
        assert not list(tmp_path.glob("study.db-*"))
    shutil.copyfile(server.db, tmp_path / "later")
    shutil.copyfile(tmp_path / "earlier", server.db)
    assert (keys(tmp_path / "later"), keys(server.db)) == (["a", "b"], ["a"])


def test_a_running_club_is_backed_up_and_restored(start, tmp_path):
    server = start("--club")
    ann, backup = member(server, "ann"), tmp_path / "copies/backup"
    upload(ann, {"First/1.sgf": numbered(1)})
    miss(ann, "a")
    before = [ann("GET", route).json() for route in ("me", "books", "history")]
    assert "members: 1, attempts: 1" in ok(boardlab("backup", backup, "--db", server.db))
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    upload(ann, {"Second/1.sgf": numbered(2)})
    miss(ann, "b")
    bob = member(server, "bob")
    code = boardlab("go", "join-code", "--new", "--db", server.db).out

    assert "study.db.before-restore" in ok(boardlab("restore", backup, "--db", server.db))
    assert [ann("GET", route).json() for route in ("me", "books", "history")] == before
    assert bob("GET", "me").status_code == 401
    assert keys(tmp_path / "study.db.before-restore") == ["a", "b"]
    assert boardlab("go", "join-code", "--db", server.db).out == code
    upload(ann, {"Third/3.sgf": numbered(3)})  # Its row has the number that Second's had.
    third = ann("GET", "next?mode=book&book=Third").json()["id"]
    assert ann("GET", f"problems/{third}").json()["name"] == "3.sgf"


def test_a_backup_replaces_only_an_earlier_one_and_only_with_a_sound_database(
    db, tmp_path, monkeypatch
):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "is no backup" in boardlab("backup", notes, "--db", db).error
    assert "is no backup" in boardlab("backup", tmp_path, "--db", db).error
    assert "in use" in boardlab("backup", db, "--db", db).error
    assert "no study database" in boardlab("backup", notes, "--db", tmp_path / "none").error
    for _ in range(2):
        ok(boardlab("backup", tmp_path / "backup", "--db", db))
    monkeypatch.setenv("BOARDLAB_STUDY_DB", str(db))
    assert "in use" in boardlab("backup", db, "--db", tmp_path / "backup").error
    db.write_bytes(db.read_bytes()[:-20_000])
    assert "is damaged" in boardlab("backup", tmp_path / "backup").error
    assert (notes.read_text(), len(keys(tmp_path / "backup"))) == ("mine", 1000)


def test_what_is_no_sound_backup_is_not_restored(db, tmp_path):
    whole = db.read_bytes()
    faults = {"not a study database": b"(;B[aa])" * 99, "is damaged": whole[:-20_000]}
    for fault, data in (faults | {"holds nothing": b""}).items():
        (tmp_path / "backup").write_bytes(data)
        assert fault in boardlab("restore", tmp_path / "backup", "--db", db).error
    assert "itself" in boardlab("restore", db, "--db", db).error
    assert db.read_bytes() == whole


def test_a_backup_of_an_older_schema_replaces_a_damaged_database_or_none(db, tmp_path):
    backup = of_schema_2(tmp_path / "backup")
    unchanged = backup.read_bytes()
    db.write_bytes(damaged := db.read_bytes()[:-20_000])
    for target in (db, tmp_path / "new/study.db"):
        ok(boardlab("restore", backup, "--db", target))
        assert keys(target) == keys(backup)
        assert column(target, "PRAGMA user_version") == [len(MIGRATIONS)]
    assert (tmp_path / "study.db.damaged").read_bytes() == damaged
    assert backup.read_bytes() == unchanged


def test_a_migration_takes_a_backup_first_and_queues_a_game_whose_worker_was_killed(tmp_path):
    db = of_schema_2(tmp_path / "study.db")
    with closing(sqlite3.connect(db)) as connection:
        with connection:
            connection.execute("UPDATE games SET error = 'The work stopped: BrokenProcessPool()'")
        dump = list(connection.iterdump())
    ok(boardlab("go", "repair", "--db", db))
    assert column(db, "PRAGMA user_version") == [2]
    assert "study.db.schema-2" in ok(boardlab("go", "books", "--db", db))
    with closing(sqlite3.connect(tmp_path / "study.db.schema-2")) as connection:
        assert list(connection.iterdump()) == dump
    assert column(db, "SELECT state || error FROM games") == ["waiting"]
