"""The entry point."""

import io
import sys

import click

from boardlab.cli import (
    database,
    experiments,
    go,
    pipeline,
    promote,
    scrabble,
    settings,
    study,
    tictactoe,
)
from boardlab.cli.shared import workspace_option
from boardlab.core.base.stage import plain_errors
from boardlab.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
@workspace_option(envvar="BOARDLAB_WORKSPACE", expose_value=False)
def cli() -> None:
    """Three board-game studies, rebuilt as one pipeline, and the tools made from their models."""


for command in (
    *pipeline.COMMANDS,
    *experiments.COMMANDS,
    promote.promote,
    settings.settings,
    database.backup,
    database.restore,
    tictactoe.group,
    go.group,
    scrabble.group,
):
    cli.add_command(command)
cli.add_command(study.study, "app")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="replace")
    with plain_errors():
        cli(prog_name="boardlab")
