"""`boardlab sweep`, `compare` and `keep`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardlab.cli.pipeline import reproduce
from boardlab.core.base import programs
from boardlab.core.base.console import note, table
from boardlab.core.base.games import GAMES
from boardlab.core.commands import outputs
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    needs_pipeline,
    print_json,
    workspace_option,
)

if TYPE_CHECKING:
    from boardlab.experiments.comparison import Comparison

metric_option = click.option(
    "--metric", metavar="KEY", help="Such as rmse_people, or reference.validation.accuracy."
)
test_option = click.option("--test", is_flag=True, help="Show the test figures too.")


def _page_path(_: click.Context, __: click.Parameter, given: Path | None) -> Path | None:
    outputs.spare(given, outputs.PAGE)
    return given


html_option = click.option(
    "--html", type=PATH, metavar="FILE", callback=_page_path, help="Also draw it, as a page."
)


def _show(result: "Comparison", html: Path | None, as_json: bool) -> None:
    from boardlab.experiments import wording

    if html:
        from boardlab.report import comparison_page

        comparison_page.write(result, html)
        note(f"wrote {html}")
    if as_json:
        note("\n".join(wording.advice(result)))
        print_json(result.json())
    else:
        click.echo(wording.text(result))


@click.command()
@click.argument("game", type=click.Choice(GAMES))
@click.argument("sweeps", nargs=-1, required=True, metavar="KEY=A,B...")
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--jobs", type=click.IntRange(1), default=1, help="Runs at once; they share the cores."
)
@click.option("--name", help="Default: made from the key and the settings.")
@metric_option
@test_option
@html_option
@workspace_option()
@json_option
@needs_pipeline
def sweep(
    game: str,
    sweeps: tuple[str, ...],
    seeds: int,
    jobs: int,
    name: str | None,
    metric: str | None,
    test: bool,
    html: Path | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Run a grid of settings over several seeds, and compare. Run it again to go on."""
    from boardlab.core.base.stage import load_params
    from boardlab.experiments import comparison, grid, metrics, runs
    from boardlab.experiments.sweep import run as run_trials
    from boardlab.settings import reconcile

    load_params(workspace)
    _, model, measure = metrics.parse(metric, game)
    with programs.alone_in(workspace):
        reconcile.before_sweep(workspace)
        plan = grid.plan(workspace, game, sweeps, seeds, name, model)
        note(f"The sweep is {plan.name}. To see it again: boardlab compare {plan.name}")
        errors = run_trials(workspace, game, plan.trials, jobs)
    names = {trial.name for trial in plan.trials} - errors.keys()
    if names:
        done = [run for run in runs.named(workspace, plan.name) if run.name in names]
        chosen = metrics.Metric(game, plan.model, measure or GAMES[game].headline)
        _show(comparison.compare(done, chosen, test), html, as_json)
    for failed, error in sorted(errors.items()):
        note(f"error: {failed} failed: {error}")
    if errors:
        raise SystemExit(1)


@click.command()
@click.argument("names", nargs=-1, metavar="[SWEEP|REV]...")
@metric_option
@test_option
@html_option
@workspace_option()
@json_option
@needs_pipeline
def compare(
    names: tuple[str, ...],
    metric: str | None,
    test: bool,
    html: Path | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Say which settings are better than the first, allowing for seeds and for luck.

    Name sweeps, experiments, revisions or `workspace`. Default: this commit's experiments.
    """
    from boardlab.experiments import comparison

    _show(comparison.of_names(workspace, names, metric, test), html, as_json)


@click.command()
@click.argument("name")
@workspace_option()
@json_option
@needs_pipeline
def keep(name: str, workspace: Path, as_json: bool) -> None:
    """Write a group's or an experiment's settings to conf/, and restore its outputs."""
    from boardlab.core.base.stage import load_params
    from boardlab.experiments import keep as keeping

    load_params(workspace)
    with programs.alone_in(workspace):
        kept = keeping.keep(workspace, name)
        _catch_up(workspace, kept.games)
    changes = [change._asdict() for change in kept.changes]
    listed = "conf/ has these settings already."
    if changes:
        listed = table(("key", "was", "is", "in"), [list(map(str, c)) for c in kept.changes])
    restored = f", with its outputs for {' and '.join(kept.games)}" if kept.games else ""
    advice = f"Kept {kept.run.name}{restored}. Commit conf/, params.*, dvc.lock and metrics/."
    about = {"kept": kept.run.name, "changes": changes, "restored": kept.games}
    answer(as_json, about, f"{listed}\n{advice}")


def _catch_up(workspace: Path, games: list[str]) -> None:
    """Have DVC bring some games up to date, which it does from its run cache where it can."""
    from boardlab.experiments import status

    if games:
        note("The settings are kept. DVC now restores the outputs, and makes any that it lacks.")
    reproduce(workspace, ["check", *(f"{game}-submit" for game in games)])
    if games and status.stale_stages(workspace) == {"report"}:
        reproduce(workspace, ["report"])


COMMANDS = (sweep, compare, keep)
