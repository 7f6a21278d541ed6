"""The commands for the study database as a whole, and what the others need to open it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardlab.cli.shared import PATH, workspace_option
from boardlab.core.base.console import note, printable, table
from boardlab.core.base.errors import BoardlabError

if TYPE_CHECKING:
    from boardlab.go.study.storage.database import Database


def _database_path(_: click.Context, __: click.Parameter, given: Path | None) -> Path:
    from boardlab.go.study.storage.database import default_path

    return given or default_path()


db_option = click.option(
    "--db",
    type=PATH,
    metavar="FILE",
    callback=_database_path,
    help="Default: BOARDLAB_STUDY_DB, or study.sqlite3 in your data folder.",
)


@contextmanager
def opened(db: Path) -> Iterator["Database"]:
    from boardlab.go.study.storage.database import Database, explained

    with explained(db), closing(Database(db)) as database:
        if database.before_migration:
            note(f"The database was upgraded. The old one is {database.before_migration}.")
        yield database


@contextmanager
def existing(db: Path) -> Iterator["Database"]:
    if not db.exists():
        raise BoardlabError(f"there is no study database at {db}")
    with opened(db) as database:
        yield database


def indexed(workspace: Path) -> list[dict[str, Any]]:
    """The problems that the app may serve beside the database's, whichever model it is given."""
    from boardlab.go.similarity.library import Library

    packaged = Library(workspace, "packaged")
    return packaged.index.problems + packaged.passed_over


@click.command()
@click.argument("file", type=PATH)
@db_option
@workspace_option(expose_value=False, hidden=True)
def backup(file: Path, db: Path) -> None:
    """Copy the study app's whole database to FILE. The app may be running."""
    from boardlab.go.study.storage import backups

    backups.back_up(db, file)
    click.echo(printable(f"{file} is a backup of {db} ({backups.counts(file)})"))


@click.command()
@click.argument("file", type=PATH)
@db_option
@workspace_option(expose_value=False, hidden=True)
def restore(file: Path, db: Path) -> None:
    """Put the backup FILE in the place of the study app's database. The app may be running."""
    from boardlab.go.study.storage import backups

    kept = backups.restore(file, db)
    click.echo(printable(f"{db} is restored from {file} ({backups.counts(db)})"))
    if kept:
        note(f"what it held before is kept as {kept}")


@click.command()
@db_option
@workspace_option(expose_value=False, hidden=True)
def repair(db: Path) -> None:
    """Save what can still be read of a damaged study database."""
    from boardlab.go.study.storage import backups, repair
    from boardlab.go.study.storage.database import DamagedDatabase

    try:
        click.echo(printable(f"{db} is sound, and was left as it is ({backups.counts(db)})"))
    except DamagedDatabase:
        saved, kept = repair.repair(db)
        rows = [(each.table, each.rows, "" if each.is_whole else "some are lost") for each in saved]
        click.echo(table(("table", "rows saved", ""), rows))
        note(f"the damaged file is kept as {kept}")
