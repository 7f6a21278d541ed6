"""Groups runs that differ only in seed, and sets each group against the first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.console import note, progress
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params
from boardlab.core.stats import differences
from boardlab.core.stats.differences import Difference
from boardlab.experiments import metrics, runs
from boardlab.experiments.metrics import Metric
from boardlab.experiments.runs import Run
from boardlab.settings import compose


@dataclass
class Figures:
    """A group on one split."""

    values: list[float]
    against_base: Difference | None

    @property
    def mean(self) -> float:
        return float(np.mean(self.values))

    def json(self) -> dict[str, float | None]:
        bounds = self.against_base[:3] if self.against_base else (0.0, None, None)
        return {"mean": self.mean} | dict(zip(("difference", "low", "high"), bounds, strict=True))


@dataclass
class Group:
    settings: dict[str, Any]
    """These are the settings that differ between the groups."""
    runs: dict[int | None, Run] = field(default_factory=dict)
    """The group's runs, by their seeds. A baseline has none, and neither has a model that is
    set against another: that verdict is about the two as they were trained.
    """
    figures: dict[str, Figures] = field(default_factory=dict)
    verdict: str = "base"
    is_current: bool = False
    """Whether these are the settings that conf/ has now."""
    model: str | None = None
    """It is set where the groups are the models of one run."""

    @property
    def name(self) -> str:
        if self.model:
            return self.model
        first = next(iter(self.runs.values())).name
        return parts["group"] if (parts := runs.SWEPT.fullmatch(first)) else first

    @property
    def seeds_needed(self) -> int | None:
        difference = self.figures["validation"].against_base
        return difference.seeds_needed if difference and self.verdict == "unclear" else None


@dataclass
class Comparison:
    metric: Metric
    groups: list[Group]
    """The base first."""
    rows: int
    """The number of validation rows."""

    @property
    def is_of_models(self) -> bool:
        return self.groups[0].model is not None

    def json(self) -> list[dict[str, Any]]:
        return [self._json(group) for group in self.groups]

    def _json(self, group: Group) -> dict[str, Any]:
        validation = group.figures["validation"]
        each = zip(group.runs.items(), validation.values, strict=True)
        return {
            "name": group.name,
            "settings": group.settings,
            "seeds": len(group.runs),
            **validation.json(),
            "verdict": group.verdict,
            "seeds_needed": group.seeds_needed,
            "game": self.metric.game,
            "metric": str(self.metric._replace(model=group.model or self.metric.model)),
            "runs": [{"name": r.name, "seed": seed, "value": value} for (seed, r), value in each],
        } | {split: each.json() for split, each in group.figures.items() if split == "test"}


def of_names(root: Path, names: Sequence[str], key: str | None, test: bool) -> Comparison:
    """Compare the named runs.

    With no names, compare this commit's experiments with the workspace.
    """
    if names:
        chosen = [run for name in names for run in runs.named(root, name)]
        return compare(chosen, metrics.choose(chosen, key), test)
    head = runs.commit_of(root, "HEAD")
    # A search's trials are left out, since its leaders were picked for their luck on that seed.
    chosen = [run for run in runs.experiments(root) if run.baseline == head]
    chosen = [run for run in chosen if not runs.TRIAL.fullmatch(run.name)]
    if not chosen:
        raise BoardlabError(
            "this commit has no experiments. Name a sweep or revisions, or run `boardlab sweep`."
        )
    committed = Run(root, "HEAD", head)
    metric = metrics.choose(chosen if metrics.games_varying(chosen) else [*chosen, committed], key)
    game = metric.game
    data = chosen[-1].data(metric.game)
    is_comparable = committed.has_measured(game) and committed.data(game) == data
    if is_comparable and committed.predictions(game, metric.model) is not None:
        chosen.append(committed)
    for run in [run for run in chosen if not run.has_measured(game)]:
        note(f"notice: left out {run.name}, which did not run {game} as far as predict")
        chosen.remove(run)
    conf = compose.composed(root)
    current_first = sorted(chosen, key=lambda run: not _has_settings(run, game, conf))
    return compare(current_first, metric, test)


def _has_settings(run: Run, game: str, conf: Params) -> bool:
    """Say whether a run has the settings of `conf` for a game, whatever its seed."""
    keys = compose.differences(run.params, conf)
    return all(metrics.is_seed(key) for key in keys if key.startswith((f"{game}.", "trainer.")))


def compare(chosen: Sequence[Run], metric: Metric, test: bool = False) -> Comparison:
    groups = _grouped(chosen, metric)
    conf = compose.composed(chosen[0].root)
    for group in groups:
        group.is_current = any(_has_settings(r, metric.game, conf) for r in group.runs.values())
    tables = _tables([run for group in groups for run in group.runs.values()], metric)
    rows = [[tables[run.name] for run in group.runs.values()] for group in groups]
    return judged(groups, rows, metric, test)


def judged(
    groups: list[Group], tables: list[list[pd.DataFrame]], metric: Metric, test: bool
) -> Comparison:
    """Give each group its figures and its verdict, from the predictions of each of its runs."""
    for split in ("validation", "test") if test else ("validation",):
        scores = [[metric.score(rows, split) for rows in own] for own in tables]
        for group, own in zip(groups, scores, strict=True):
            difference = None
            if group is not groups[0]:
                difference = differences.between(scores[0], own, len(groups) - 1)
            group.figures[split] = Figures([score.value for score in own], difference)
    for group in groups[1:]:
        difference = group.figures["validation"].against_base
        assert difference
        is_known = difference.knows_seeds or None in group.runs
        group.verdict = (
            difference.direction(metric.measure.higher_is_better) if is_known else "unclear"
        )
    rows = tables[0][0]
    return Comparison(metric, groups, metric.measure.count(rows[rows.split == "validation"]))


def _grouped(chosen: Sequence[Run], metric: Metric) -> list[Group]:
    """A second run of the same settings and seed adds nothing, and is left out."""
    if not chosen:
        raise BoardlabError(f"no run has measured {metric.game}")
    settings = [run.settings(metric.game) for run in chosen]
    keys = [key for key in metrics.varying(settings) if not metrics.is_seed(key)]
    groups: dict[str, Group] = {}
    for run, used in zip(chosen, settings, strict=True):
        if not run.has_measured(metric.game):
            raise BoardlabError(f"{run.name} did not run {metric.game} as far as predict")
        own = {key: used.get(key) for key in keys}
        seed = used.get(f"{metric.game}.models.{metric.model}.train.seed")
        groups.setdefault(repr(own), Group(own)).runs.setdefault(seed, run)
    return list(groups.values())


def _tables(chosen: list[Run], metric: Metric) -> dict[str, pd.DataFrame]:
    first = chosen[0]
    game = metric.game
    for run in chosen:
        if run.data(game) != first.data(game):
            what = "data" if run.data(game)[0] != first.data(game)[0] else "splits"
            raise BoardlabError(
                f"{first.name} and {run.name} have different {what} for {game}, so their figures "
                "cannot be compared"
            )
    tables: dict[str, pd.DataFrame] = {}
    for run in progress(chosen, "reading predictions"):
        if (rows := run.predictions(game, metric.model)) is None:
            raise BoardlabError(
                f"{run.name} has no predictions of {game}/{metric.model} in DVC's cache. "
                "If it has that model, fetch them with `dvc fetch` or `dvc exp pull`."
            )
        if not metric.has_same_items(tables.setdefault(run.name, rows), tables[first.name]):
            raise BoardlabError(
                f"{first.name} and {run.name} have different splits: they hold out other rows"
            )
    return tables
