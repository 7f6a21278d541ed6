"""Commands that set up and run the pipeline."""

import contextlib
from pathlib import Path

import click

from boardlab.core.base import git, programs
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import REPORT, Layout
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    needs_pipeline,
    workspace_option,
)


def _require_conf(workspace: Path) -> None:
    if not (workspace / "conf").is_dir():
        raise BoardlabError(
            f"{workspace} has no conf/, so it is not a boardlab workspace. "
            "Change to one, or name it with --workspace or BOARDLAB_WORKSPACE. "
            "A player's own settings are saved by `boardlab settings`."
        )


def reproduce(workspace: Path, targets: list[str]) -> None:
    """Run `dvc repro`. A game's `predict` removes the report, so that is then written again."""
    had_report = (workspace / REPORT).exists()
    programs.run(workspace, "dvc", "repro", *targets)
    if had_report and not (workspace / REPORT).exists():
        # This runs outside DVC, which would first bring every other game up to date.
        programs.run(workspace, "python", "-m", "boardlab.report.page", PYTHONPATH="src")


@click.command()
@click.argument("overrides", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--reset", is_flag=True, help="Forget the overrides saved earlier.")
@click.option("--explain", metavar="KEY", help="Show what each file sets it to, and which wins.")
@workspace_option()
@needs_pipeline
def configure(
    overrides: tuple[str, ...], reset: bool, explain: str | None, workspace: Path
) -> None:
    """Compose conf/ into params.yaml. Overrides stay, in conf/local/, until you change them.

    +KEY=VALUE adds a key, and ~KEY forgets one override. With no KEY, it also drops the values
    that only params.yaml has: hand edits, and those of an applied experiment.
    """
    from boardlab.settings import compose, layers, reconcile

    _require_conf(workspace)
    if overrides or reset or not explain:
        lasting = {}
        if overrides and not reset:
            # If conf/ is broken, or both were edited, conf/ decides, and each change is named.
            with contextlib.suppress(BoardlabError):
                lasting = reconcile.lasting_values(workspace, compose.composed(workspace))
        params = reconcile.configure(workspace, overrides, reset, lasting).params
        note(f"params.yaml is up to date, with the {params['data']['profile']} profile")
    if explain:
        found = layers.explain(workspace, explain)
        rows = [(key, path, str(value), "wins" if wins else "") for key, path, value, wins in found]
        click.echo(table(("key", "file", "value", ""), rows))


@click.command()
@click.argument("game", type=click.Choice(GAMES), required=False)
@click.option("--data", metavar="PROFILE", help="demo, public, full or kaggle. It stays so.")
@click.option("--dry", is_flag=True, help="Say which stages would run, and change nothing.")
@workspace_option()
@json_option
@needs_pipeline
def run(game: str | None, data: str | None, dry: bool, workspace: Path, as_json: bool) -> None:
    """Compose conf/, run `dvc repro` for one game or all, and show the results."""
    from boardlab.cli import summary
    from boardlab.experiments import dry_run
    from boardlab.settings import reconcile

    _require_conf(workspace)
    overrides = [f"data={data}"] if data else []
    if dry:
        steps = dry_run.steps(workspace, reconcile.for_dry_run(workspace, overrides), game)
        answer(as_json, [step._asdict() for step in steps], summary.of_dry_run(steps))
        return
    with programs.alone_in(workspace):
        reconcile.before_run(workspace, overrides)
        reproduce(workspace, [f"{game}-submit"] if game else [])
        results = {
            name: read_json(Layout(name, workspace).metrics)
            for name in GAMES
            if game in (None, name)
        }
    answer(as_json, results, summary.text(workspace, results))


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@needs_pipeline
def init(folder: Path) -> None:
    """Make a workspace in DIR, a new or empty folder, with its own git and DVC."""
    from boardlab.settings import reconcile, template

    template.copy_to(folder)
    reconcile.configure(folder)
    programs.run(folder, "git", "init", "--quiet")
    programs.run(folder, "git", "add", "--all")
    is_known = git.ask(folder, "var", "GIT_AUTHOR_IDENT")
    author = () if is_known else ("-c", "user.name=boardlab", "-c", "user.email=")
    programs.run(folder, "git", *author, "commit", "--quiet", "-m", "Start a boardlab workspace")
    note(f"{folder} is ready. Next: cd there, then `boardlab run`")


@click.command()
@click.option("--since", metavar="REV", help="Print what has changed since a revision instead.")
@click.option("--markdown", is_flag=True, help="As Markdown. By default it is since HEAD.")
@click.option("--published", is_flag=True, help="Set a public run against the published figures.")
@workspace_option()
@needs_pipeline
def report(since: str | None, markdown: bool, published: bool, workspace: Path) -> None:
    """Write outputs/report.html, about every game that has been run."""
    from boardlab.core.base.stage import load_params

    params = load_params(workspace)
    if published:
        from boardlab.report import reproduction

        click.echo(reproduction.markdown(workspace), nl=False)
        return
    if since or markdown:
        from boardlab.report import changes

        click.echo(changes.markdown(workspace, since or "HEAD"), nl=False)
        return
    from boardlab.report import page

    with contextlib.chdir(workspace):
        page.run(params)


COMMANDS = (run, configure, init, report)
