"""The study database: opening it, migrating it, and keeping its one file whole.

SQLite's write-ahead log lets requests read while another writes. The log is folded into the
database's file after every commit, so the file alone holds all that was acknowledged, however
the program ends, and no old log is left to be replayed over a copy that is put in its place.
"""

import os
import shlex
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.storage import copies
from boardlab.core.web.storage.schema import APPLICATION_ID, MIGRATIONS

LOCAL_USER = 1
"""Whoever studies alone on loopback. This user has no password, so nobody can log in as them."""
LOCK_WAIT_MS = 30_000
FOLD_WAIT_MS = 250


def default_path() -> Path:
    return Path(os.environ.get("BOARDLAB_STUDY_DB") or user_data_path("boardlab") / "study.sqlite3")


def among(owners: Sequence[int]) -> str:
    """Return SQL that is true of these owners' rows.

    What everyone shares has a null owner, here 0.
    """
    return f"ifnull(owner, 0) IN ({', '.join(f'{owner:d}' for owner in owners)})"


class DamagedDatabase(BoardlabError):
    def __str__(self) -> str:
        path = str(self.args[0])
        return (
            f"the study database {path} is damaged. Put a backup in its place with `boardlab "
            f"restore`, or save what can still be read: boardlab go repair --db {shlex.quote(path)}"
        )


class EmptyDatabase(BoardlabError):
    def __str__(self) -> str:
        path = Path(self.args[0])
        return (
            f"{path} holds nothing. If it is a copy, the history is in the -wal file that lay "
            f"beside the original: put that beside this one, as {path.name}-wal. "
            "Otherwise restore a backup, or move the file away to start afresh."
        )


def create_file(path: Path) -> None:
    """Make sure that `path` exists and can be written. A new file is its owner's alone."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():  # Closing a file drops this process's SQLite locks on it.
            path.touch(mode=0o600)
    if not all(os.access(each, os.W_OK) for each in (path, path.parent)):
        raise BoardlabError(
            f"the study database {path} cannot be written. "
            "Give one that can with --db, or in BOARDLAB_STUDY_DB."
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into messages that name the file."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_CORRUPT"):
            raise DamagedDatabase(path) from None
        if name == "SQLITE_NOTADB":
            raise BoardlabError(
                f"{path} is not a study database. Move it away, or name another file."
            ) from None
        raise BoardlabError(f"the study database {path} cannot be used: {error}") from None


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, LOCK_WAIT_MS / 1000, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def inspected(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect to a sound study database of any known schema, without migrating it."""
    if not path.is_file():
        raise BoardlabError(f"there is no study database at {path}")
    with explained(path), closing(connect(path)) as connection:
        if _checked_version(connection, path) == 0:
            raise EmptyDatabase(path)
        yield connection


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """Return the schema's version, or 0 for a file with no tables. Any other file is refused."""
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return 0
    if _pragma(connection, "application_id") != APPLICATION_ID:
        raise BoardlabError(f"{path} is some other program's database")
    version = _pragma(connection, "user_version")
    if version > len(MIGRATIONS):
        raise BoardlabError(
            f"{path} has schema version {version}, and this boardlab knows up to "
            f"{len(MIGRATIONS)}. Upgrade boardlab; the file was left as it is."
        )
    if _pragma(connection, "quick_check(1)") != "ok":
        raise DamagedDatabase(path)
    return version


def _pragma(connection: sqlite3.Connection, pragma: str) -> Any:
    return connection.execute(f"PRAGMA {pragma}").fetchall()[0][0]


def fold_log(connection: sqlite3.Connection) -> None:
    """Move the write-ahead log into the database's file, and empty it.

    A long read, such as a backup's, or a full disk may prevent that. What was committed is then
    safe in the log, and the next commit or the last connection to close folds it.
    """
    connection.execute(f"PRAGMA busy_timeout = {FOLD_WAIT_MS}")
    with suppress(sqlite3.OperationalError):
        _pragma(connection, "wal_checkpoint(TRUNCATE)")
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")


class Database:
    """An open database, which any thread may use.

    A write is on disk when its call returns, and reads do not wait for it.
    """

    def __init__(self, path: Path) -> None:
        create_file(path)
        self.path = path
        self.before_migration: Path | None = None
        """The backup that was taken, if opening the database migrated it."""
        self._lock = threading.RLock()
        self._read_lock = threading.Lock()
        self._writer: int | None = None
        """The thread that is in a transaction."""
        with explained(path), ExitStack() as on_failure:
            self._connection = on_failure.enter_context(closing(connect(path)))
            self._prepare()
            self._reader = connect(path)
            on_failure.pop_all()

    def _prepare(self) -> None:
        version = _checked_version(self._connection, self.path)
        # The log is turned on only once there are tables, so this file has lost its own.
        if version == 0 and _pragma(self._connection, "journal_mode") == "wal":
            raise EmptyDatabase(self.path)
        self._connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        if version < len(MIGRATIONS):
            self._migrate(version)
        _pragma(self._connection, "journal_mode = WAL")
        fold_log(self._connection)

    def _migrate(self, version: int) -> None:
        """Bring the schema up to date in one transaction, after a backup."""
        if version > 0:
            self.before_migration = copies.name_beside(self.path, f"schema-{version}")
            copies.write(self._connection, self.before_migration)
        scripts = ";".join(MIGRATIONS[version:])
        self._connection.executescript(
            f"BEGIN IMMEDIATE; {scripts}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"
        )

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
        """Insert one row, and return its id."""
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
                fold_log(self._connection)

    def close(self) -> None:
        with self._lock, self._read_lock:
            self._reader.close()
            self._connection.close()
