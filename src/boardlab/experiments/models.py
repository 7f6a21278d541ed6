"""Sets the models of one run against each other, paired on the same rows."""

from collections.abc import Sequence
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.experiments import comparison, metrics, runs
from boardlab.experiments.comparison import Comparison, Group
from boardlab.experiments.metrics import Metric
from boardlab.experiments.runs import Run


def _predicted(run: Run, game: str) -> list[str]:
    """Return the models and baselines that have rows of predictions, in the metrics' order."""
    written = {path.stem for path in Layout(game, run.root).predictions.rglob("*.parquet")}
    return [name for name in run.metrics(game) if name in written]


def _main(models: Sequence[str]) -> str:
    return "best" if "best" in models else models[0]


def of_names(root: Path, names: Sequence[str], key: str | None, test: bool) -> list[Comparison]:
    """Return a comparison for each game that has all these models, which may be none.

    One name alone is set against the game's main model. A sweep or an experiment of the same name
    comes first.
    """
    if any(runs.of_sweep(root, name) for name in names):
        return []
    run = Run(root, runs.WORKSPACE, None)
    named_game, _, measure = metrics.parse(key)
    games = [game for game in GAMES if names and named_game in (None, game)]
    games = [game for game in games if measure in (None, *metrics.MEASURES[game])]
    found = []
    for game in games:
        known = _predicted(run, game)
        if set(names) <= set(known):
            models = list(dict.fromkeys(names if names[1:] else [_main(known), *names]))
            found.append(_compare(run, game, models, measure, test))
    if not found and (owners := [g for g in games if set(names) <= set(run.params[g]["models"])]):
        raise BoardlabError(f"not all of these models have been run here: boardlab run {owners[0]}")
    return found


def of_run(root: Path, game: str) -> Comparison | None:
    """Set every model of the workspace's run against the main one, if there are several."""
    run = Run(root, runs.WORKSPACE, None)
    known = _predicted(run, game)
    if len(known) < 2:
        return None
    return _compare(run, game, list(dict.fromkeys([_main(known), *known])), None, test=False)


def against_main(run: Run, game: str, model: str) -> Comparison:
    models = list(dict.fromkeys([_main(_predicted(run, game)), model]))
    return _compare(run, game, models, None, test=False)


def _compare(run: Run, game: str, models: list[str], measure: str | None, test: bool) -> Comparison:
    metric = Metric(game, models[0], measure or GAMES[game].headline)
    tables = []
    for model in models:
        rows = run.predictions(game, model)
        if rows is None or not metric.measure.count(rows):
            raise BoardlabError(f"{game}/{model} has no {metric.name} to compare")
        tables.append([rows])
    groups = [Group({}, {None: run}, model=model) for model in models]
    return comparison.judged(groups, tables, metric, test)
