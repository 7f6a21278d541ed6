"""Whole copies of a SQLite database, and names for those that are kept beside it."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic

LOG_SUFFIXES = ("-wal", "-shm")
"""What SQLite adds to a database's name for its write-ahead log and that log's index."""


def write(source: sqlite3.Connection, target: Path) -> None:
    """Copy the database as it is at one moment, while others may write to it, into one file."""
    with atomic(target) as scratch:
        scratch.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(scratch)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            raise BoardlabError(f"{target} was not written: {error}") from None
        for suffix in LOG_SUFFIXES:  # An earlier file's log would be replayed over this one.
            Path(f"{target}{suffix}").unlink(missing_ok=True)


def name_beside(path: Path, label: str) -> Path:
    """Return a free name such as `study.sqlite3.damaged`, or else `study.sqlite3.damaged.2`."""
    candidate = path.with_name(f"{path.name}.{label}")
    numbers = count(2)
    while candidate.exists():
        candidate = path.with_name(f"{path.name}.{label}.{next(numbers)}")
    return candidate


def set_aside(path: Path, label: str) -> Path:
    """Rename a database that nobody has open, with its log. The result is its new name."""
    kept = name_beside(path, label)
    for suffix in ("", *LOG_SUFFIXES):
        if (file := Path(f"{path}{suffix}")).exists():
            file.replace(f"{kept}{suffix}")
    return kept
