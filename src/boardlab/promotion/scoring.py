"""Scores a model's folder as players will run it."""

import importlib
from pathlib import Path
from typing import Any, Protocol, cast

import pandas as pd

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import differences
from boardlab.core.stats.measures import Measure
from boardlab.experiments import metrics


class Packaging(Protocol):
    """What each game's module `packaging` provides.

    It may also have `add_extras`, to add what belongs to no one model once the models are final. It
    takes the arguments of `copy_models`, and then the folder that is being replaced.
    """

    MEASURES: tuple[str, ...]
    TOLERANCE: float
    """How far another processor may move one of those measures, for the same model."""
    UNSETTLED: str
    LIMITS: str

    def copy_models(self, layout: Layout, params: Params, target: Path) -> list[ModelFolder]:
        """Copy the models that players get. The first is the one that answers by default."""

    def predictions(
        self, folder: ModelFolder, layout: Layout, split: str
    ) -> dict[str, pd.DataFrame]:
        """Return the rows to measure, as `packaged`, and under any other conditions by name."""


class Scorer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.packaging = cast(Packaging, importlib.import_module(str(GAMES[layout.game].packaging)))

    def predictions(self, folder: ModelFolder, split: str) -> dict[str, pd.DataFrame]:
        """The folder is opened afresh, since its files may have changed."""
        reopened = ModelFolder(folder.game, folder.path, self.layout.root)
        return self.packaging.predictions(reopened, self.layout, split)

    def measures(self, rows: pd.DataFrame) -> dict[str, Measure]:
        known = metrics.MEASURES[self.layout.game]
        return {key: known[key] for key in self.packaging.MEASURES if known[key].count(rows)}

    def figures(self, rows: pd.DataFrame) -> dict[str, Any]:
        figures: dict[str, Any] = {}
        for key, measure in self.measures(rows).items():
            figures[key] = round(measure.value(rows), 4)
            interval = measure.interval(rows)
            figures[f"{key}_95"] = interval and {k: round(v, 4) for k, v in interval.items()}
        return figures

    def tested(self, folder: ModelFolder) -> dict[str, dict[str, Any]]:
        """Return the figures on the test data, under each of the conditions that the game has."""
        return {name: self.figures(rows) for name, rows in self.predictions(folder, "test").items()}

    def require_not_worse(self, rows: pd.DataFrame, incumbent: ModelFolder) -> None:
        theirs = self.predictions(incumbent, "validation")["packaged"]
        item = metrics.ITEMS[self.layout.game]
        ours = _shared(rows, theirs, item)
        theirs = _shared(theirs, rows, item)
        measures = {k: m for k, m in self.measures(ours).items() if m.count(theirs)}
        for key, measure in measures.items():
            old, new = (metrics.score(measure, each) for each in (theirs, ours))
            found = differences.between([old], [new], len(measures))
            if found.direction(measure.higher_is_better) == "worse":
                raise BoardlabError(
                    f"the new model is worse than the packaged {incumbent.name}, so nothing was "
                    f"changed. Its validation {key} is {new.value:.3f} against {old.value:.3f}, "
                    f"a difference of {found.low:+.3f} to {found.high:+.3f}."
                )


def _shared(rows: pd.DataFrame, others: pd.DataFrame, item: list[str]) -> pd.DataFrame:
    return rows.merge(others[item].drop_duplicates(), on=item)
