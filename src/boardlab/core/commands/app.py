"""`boardlab app`, and what other commands need in order to open its database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.commands.options import PATH, model_option, workspace_option

if TYPE_CHECKING:
    from boardlab.core.web.storage.database import Database


def _database_path(_: click.Context, __: click.Parameter, given: Path | None) -> Path:
    from boardlab.core.web.storage.database import default_path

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
    from boardlab.core.web.storage.database import Database, explained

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


def opening(name: str, page: str, summary: str) -> click.Command:
    """Make a command that starts the app, unless it is running, and opens one of its pages."""

    @click.command(name, help=summary)
    @click.option("--port", type=click.IntRange(0, 65535), default=8719, show_default=True)
    @db_option
    @click.option("--club", is_flag=True, help="Require accounts, so that others can use it.")
    @click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs --club.")
    @click.option(
        "--allow-host", multiple=True, metavar="NAME", help="A name that members reach it by."
    )
    @click.option("--no-browser", is_flag=True, help="Do not open the page.")
    @model_option
    @workspace_option()
    def command(
        port: int,
        db: Path,
        club: bool,
        host: str,
        allow_host: tuple[str, ...],
        no_browser: bool,
        model: str | None,
        workspace: Path,
    ) -> None:
        from boardlab.core.web.server import Opening, serve
        from boardlab.core.web.storage.serving import Options

        options = Options(club=club, host=host, names=sorted(allow_host), model=model)
        serve(workspace, db, port, options, Opening(page, in_browser=not no_browser))

    return command


app = opening("app", "/home", "Start the study app, with every game, and open it in your browser.")
