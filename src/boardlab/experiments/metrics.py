"""Which figure runs are compared by."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import GAMES
from boardlab.core.stats.differences import Score
from boardlab.core.stats.measures import Measure
from boardlab.experiments.runs import Run
from boardlab.go.evaluation import measures as go
from boardlab.scrabble.evaluation import measures as scrabble
from boardlab.tictactoe import measures as tictactoe

MEASURES = {"tictactoe": tictactoe.MEASURES, "go": go.MEASURES, "scrabble": scrabble.MEASURES}
ITEMS = {"tictactoe": tictactoe.ITEM, "go": go.ITEM, "scrabble": scrabble.ITEM}
HEADLINES = {game: next(iter(measures)) for game, measures in MEASURES.items()}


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
    """The game, model and measure in a key such as `rmse` or `best.validation.rmse`."""
    if not key:
        return game, None, None
    *front, name = key.rpartition(":")[2].split(".")
    owners = [each for each in ([game] if game else GAMES) if name in MEASURES[each]]
    if not owners:
        known = "; ".join(f"{g}: {', '.join(MEASURES[g])}" for g in ([game] if game else GAMES))
        raise BoardlabError(f"{key} cannot be compared row by row. The measures are, for {known}")
    return owners[0], next((w for w in front if w not in ("validation", *GAMES)), None), name


def model_of(keys: Sequence[str], game: str, models: Sequence[str]) -> str:
    """The model that some settings are about; `best`, if they are about several or none."""
    about = [m for m in models if any(f"{k}.".startswith(f"{game}.models.{m}.") for k in keys)]
    about += ["rack_only"] * any(key.startswith("scrabble.rack_only.") for key in keys)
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
                f"--metric {', '.join(HEADLINES.values())} or another"
            )
        (game,) = games
    keys = varying([run.settings(game) for run in runs])
    keys = [each for each in keys if not is_seed(each)] or keys
    models = list(runs[0].params[game]["models"])
    return Metric(game, model or model_of(keys, game, models), name or HEADLINES[game])
