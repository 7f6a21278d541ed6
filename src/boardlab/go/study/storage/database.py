"""The study database: its place, its schema and its migrations."""

import os
import shlex
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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
    """
    ALTER TABLE attempts ADD weakness REAL NOT NULL DEFAULT 0;
    ALTER TABLE imports ADD book TEXT NOT NULL DEFAULT '';
    UPDATE imports
        SET book = json_extract(details, '$.title'), details = json_remove(details, '$.title');
    DROP INDEX one_import_each;
    CREATE UNIQUE INDEX once_in_a_book ON imports (problem, ifnull(owner, 0), book);
    CREATE INDEX imports_by_book ON imports (book, owner);
    CREATE TABLE revisions (owner INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
    CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        request TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'reading',
        done INTEGER NOT NULL DEFAULT 0, total INTEGER NOT NULL DEFAULT 0,
        summary TEXT NOT NULL DEFAULT '{}', error TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE job_bodies (
        job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, body BLOB NOT NULL
    );
    CREATE TABLE job_problems (
        job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, number INTEGER NOT NULL,
        book TEXT NOT NULL, source TEXT NOT NULL, problem TEXT NOT NULL, details TEXT NOT NULL,
        model TEXT NOT NULL, blocks BLOB NOT NULL, PRIMARY KEY (job, number)
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        digest TEXT NOT NULL, name TEXT NOT NULL, black TEXT NOT NULL, white TEXT NOT NULL,
        result TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'offered', colour TEXT,
        error TEXT NOT NULL DEFAULT '', record TEXT NOT NULL, UNIQUE (owner, digest)
    );
    CREATE INDEX games_by_state ON games (state, owner);
    """,
    """
    CREATE TABLE first_tries (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, key TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
    CREATE TABLE missed_problems (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, details TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
    -- A move that was missed in a game becomes a wrong line of its problem, where it is none yet.
    UPDATE imports SET details = json_set(details, '$.tree', '' || json_insert(
        json_extract(details, '$.tree'), '$[#]', json_array(
            -1, json_extract(details, '$.to_play'), json_extract(details, '$.origin.played'),
            json('false'), 'This was played in the game.'
        )
    ))
    WHERE json_extract(details, '$.origin.played') != '' AND NOT EXISTS (
        SELECT 1 FROM json_each(json_extract(details, '$.tree'))
        WHERE json_extract(value, '$[0]') = -1
            AND json_extract(value, '$[2]') = json_extract(details, '$.origin.played')
    );
    """,
]
"""Script N takes the schema from version N to N + 1. Add to the list; never edit a released one."""


def default_path() -> Path:
    return Path(os.environ.get("BOARDLAB_STUDY_DB") or user_data_path("boardlab") / "study.sqlite3")


def among(owners: Sequence[int]) -> str:
    """SQL that is true of these owners' rows. What everyone shares has a null owner, here 0."""
    return f"ifnull(owner, 0) IN ({', '.join(f'{owner:d}' for owner in owners)})"


class DamagedDatabase(BoardlabError):
    def __str__(self) -> str:
        path = str(self.args[0])
        return (
            f"the study database {path} is damaged. Restore a backup, or save what can still be "
            f"read: boardlab go repair --db {shlex.quote(path)}"
        )


class Database:
    """For any thread. A write is on disk when its call returns, and reads do not wait for it."""

    def __init__(self, path: Path) -> None:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():  # Closing a file drops this process's SQLite locks on it.
                path.touch(mode=0o600)
        if not all(os.access(each, os.W_OK) for each in (path, path.parent)):
            raise BoardlabError(
                f"the study database {path} cannot be written. "
                "Give one that can with --db, or in BOARDLAB_STUDY_DB."
            )
        self.path = path
        self._lock, self._read_lock = threading.RLock(), threading.Lock()
        self._writer: int | None = None
        """The thread that is in a transaction."""
        try:
            self._connection, self._reader = (
                sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
                for _ in range(2)
            )
            self._connection.row_factory = self._reader.row_factory = sqlite3.Row
            self._migrate(path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise DamagedDatabase(path) from None
            raise BoardlabError(
                f"{path} cannot be opened as a study database: {error}. "
                "Move it away to start afresh, or give another with --db."
            ) from None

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
        if self.rows("PRAGMA quick_check(1)")[0][0] != "ok":
            raise DamagedDatabase(path)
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
        """Within a transaction, its own changes are seen."""
        if self._writer == threading.get_ident():
            return self._connection.execute(query, values).fetchall()
        with self._read_lock:
            return self._reader.execute(query, values).fetchall()

    def write(self, query: str, rows: Sequence[Sequence[Any]]) -> int:
        """Run `query` for each row, all or none; the result is how many rows changed."""
        with self.transaction():
            return self._connection.executemany(query, rows).rowcount

    def insert(self, query: str, *values: Any) -> int:
        """The new row's id."""
        with self.transaction():
            return self._connection.execute(query, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            self._writer = threading.get_ident()
            try:
                with self._connection:
                    yield
            finally:
                self._writer = None

    def close(self) -> None:
        self._reader.close()
        self._connection.close()
