"""The keys of `params.yaml` that are about Scrabble, and the values that each may take."""

from typing import Annotated

from pydantic import Field, field_validator

from boardlab.core.base.schema import (
    Count,
    EncodedModel,
    GameSplit,
    ModelName,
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


class LeaveLearning(Strict):
    rounds: Count
    boards: Count
    seed: Whole


class Settings(Strict):
    models: Annotated[dict[ModelName, Model], Field(min_length=1)]
    split: GameSplit
    leaves: LeaveLearning
    words: Text | None
    lexicon: Text | None

    @field_validator("models")
    @classmethod
    def _leaves_names_free(cls, models: dict[str, Model]) -> dict[str, Model]:
        if taken := sorted(models.keys() & {"data", "turns", "mean", "blend"}):
            raise ValueError(f"the metrics use the name {taken[0]}, so no model can have it")
        return models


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
