"""Commands that set up and run the pipeline."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import click

from boardlab.cli.shared import PATH, json_option, print_json, workspace_option
from boardlab.core.base import git, programs
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import GAMES


def _configure(workspace: Path, overrides: Sequence[str], reset: bool = False) -> str:
    """Compose, name each value of `params.yaml` that this replaces, and return the profile."""
    from boardlab.core.base.stage import load_params
    from boardlab.settings import compose, ignored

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
    for warning in (*ignored.edits(workspace), *ignored.unkept(workspace, after)):
        note(warning)
    return after["data"]["profile"]


@click.command()
@click.argument("overrides", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--reset", is_flag=True, help="Forget the overrides saved earlier.")
@click.option("--explain", metavar="KEY", help="Show what each file sets it to, and which wins.")
@workspace_option()
def configure(
    overrides: tuple[str, ...], reset: bool, explain: str | None, workspace: Path
) -> None:
    """Compose conf/ into params.yaml. Overrides stay, in conf/local/, until you change them.

    +KEY=VALUE adds a key, and ~KEY forgets one override.
    """
    if overrides or reset or not explain:
        profile = _configure(workspace, overrides, reset)
        note(f"params.yaml is up to date, with the {profile} profile")
    if explain:
        from boardlab.settings import layers

        found = layers.explain(workspace, explain)
        rows = [(key, path, str(value), "wins" * wins) for key, path, value, wins in found]
        click.echo(table(("key", "file", "value", ""), rows))


@click.command()
@click.argument("game", type=click.Choice(GAMES), required=False)
@click.option("--data", metavar="PROFILE", help="demo, public or kaggle. It stays until changed.")
@workspace_option()
@json_option
def run(game: str | None, data: str | None, workspace: Path, as_json: bool) -> None:
    """Configure, run `dvc repro` for one game or all, and show the results."""
    from boardlab.cli import summary
    from boardlab.core.base.stage import load_params

    if not (workspace / "conf").is_dir():
        load_params(workspace)
    with programs.alone_in(workspace):
        _configure(workspace, [f"data={data}"] if data else [])
        targets = [f"{game}-submit", f"cards@{game}"] if game else []
        programs.run(workspace, "dvc", "repro", *targets)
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
    programs.run(folder, "git", "init", "--quiet")
    programs.run(folder, "git", "add", "--all")
    is_known = git.ask(folder, "var", "GIT_AUTHOR_IDENT")
    author = () if is_known else ("-c", "user.name=boardlab", "-c", "user.email=")
    programs.run(folder, "git", *author, "commit", "--quiet", "-m", "Start a boardlab workspace")
    note(f"{folder} is ready. Next: cd there, then `boardlab run`")


@click.command()
@click.option("--since", metavar="REV", help="Print what has changed since a revision instead.")
@click.option("--markdown", is_flag=True, help="As Markdown. By default it is since HEAD.")
@workspace_option()
def report(since: str | None, markdown: bool, workspace: Path) -> None:
    """Write outputs/report.html, about every game that has been run."""
    from boardlab.core.base.stage import load_params

    params = load_params(workspace)
    if since or markdown:
        from boardlab.report import changes

        click.echo(changes.markdown(workspace, since or "HEAD"), nl=False)
        return
    from boardlab.report import page

    with contextlib.chdir(workspace):
        page.run(params)


COMMANDS = (run, configure, init, report)
