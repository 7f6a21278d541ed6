"""Commands that set up and run the pipeline."""

import contextlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

import click

from boardlab.cli.shared import PATH, json_option, print_json, run_tool, workspace_option
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import GAMES


def _configure(workspace: Path, overrides: Sequence[str], reset: bool = False) -> str:
    """Compose, name each value of `params.yaml` that this replaces, and return the profile."""
    from boardlab.core.base.stage import load_params
    from boardlab.settings import compose

    try:
        before = load_params(workspace)
    except BoardlabError:
        if not (workspace / "conf").is_dir():
            raise
        before = {}
    after = compose.configure(workspace, overrides, reset)
    changes = compose.differences(before, after) if before else {}
    if "data.profile" in changes:
        changes = {k: v for k, v in changes.items() if k == "data.profile" or k[:5] != "data."}
    if changes:
        note("params.yaml now follows conf/. To keep an old value: boardlab configure KEY=VALUE")
        rows = [(key, str(old)[:40], str(new)[:40]) for key, (old, new) in changes.items()]
        note(table(("key", "was", "is"), rows))
    return after["data"]["profile"]


@click.command()
@click.argument("overrides", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--reset", is_flag=True, help="Forget the overrides saved earlier.")
@workspace_option()
def configure(overrides: tuple[str, ...], reset: bool, workspace: Path) -> None:
    """Compose conf/ into params.yaml. Overrides stay, in conf/local/, until you change them."""
    note(f"params.yaml is up to date, with the {_configure(workspace, overrides, reset)} profile")


@click.command()
@click.argument("game", type=click.Choice(GAMES), required=False)
@click.option("--data", metavar="PROFILE", help="demo, public or kaggle. It stays until changed.")
@workspace_option()
@json_option
def run(game: str | None, data: str | None, workspace: Path, as_json: bool) -> None:
    """Configure, run `dvc repro` for one game or all, and show the results."""
    from boardlab.cli import summary

    _configure(workspace, [f"data={data}"] if data else [])
    run_tool(workspace, "dvc", "repro", *([f"{game}-submit", f"cards@{game}"] if game else []))
    results = summary.results(workspace, [game] if game else GAMES)
    if as_json:
        print_json(results)
    else:
        click.echo(summary.text(workspace, results))


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
def init(folder: Path) -> None:
    """Make a workspace in DIR, a new or empty folder, with its own git and DVC."""
    from boardlab.settings import compose, template

    template.copy_to(folder)
    compose.configure(folder)
    run_tool(folder, "git", "init", "--quiet")
    run_tool(folder, "git", "add", "--all")
    known = subprocess.run(["git", "var", "GIT_AUTHOR_IDENT"], cwd=folder, capture_output=True)
    author = ("-c", "user.name=boardlab", "-c", "user.email=") if known.returncode else ()
    run_tool(folder, "git", *author, "commit", "--quiet", "-m", "Start a boardlab workspace")
    note(f"{folder} is ready. Next: cd there, then `boardlab run`")


@click.command()
@workspace_option()
def report(workspace: Path) -> None:
    """Write outputs/report.html, about every game that has been run."""
    from boardlab.core.base.stage import load_params
    from boardlab.report import page

    params = load_params(workspace)
    with contextlib.chdir(workspace):
        page.run(params)


COMMANDS = (run, configure, init, report)
