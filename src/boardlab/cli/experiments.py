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
    from boardlab.experiments.search.record import Record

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


def _show(
    results: "list[Comparison]", search: "Record | None", html: Path | None, as_json: bool
) -> None:
    from boardlab.experiments import wording

    if html:
        from boardlab.report import comparison_page

        comparison_page.write(results, search, html)
        note(f"wrote {html}")
    if as_json:
        note("\n".join(line for result in results for line in wording.advice(result)))
        print_json([group for result in results for group in result.json()])
    else:
        click.echo("\n\n".join(map(wording.text, results)))


@click.command()
@click.argument("game", type=click.Choice(GAMES))
@click.argument("sweeps", nargs=-1, required=True, metavar="KEY=A,B...")
@click.option("--seeds", type=click.IntRange(1), help="Default: 3, or 5 to confirm a search.")
@click.option(
    "--trials", type=click.IntRange(1), help="Search with Optuna. Default: 30, given an interval."
)
@click.option(
    "--jobs", type=click.IntRange(1), default=1, help="Runs at once; they share the cores."
)
@click.option("--name", help="Default: made from the key and the settings.")
@click.option(
    "--storage",
    metavar="URL",
    envvar="BOARDLAB_SEARCH_STORAGE",
    help="A database or an SQLite file, through which machines share a search.",
)
@metric_option
@test_option
@html_option
@workspace_option()
@json_option
@needs_pipeline
def sweep(
    game: str,
    sweeps: tuple[str, ...],
    seeds: int | None,
    trials: int | None,
    jobs: int,
    name: str | None,
    storage: str | None,
    metric: str | None,
    test: bool,
    html: Path | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Run a grid over several seeds, or search ranges, and compare. Run it again to go on.

    A range is such as KEY='interval(0,1)', 'tag(log,interval(0.001,0.1))' or 'int(interval(8,64))'.
    """
    from boardlab.core.base.stage import load_params
    from boardlab.experiments import comparison, grid, metrics, runs
    from boardlab.experiments.search import record
    from boardlab.experiments.sweep import run as run_trials
    from boardlab.settings import reconcile

    load_params(workspace)
    _, model, measure = metrics.parse(metric, game)
    is_search = trials is not None or any("interval(" in each for each in sweeps)
    if storage and not is_search:
        note("notice: a grid is not shared through the storage. With --trials it is a search.")
    with programs.alone_in(workspace):
        reconcile.before_sweep(workspace)
        if is_search:
            from boardlab.experiments.search import policy
            from boardlab.experiments.search.search import Budget, Search

            budget = Budget(trials or policy.TRIALS, seeds or policy.SEEDS, jobs)
            search = Search(workspace, game, sweeps, budget, name, model, measure)
            note(f"The search is {search.name}. To see it again: boardlab compare {search.name}")
            plan = search.run(storage)
        else:
            plan = grid.plan(workspace, game, sweeps, seeds or grid.SEEDS, name, model)
            note(f"The sweep is {plan.name}. To see it again: boardlab compare {plan.name}")
        errors = run_trials(workspace, game, plan.trials, jobs)
    names = {trial.name for trial in plan.trials} - errors.keys()
    if names:
        done = [run for run in runs.named(workspace, plan.name) if run.name in names]
        chosen = metrics.Metric(game, plan.model, measure or GAMES[game].headline)
        tried = record.load(workspace, plan.name) if is_search else None
        _show([comparison.compare(done, chosen, test)], tried, html, as_json)
    for failed, error in sorted(errors.items()):
        note(f"error: {failed} failed: {error}")
    if errors:
        raise SystemExit(1)


@click.command()
@click.argument("names", nargs=-1, metavar="[SWEEP|REV|MODEL]...")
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

    Name sweeps, experiments, revisions or `workspace`, or else models of the workspace's run.
    Default: this commit's experiments.
    """
    from boardlab.experiments import comparison, models
    from boardlab.experiments.search import record

    if of_models := models.of_names(workspace, names, metric, test):
        _show(of_models, None, html, as_json)
        return
    tried = record.load(workspace, names[0]) if len(names) == 1 else None
    _show([comparison.of_names(workspace, names, metric, test)], tried, html, as_json)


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
