"""The keys of `params.yaml` that are about Connect Four."""

from boardlab.core.base.schema import Call, GameSplit, ModelName, Recipe, Source, Strict


class Model(Strict):
    network: Call
    train: Recipe


class Settings(Strict):
    models: dict[ModelName, Model]
    split: GameSplit


class Sources(Strict):
    games: Source
