"""The keys of `params.yaml` that are about Go, and the values that each may take."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from boardlab.core.base.schema import (
    Call,
    Count,
    EncodedModel,
    GameSplit,
    ModelName,
    NonNegative,
    Positive,
    Recipe,
    Share,
    Source,
    Strict,
    Whole,
)


class Block(Strict):
    dimensions: Count
    whiten: NonNegative
    supervise: NonNegative


class Calibration(Strict):
    blocks: dict[str, Block]
    views: dict[Literal["shape", "technique", "blend"], dict[str, NonNegative]]
    visits: Annotated[list[Count], Field(min_length=1)] | None = None
    """Only a reader has these."""


class Mining(Strict):
    games: Whole
    classics: Whole


class Model(EncodedModel):
    calibrate: Calibration
    mine: Mining | None = None

    @model_validator(mode="after")
    def _only_a_reader_mines(self) -> Self:
        if self.mine and not self.calibrate.visits:
            raise ValueError("only a reader can mine, and a reader has calibrate.visits")
        return self


class Benchmark(Strict):
    test: dict[str, Annotated[float, Field(ge=0, le=1)]]
    validation: dict[str, Annotated[float, Field(ge=0, le=1)]]
    seed: Whole


class Adaptation(Strict):
    penalty: Positive
    held_out: Share


class Learning(Strict):
    rounds: Whole
    lines: Count
    visits: Annotated[int, Field(ge=2)]
    gate_visits: Annotated[int, Field(ge=2)]
    first: Count
    positions: Count
    learned: Count
    network: Call
    train: Recipe


class Settings(Strict):
    models: Annotated[dict[ModelName, Model], Field(min_length=1)]
    split: GameSplit
    benchmark: Benchmark
    learn: Learning
    adapt: Adaptation
    serve: list[str]


class Sources(Strict):
    games: Source
    books: Source
    gogameguru: Source
    classes: Source
    generated: Source
    network: Source
    classics: Source
