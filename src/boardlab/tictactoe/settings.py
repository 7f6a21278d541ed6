"""The keys of `params.yaml` that are about tic-tac-toe, and the values that each may take."""

from typing import Annotated

from pydantic import Field

from boardlab.core.base.schema import (
    AnyRecipe,
    Call,
    Count,
    ModelName,
    NetworkCode,
    Share,
    Source,
    Strict,
    Whole,
)


class Trials(Strict):
    folds: Annotated[int, Field(ge=2)]
    seeds: Count
    random_starts: Whole


class Model(Strict):
    code: NetworkCode | None = None
    network: Call
    train: AnyRecipe
    trials: Trials


class BoardSplit(Strict):
    train: Share
    seed: Whole


class Settings(Strict):
    models: Annotated[dict[ModelName, Model], Field(min_length=1)]
    split: BoardSplit


class Sources(Strict):
    boards: Source
