"""The entry point."""

import io
import sys

import click

from boardlab.cli import database, experiments, pipeline, promote, settings, stages
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import as_program
from boardlab.core.commands.app import app
from boardlab.core.commands.options import workspace_option
from boardlab.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
@workspace_option(envvar="BOARDLAB_WORKSPACE", expose_value=False)
@click.pass_context
def cli(context: click.Context) -> None:
    """Three board-game studies, rebuilt as one pipeline, and the tools made from their models."""
    context.obj = stages.run_stage  # A game's own command may run a stage, and then do more.


for command in (
    *pipeline.COMMANDS,
    *experiments.COMMANDS,
    promote.promote,
    promote.verify,
    settings.settings,
    app,
    database.backup,
    database.restore,
    *map(stages.group_of, GAMES.values()),
):
    cli.add_command(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="replace")
    with as_program():
        cli(prog_name="boardlab")
