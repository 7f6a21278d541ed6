"""Saves what can still be read of a damaged study database."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.web.storage import copies, serving
from boardlab.core.web.storage.schema import APPLICATION_ID, MIGRATIONS

_TRANSIENT = {"jobs", "job_bodies", "job_problems", "sessions"}


class Saved(NamedTuple):
    table: str
    rows: int
    is_whole: bool


def repair(path: Path) -> tuple[list[Saved], Path]:
    """Put a sound database in the place of a damaged one, and say where that one is kept."""
    with (
        serving.exclusive(path),
        atomic(path) as scratch,
        tempfile.TemporaryDirectory(dir=path.parent) as folder,
    ):
        copy = Path(folder, "damaged")
        for suffix in ("", *copies.LOG_SUFFIXES):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        scratch.touch(mode=0o600)
        with closing(sqlite3.connect(copy)) as old, closing(sqlite3.connect(scratch)) as new:
            saved = _copy(old, new, _version(old, path))
        kept = copies.set_aside(path, "damaged")
    return saved, kept


def _version(old: sqlite3.Connection, path: Path) -> int:
    with suppress(sqlite3.DatabaseError):
        old.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is too short.
        version, application = (
            old.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("user_version", "application_id")
        )
        if application == APPLICATION_ID and 0 < version <= len(MIGRATIONS):
            return version
    raise BoardlabError(f"nothing can be read from {path}. Move it away to start afresh.")


def _copy(old: sqlite3.Connection, new: sqlite3.Connection, version: int) -> list[Saved]:
    new.executescript(f"{';'.join(MIGRATIONS[:version])}; PRAGMA user_version = {version}")
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    saved = []
    with new:
        for table in [name for (name,) in new.execute(query) if name not in _TRANSIENT]:
            rows, is_whole = _readable(old, table)
            count = 0
            for row in rows:
                with suppress(sqlite3.DatabaseError):
                    new.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
                    count += 1
            saved.append(Saved(table, count, is_whole and count == len(rows)))
        _keep_lost_members(new)
    return saved


def _keep_lost_members(database: sqlite3.Connection) -> None:
    """A lost member keeps their number, or the next to join would inherit their history."""
    references = database.execute(
        'SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name) '
        "WHERE type = 'table' AND \"table\" = 'users'"
    )
    for table, column in references.fetchall():
        database.execute(
            f"INSERT OR IGNORE INTO users (id, name) SELECT DISTINCT {column}, "
            f"'member-' || {column} FROM {table} WHERE {column} NOT NULL"
        )


def _readable(database: sqlite3.Connection, table: str) -> tuple[list[list[Any]], bool]:
    """Return the rows up to the damage, from either end, and whether there was none."""
    found: dict[int, list[Any]] = {}
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError):
            for number, *row in database.execute(
                f"SELECT rowid, * FROM {table} ORDER BY 1 {order}"
            ):
                found[number] = row
            return list(found.values()), True
    return list(found.values()), False
