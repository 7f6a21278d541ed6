"""The study database: its place, its schema and its migrations."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from boardlab.core.base.errors import BoardlabError

APPLICATION_ID = 0x626C6162
LOCAL_USER = 1
"""Whoever studies alone on loopback. This user has no password, so nobody can log in as them."""

MIGRATIONS: list[str] = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE users (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        password TEXT, rank INTEGER
    );
    INSERT INTO users (id, name) VALUES ({LOCAL_USER}, '');
    CREATE TABLE sessions (
        digest TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users, expires REAL NOT NULL
    );
    CREATE TABLE attempts (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, problem TEXT NOT NULL,
        solved INTEGER NOT NULL, rank INTEGER, at REAL NOT NULL, PRIMARY KEY (user, key)
    );
    CREATE TABLE votes (
        user INTEGER NOT NULL REFERENCES users, first TEXT NOT NULL, second TEXT NOT NULL,
        vote INTEGER NOT NULL CHECK (vote IN (-1, 1)), PRIMARY KEY (user, first, second)
    );
    CREATE TABLE imports (
        number INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES users,
        problem TEXT NOT NULL, details TEXT NOT NULL, model TEXT NOT NULL, blocks BLOB NOT NULL
    );
    CREATE UNIQUE INDEX one_import_each ON imports (problem, ifnull(owner, 0));
    """,
]
"""Script N takes the schema from version N to N + 1. Add to the list; never edit a released one."""


def default_path() -> Path:
    return Path(os.environ.get("BOARDLAB_STUDY_DB") or user_data_path("boardlab") / "study.sqlite3")


class Database:
    """For any thread. A write is on disk when its call returns, and reads do not wait for it."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        self._lock, self._read_lock = threading.RLock(), threading.Lock()
        try:
            self._connection, self._reader = (
                sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
                for _ in range(2)
            )
            self._reader.row_factory = sqlite3.Row
            self._migrate(path)
        except sqlite3.DatabaseError as error:
            raise BoardlabError(f"{path} cannot be opened as a study database: {error}") from None

    def _migrate(self, path: Path) -> None:
        version, application = (
            self.rows(f"PRAGMA {p}")[0][0] for p in ("user_version", "application_id")
        )
        if application != APPLICATION_ID and self.rows("SELECT 1 FROM sqlite_master"):
            raise BoardlabError(f"{path} is some other program's database")
        if version > len(MIGRATIONS):
            raise BoardlabError(
                f"{path} has schema version {version}, and this boardlab knows up to "
                f"{len(MIGRATIONS)}. Upgrade boardlab; the file was left as it is."
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}").fetchall()
        for done, script in enumerate(MIGRATIONS[version:], version + 1):
            try:
                self._connection.executescript(
                    f"BEGIN; {script}; PRAGMA user_version = {done}; COMMIT"
                )
            except sqlite3.Error:
                self._connection.rollback()
                raise

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._read_lock:
            return self._reader.execute(query, values).fetchall()

    def write(self, query: str, rows: Sequence[Sequence[Any]]) -> int:
        """Run `query` for each row, all or none; the result is how many rows changed."""
        with self.transaction():
            return self._connection.executemany(query, rows).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def close(self) -> None:
        self._reader.close()
        self._connection.close()
