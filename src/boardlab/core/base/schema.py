"""The types from which each game builds the schema of its settings."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, model_validator

Count = Annotated[int, Field(ge=1)]
Whole = Annotated[int, Field(ge=0)]
Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(gt=0, lt=1)]
Text = Annotated[str, Field(min_length=1)]
Selection = Annotated[str, Field(pattern=r"^\w+(\[\d*:\d*\])?$")]
ModelName = Annotated[str, Field(pattern=r"^[A-Za-z][\w-]*$")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Call(Strict):
    """A `_target_`, whose other keys `settings.targets` holds to its signature."""

    model_config = ConfigDict(extra="allow")
    target: Text = Field(alias="_target_")


class Optimizer(Call):
    lr: Positive


class Recipe(Strict):
    seed: Whole
    epochs: Count
    patience: Count | None
    batch_size: Count
    shuffle: bool
    optimizer: Optimizer | None
    schedule: Literal["constant", "cosine"]


class EstimatorRecipe(Strict):
    seed: Whole
    inputs: Annotated[list[Selection], Field(min_length=1)] | None = None
    """The encoded arrays that it sees. By default it sees all that do not give the truth away."""


def _sort_of_recipe(recipe: Any) -> str:
    is_short = isinstance(recipe, dict) and recipe.keys() <= EstimatorRecipe.model_fields.keys()
    return "(estimator)" if is_short else "(network)"


AnyRecipe = Annotated[
    Annotated[Recipe, Tag("(network)")] | Annotated[EstimatorRecipe, Tag("(estimator)")],
    Discriminator(_sort_of_recipe),
]


class NetworkCode(Strict):
    """Files or folders that a stage depends on, besides those that it imports."""

    network: Text | None = None


class Code(NetworkCode):
    encoding: Text | None = None


class EncodedModel(Strict):
    code: Code | None = None
    encoding: Call
    network: Call
    train: AnyRecipe


class GameSplit(Strict):
    validation: Share
    test: Share
    seed: Whole

    @model_validator(mode="after")
    def _leaves_games_to_train_on(self) -> Self:
        if self.validation + self.test >= 1:
            raise ValueError("validation and test leave nothing to train on")
        return self


class File(Strict):
    url: Annotated[str, Field(pattern=r"^https?://")]
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    members: list[str] = []


class Source(Strict):
    path: Text
    files: list[File]
    terms: str
