"""The keys of `params.yaml` and the values that each may take."""

import difflib
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params

Count = Annotated[int, Field(ge=1)]
Whole = Annotated[int, Field(ge=0)]
Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(gt=0, lt=1)]
Text = Annotated[str, Field(min_length=1)]
ModelName = Annotated[str, Field(pattern=r"^[A-Za-z][\w-]*$")]
_UPGRADING = (
    "If an earlier release made this workspace, bring its conf/ up to date: see Upgrading, "
    "in boardlab's CHANGELOG.md."
)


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


class NetworkCode(Strict):
    """Files or folders that a stage depends on, besides those that it imports."""

    network: Text | None = None


class Code(NetworkCode):
    encoding: Text | None = None


class Trials(Strict):
    folds: Annotated[int, Field(ge=2)]
    seeds: Count
    random_starts: Whole


class TicTacToeModel(Strict):
    code: NetworkCode | None = None
    network: Call
    train: Recipe
    trials: Trials


class EncodedModel(Strict):
    code: Code | None = None
    encoding: Call
    network: Call
    train: Recipe


class Block(Strict):
    dimensions: Count
    whiten: NonNegative
    supervise: NonNegative


class GoCalibration(Strict):
    blocks: dict[str, Block]
    views: dict[Literal["shape", "technique", "blend"], dict[str, NonNegative]]
    visits: Annotated[list[Count], Field(min_length=1)] | None = None
    """Only a reader has these."""


class Mining(Strict):
    games: Whole
    classics: Whole


class GoModel(EncodedModel):
    calibrate: GoCalibration
    mine: Mining | None = None

    @model_validator(mode="after")
    def _only_a_reader_mines(self) -> Self:
        if self.mine and not self.calibrate.visits:
            raise ValueError("only a reader can mine, and a reader has calibrate.visits")
        return self


class ScrabbleCalibration(Strict):
    instead_of_negative: float
    abandoned_after: Count


class ScrabbleModel(EncodedModel):
    calibrate: ScrabbleCalibration


class BoardSplit(Strict):
    train: Share
    seed: Whole


class GameSplit(Strict):
    validation: Share
    test: Share
    seed: Whole

    @model_validator(mode="after")
    def _leaves_games_to_train_on(self) -> Self:
        if self.validation + self.test >= 1:
            raise ValueError("validation and test leave nothing to train on")
        return self


class Benchmark(Strict):
    test: dict[str, Annotated[float, Field(ge=0, le=1)]]
    validation: dict[str, Annotated[float, Field(ge=0, le=1)]]
    seed: Whole


class TicTacToe(Strict):
    models: Annotated[dict[ModelName, TicTacToeModel], Field(min_length=1)]
    split: BoardSplit


class Adaptation(Strict):
    penalty: Positive
    held_out: Share


class Go(Strict):
    models: Annotated[dict[ModelName, GoModel], Field(min_length=1)]
    split: GameSplit
    benchmark: Benchmark
    adapt: Adaptation
    serve: list[str]


class Booster(Strict):
    max_iter: Count
    learning_rate: Positive


class LeaveLearning(Strict):
    rounds: Count
    boards: Count
    seed: Whole


class Scrabble(Strict):
    models: Annotated[dict[ModelName, ScrabbleModel], Field(min_length=1)]
    split: GameSplit
    rack_only: Booster
    leaves: LeaveLearning
    words: Text | None
    lexicon: Text | None


class File(Strict):
    url: Annotated[str, Field(pattern=r"^https?://")]
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    members: list[str] = []


class Source(Strict):
    path: Text
    files: list[File]
    terms: str


class CompetitionSource(Source):
    kaggle: Annotated[str, Field(pattern=r"^[\w-]+$")] | None


class TicTacToeSources(Strict):
    boards: Source


class GoSources(Strict):
    games: Source
    books: Source
    gogameguru: Source
    classes: Source
    generated: Source
    network: Source
    classics: Source


class ScrabbleSources(Strict):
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


class Data(Strict):
    profile: Text
    tictactoe: TicTacToeSources
    go: GoSources
    scrabble: ScrabbleSources


class Download(Strict):
    timeout: Positive
    tries: Count
    backoff: NonNegative


class Trainer(Strict):
    """Any other key is an argument of Lightning's Trainer; `settings.targets` checks its name."""

    model_config = ConfigDict(extra="allow")
    accelerator: Literal["auto", "cpu", "gpu", "cuda", "mps", "tpu"]
    precision: (
        Annotated[str, Field(pattern=r"^(bf16|16|32|64|transformer-engine)\b")]
        | Literal[16, 32, 64]
    )
    launcher: Text


class Settings(Strict):
    download: Download
    trainer: Trainer
    tictactoe: TicTacToe
    go: Go
    scrabble: Scrabble
    data: Data


def unknown_key(key: str, known: list[str]) -> str:
    nearest = difflib.get_close_matches(key, known, 1, 0)
    return f"{key} is not a setting" + (f"; the nearest is {nearest[0]}" if nearest else "")


def flatten(tree: Any, prefix: str = "") -> dict[str, Any]:
    """A nest of settings as dotted keys."""
    if not isinstance(tree, dict) or not tree:
        return {prefix[:-1]: tree}
    return {k: v for key, node in tree.items() for k, v in flatten(node, f"{prefix}{key}.").items()}


def validate(params: Params) -> None:
    try:
        Settings.model_validate(params)
    except ValidationError as error:
        faults = {".".join(map(str, fault["loc"])): fault for fault in error.errors()}
        extra = tuple(key for key, fault in faults.items() if fault["type"] == "extra_forbidden")
        known = [key for key in (*flatten(params), *faults) if not key.startswith(extra)]
        lines = [unknown_key(key, known) for key in extra] or [
            f"{key} is missing"
            if fault["type"] == "missing"
            else f"{key} is {fault['input']!r}: {fault['msg'].lower()}"
            for key, fault in faults.items()
        ]
        if any(fault["type"] == "missing" for fault in faults.values()) and not extra:
            lines.append(_UPGRADING)
        raise BoardlabError("\n".join(lines)) from None
