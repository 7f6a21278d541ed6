"""The commands of `boardlab go` for a club's organiser."""

import re
from pathlib import Path

import click

from boardlab.core.base.console import note, printable, table
from boardlab.core.commands import outputs
from boardlab.core.commands.app import db_option, existing
from boardlab.core.commands.options import PATH, workspace_option
from boardlab.go.commands.study import indexed

VOTES = outputs.Kind(
    "no votes file of boardlab's",
    lambda _, head: re.match(rb'\s*(\Z|\{"(problem|first)": "[0-9a-f]{12}")', head),
)


@click.command("join-code")
@click.option("--new", is_flag=True, help="Withdraw the code, and make another.")
@db_option
@workspace_option(expose_value=False, hidden=True)
def show_join_code(new: bool, db: Path) -> None:
    """Print the code that a club's new members need. Those who have joined need none."""
    from boardlab.core.web.storage import join_code

    with existing(db) as database:
        click.echo(join_code.renew(database) if new else join_code.current(database))


@click.command("reset-password")
@click.argument("name")
@db_option
@workspace_option(expose_value=False, hidden=True)
def reset_password(name: str, db: Path) -> None:
    """Give a club's member a new password, print it, and log them out everywhere."""
    from boardlab.core.web.storage.accounts import Accounts

    with existing(db) as database:
        click.echo(Accounts(database).reset_password(name))


@click.command("export-votes")
@click.option("--out", type=PATH, metavar="FILE", help="Default: where the pipeline reads them.")
@db_option
@workspace_option()
def export_votes(out: Path | None, db: Path, workspace: Path) -> None:
    """Write the app's votes, less those on private problems. Voters become numbers."""
    from boardlab.core.base.stage import load_params
    from boardlab.go.formats import ballots
    from boardlab.go.similarity.index import PACKAGED, Index
    from boardlab.go.study.storage import voting

    if out is None:
        load_params(workspace)
    target = out or workspace / ballots.PATH
    outputs.spare(target, VOTES, [db])
    with existing(db) as database:
        packaged = Index.load(PACKAGED).problems
        export = voting.export(database, {row["id"] for row in indexed(workspace)}, packaged)
    ballots.write(target, export.votes, export.problems)
    note(f"wrote {len(export.votes)} votes to {out or ballots.PATH}")
    if export.withheld:
        note(f"left out {export.withheld} on problems that only their owner can see")
    if out is None:
        note("To learn from them: boardlab run go")


@click.command()
@db_option
@workspace_option(expose_value=False, hidden=True)
def repair(db: Path) -> None:
    """Save what can still be read of a damaged study database."""
    from boardlab.core.web.storage import backups, repair
    from boardlab.core.web.storage.database import DamagedDatabase

    try:
        click.echo(printable(f"{db} is sound, and was left as it is ({backups.counts(db)})"))
    except DamagedDatabase:
        saved, kept = repair.repair(db)
        rows = [(each.table, each.rows, "" if each.is_whole else "some are lost") for each in saved]
        click.echo(table(("table", "rows saved", ""), rows))
        note(f"the damaged file is kept as {kept}")


COMMANDS = (show_join_code, reset_password, export_votes, repair)
