"""`boardlab backup` and `boardlab restore`."""

from pathlib import Path

import click

from boardlab.core.base.console import note, printable
from boardlab.core.commands.app import db_option
from boardlab.core.commands.options import PATH, workspace_option


@click.command()
@click.argument("file", type=PATH)
@db_option
@workspace_option(expose_value=False, hidden=True)
def backup(file: Path, db: Path) -> None:
    """Copy the study app's whole database to FILE. The app may be running."""
    from boardlab.core.web.storage import backups

    backups.back_up(db, file)
    click.echo(printable(f"{file} is a backup of {db} ({backups.counts(file)})"))


@click.command()
@click.argument("file", type=PATH)
@db_option
@workspace_option(expose_value=False, hidden=True)
def restore(file: Path, db: Path) -> None:
    """Put the backup FILE in the place of the study app's database. The app may be running."""
    from boardlab.core.web.storage import backups

    kept = backups.restore(file, db)
    click.echo(printable(f"{db} is restored from {file} ({backups.counts(db)})"))
    if kept:
        note(f"what it held before is kept as {kept}")
