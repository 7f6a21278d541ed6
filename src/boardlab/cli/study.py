"""The commands of `boardlab go` that use the study database."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from boardlab.cli.shared import (
    PATH,
    json_option,
    model_option,
    print_json,
    warn_if_demo,
    workspace_option,
)
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError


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


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8719, show_default=True)
@db_option
@click.option("--club", is_flag=True, help="Require accounts, so that others can use it.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs --club.")
@click.option(
    "--allow-host", multiple=True, metavar="NAME", help="A name that members reach it by."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@model_option(None)
@workspace_option()
def study(
    port: int,
    db: Path,
    club: bool,
    host: str,
    allow_host: tuple[str, ...],
    no_browser: bool,
    model: str | None,
    workspace: Path,
) -> None:
    """Start the study app, and open it in your browser."""
    from boardlab.go.study.server import serve

    serve(workspace, db, host, port, club, allow_host, not no_browser, model)


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@db_option
@model_option(None)
@workspace_option()
@json_option
def import_problems(
    paths: tuple[Path, ...], db: Path, model: str | None, workspace: Path, as_json: bool
) -> None:
    """Add SGF files, folders or archives of problems to the study app. A folder is a book."""
    from boardlab.core.io.archives import Member, members
    from boardlab.go.study.coaching.shelf import SHARED
    from boardlab.go.study.storage.catalogue import Catalogue
    from boardlab.go.study.storage.database import Database

    files = []
    for path in paths:
        found = list(members(path, (".sgf",)))
        if not found:
            raise BoardlabError(f"{path} holds no SGF files")
        book = path.resolve().name.partition(".")[0] if found[0].name != path.name else ""
        files += [
            Member(name if "/" in name or not book else f"{book}/{name}", data)
            for name, data in found
        ]
    with closing(Database(db)) as database:
        catalogue = Catalogue(workspace, database, model)
        warn_if_demo(catalogue.library.profile)
        result = catalogue.add(files, SHARED, "My problems")
    if result.unreadable and not (result.added or result.duplicates):
        raise BoardlabError(result.unreadable[0])
    for fault in result.unreadable:
        note(f"warning: {fault}")
    if as_json:
        print_json(asdict(result) | {"unreadable": len(result.unreadable)})
    else:
        click.echo(
            f"{result.added} added, {result.duplicates} duplicate, "
            f"{len(result.unreadable)} unreadable"
        )


@click.command("export-votes")
@db_option
@workspace_option()
def export_votes(db: Path, workspace: Path) -> None:
    """Write the app's votes where the pipeline reads them. Voters become numbers."""
    from boardlab.core.base.stage import load_params
    from boardlab.go.formats import ballots
    from boardlab.go.study.storage import voting
    from boardlab.go.study.storage.database import Database

    load_params(workspace)
    if not db.exists():
        raise BoardlabError(f"there is no study database at {db}")
    with closing(Database(db)) as database:
        votes, problems = voting.cast(database), voting.imports_voted_on(database)
    ballots.write(workspace / ballots.PATH, votes, problems)
    note(f"wrote {len(votes)} votes to {ballots.PATH}. To learn from them: boardlab run go")


COMMANDS = (study, import_problems, export_votes)
