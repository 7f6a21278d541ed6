"""The whole study database to and from one file. The app may be serving meanwhile."""

import secrets
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.storage import copies, serving, settings
from boardlab.core.web.storage.database import (
    DamagedDatabase,
    Database,
    EmptyDatabase,
    connect,
    create_file,
    default_path,
    explained,
    fold_log,
    inspected,
)


class Counts(NamedTuple):
    """What a database holds, by which a person can tell that it is the right one."""

    members: int
    attempts: int
    votes: int
    problems: int
    scrabble_games: int
    drill_answers: int

    def __str__(self) -> str:
        named = self._asdict().items()
        return ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in named)


def counts(path: Path) -> Counts:
    """A database of an older schema lacks some of the tables."""
    with inspected(path) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}

        def count(table: str, condition: str = "true") -> int:
            query = f"SELECT count(*) FROM {table} WHERE {condition}"
            return connection.execute(query).fetchone()[0] if table in tables else 0

        others = ("attempts", "votes", "imports", "scrabble_games", "scrabble_answers")
        return Counts(count("users", "password NOT NULL"), *map(count, others))


def back_up(db: Path, target: Path) -> None:
    """Only an earlier backup is replaced, and only by a copy of a sound database."""
    with inspected(db) as source:
        if target.exists():
            _require_replaceable(target, db)
        copies.write(source, target)


def _require_replaceable(target: Path, db: Path) -> None:
    is_live = any(path.exists() and target.samefile(path) for path in (db, default_path()))
    if is_live or serving.running_app(target):
        raise BoardlabError(f"{target} is a study database in use, so it was not replaced")
    try:
        with suppress(EmptyDatabase), inspected(target):
            pass
    except BoardlabError:
        raise BoardlabError(f"{target} exists and is no backup, so it was not replaced") from None


def restore(backup: Path, db: Path) -> Path | None:
    """Make the database what the backup holds. The result is where its old contents are kept."""
    with inspected(backup) as source:
        if db.exists() and db.samefile(backup):
            raise BoardlabError(f"{backup} is the study database itself")
        create_file(db)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=db.parent) as folder:
            staged = Path(folder, "restored")
            copies.write(source, staged)
            kept = _keep(db)
            _prepare(staged, _join_code(db))
            _overwrite(db, staged)
    return kept


def _keep(db: Path) -> Path | None:
    try:
        with inspected(db) as connection:
            kept = copies.name_beside(db, "before-restore")
            copies.write(connection, kept)
    except EmptyDatabase:
        return None
    except DamagedDatabase:
        with serving.exclusive(db):
            kept = copies.set_aside(db, "damaged")
            create_file(db)
    return kept


def _join_code(db: Path) -> str | None:
    with explained(db), closing(connect(db)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'settings'").fetchall():
            return None
        query = "SELECT max(value) FROM settings WHERE name = ?"
        return connection.execute(query, [settings.JOIN_CODE]).fetchone()[0]


def _prepare(staged: Path, join_code: str | None) -> None:
    """Migrate the copy for a running app. A join code that was withdrawn must not come back."""
    with closing(Database(staged)) as database:
        settings.put(database, settings.RESTORATION, secrets.token_hex(8))
        if join_code:
            settings.put(database, settings.JOIN_CODE, join_code)


def _overwrite(db: Path, staged: Path) -> None:
    """SQLite does this in one transaction, so others see all of the old or all of the new."""
    with explained(db), closing(connect(staged)) as source, closing(connect(db)) as target:
        source.backup(target)
        fold_log(target)
