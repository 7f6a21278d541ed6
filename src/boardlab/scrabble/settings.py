"""The keys of `params.yaml` that are about Scrabble, and the values that each may take."""

from typing import Annotated

from pydantic import Field

from boardlab.core.base.schema import (
    Count,
    EncodedModel,
    GameSplit,
    ModelName,
    Positive,
    Source,
    Strict,
    Text,
    Whole,
)


class Calibration(Strict):
    instead_of_negative: float
    abandoned_after: Count


class Model(EncodedModel):
    calibrate: Calibration


class Booster(Strict):
    max_iter: Count
    learning_rate: Positive


class LeaveLearning(Strict):
    rounds: Count
    boards: Count
    seed: Whole


class Settings(Strict):
    models: Annotated[dict[ModelName, Model], Field(min_length=1)]
    split: GameSplit
    rack_only: Booster
    leaves: LeaveLearning
    words: Text | None
    lexicon: Text | None


class CompetitionSource(Source):
    kaggle: Annotated[str, Field(pattern=r"^[\w-]+$")] | None


class Sources(Strict):
    competition: CompetitionSource
    club: Source
    tournament: Source
    words: Source
    common: Source
    spelling: Source
    leaves: Source
    lexicons: Source
    american: Source
    vetted: Source
