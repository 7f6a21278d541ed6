"""Which figure runs are compared by."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

import pandas as pd

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.stats.differences import Score
from boardlab.core.stats.measures import Measure
from boardlab.experiments.runs import Run

MEASURES: dict[str, dict[str, Measure]] = {
    name: import_module(game.measures).MEASURES for name, game in GAMES.items()
}
ITEMS: dict[str, list[str]] = {
    name: import_module(game.measures).ITEM for name, game in GAMES.items()
}
"""Two runs of a game on the same data and split share these columns."""


def score(measure: Measure, rows: pd.DataFrame) -> Score:
    return Score(measure.value(rows), measure.resampled(rows), rows[measure.unit].nunique())


class Metric(NamedTuple):
    game: str
    model: str
    name: str

    def __str__(self) -> str:
        return f"{self.model}.validation.{self.name}"

    @property
    def measure(self) -> Measure:
        return MEASURES[self.game][self.name]

    def score(self, rows: pd.DataFrame, split: str) -> Score:
        rows = rows[rows.split == split]
        if not self.measure.count(rows):
            raise BoardlabError(f"{self.game}/{self.model} has no {self.name} on the {split} rows")
        return score(self.measure, rows)

    def has_same_items(self, these: pd.DataFrame, those: pd.DataFrame) -> bool:
        columns = [*ITEMS[self.game], "split"]
        return these[columns].to_numpy().tolist() == those[columns].to_numpy().tolist()


def is_seed(key: str) -> bool:
    return key.endswith(".train.seed")


def varying(settings: Sequence[dict[str, object]]) -> list[str]:
    keys = dict.fromkeys(key for each in settings for key in each)
    return [key for key in keys if len({repr(each.get(key)) for each in settings}) > 1]


def games_varying(runs: Sequence[Run]) -> list[str]:
    return [game for game in GAMES if varying([run.settings(game) for run in runs])]


def parse(key: str | None, game: str | None = None) -> tuple[str | None, str | None, str | None]:
    """Return the game, model and measure in a key such as `rmse` or `best.validation.rmse`.

    The game is None if several have that measure, and the key names none of them.
    """
    if not key:
        return game, None, None
    *front, name = key.rpartition(":")[2].split(".")
    candidates = [game] if game else list(GAMES)
    owners = [each for each in candidates if name in MEASURES[each]]
    if not owners:
        known = "; ".join(f"{each}: {', '.join(MEASURES[each])}" for each in candidates)
        raise BoardlabError(f"{key} cannot be compared row by row. The measures are, for {known}")
    model = next((word for word in front if word not in ("validation", *GAMES)), None)
    named = next((word for word in front if word in owners), None)
    return named or (owners[0] if len(owners) == 1 else None), model, name


def model_of(keys: Sequence[str], game: str, models: Sequence[str]) -> str:
    """Return the model that some settings are about; `best`, if they are about several or none."""
    about = [
        model
        for model in models
        if any(f"{key}.".startswith(f"{game}.models.{model}.") for key in keys)
    ]
    choices = about or list(models)
    return "best" if "best" in choices else choices[0]


def choose(runs: Sequence[Run], key: str | None, game: str | None = None) -> Metric:
    """What `key` leaves open comes from the settings that differ between the runs."""
    game, model, name = parse(key, game)
    if game is None:
        games = games_varying(runs)
        if len(games) != 1:
            raise BoardlabError(
                f"these runs differ in {' and '.join(games) or 'no game'}. Say what to compare: "
                f"--metric {', '.join(each.headline for each in GAMES.values())} or another"
            )
        (game,) = games
    keys = varying([run.settings(game) for run in runs])
    keys = [each for each in keys if not is_seed(each)] or keys
    models = list(runs[0].params[game]["models"])
    return Metric(game, model or model_of(keys, game, models), name or GAMES[game].headline)
