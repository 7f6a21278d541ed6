"""The form in which a game describes itself. Shared code knows nothing else about any game.

Every command reads every description, so one must be quick to import. It therefore names its
heavier parts, as `pkgutil.resolve_name` takes them, and each is imported by the code that uses it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Stage:
    """A step of the pipeline: the module `<game>.stages.<name>`, and `<game>-<name>` to DVC."""

    name: str
    makes: tuple[str, ...] = ()
    """The paths that it writes, by which a missing file is traced to it."""
    per_model: bool = False
    builds: Literal["network", "encoding"] | None = None
    """The part of a model's settings whose code it runs, and so depends on."""
    feeds_metrics: bool = True
    is_launched: bool = False
    """Whether `trainer.launcher` starts it, as several GPUs need."""


DOWNLOAD = Stage("download", ("data/{game}/raw",))
CLEAN = Stage("clean", ("data/{game}/clean",))
ENCODE = Stage("encode", ("data/{game}/tensors/{model}",), per_model=True, builds="encoding")
TRAIN = Stage(
    "train",
    ("models/{game}/{model}/network", "models/{game}/{model}/curves"),
    per_model=True,
    builds="network",
)
CALIBRATE = Stage("calibrate", ("models/{game}/{model}/",), per_model=True)
PREDICT = Stage("predict", ("outputs/{game}/predictions", "metrics/{game}.json"))
SUBMIT = Stage("submit", feeds_metrics=False)


class Column(NamedTuple):
    """A figure of `metrics/<game>.json` that the summary and the report show."""

    key: str
    heading: str
    better: str | None = "higher"
    """It is `higher`, `lower`, some other words, or None if models cannot be ranked by it."""
    in_study: str = ""
    """The figure that the published study gives."""


class Task(NamedTuple):
    """What a scikit-learn-style estimator is to predict from a game's encoded arrays."""

    target: str
    """The array that holds the truth."""
    output: str
    """The name under which the later stages ask for the prediction."""
    is_binary: bool = False
    """Whether the truth is 0 or 1. The output is then a margin, which is above 0 for a 1."""
    hidden: tuple[str, ...] = ()
    """The other arrays that give the truth away, and so can never be inputs."""


class PlayerSetting(NamedTuple):
    """A key that `boardlab settings` saves."""

    key: str
    help: str
    check: str
    """It names a function that refuses a bad value, and returns the one to save."""


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    """The name of its package, of its group in `conf/`, and of its command."""
    title: str
    stages: tuple[Stage, ...]
    headline: str
    """The measure by which its models are compared, unless another is asked for."""
    columns: tuple[Column, ...]
    unit: str
    """What one row of its predictions is about, in the plural."""
    limits: str
    """What each model's card says that it cannot do."""

    settings: str
    """It names a module whose `Settings` and `Sources` check `<game>` and `data.<game>`."""
    measures: str
    """It names a module with `MEASURES`, `ITEM`, and `sliced`, which makes the report's slices."""
    report: str = "boardlab.core.report.plain"
    """It names a module whose `draw` fills its section of the report, and `TEMPLATE` shows it."""
    commands: str | None = None
    """It names a click group of players' commands. A command for each stage is added to it."""
    packaging: str | None = None
    """It names the module with which `boardlab promote` copies its models into the package."""
    app: str | None = None
    """It names the class of its part of the web app."""

    encodings: Mapping[str, str] = field(default_factory=dict)
    """Each encoding's `_target_`, under the name that stored models know it by."""
    task: Task | None = None
    """With one, any estimator may be a model of this game."""
    has_synthetic_demo: bool = True
    decimals: int = 3
    path_settings: tuple[str, ...] = ()
    """These settings name a file, as each source's `path` does."""
    empty_files: tuple[str, ...] = ()
    """The files that its stages depend on, and that are empty in a new workspace."""
    player_settings: tuple[PlayerSetting, ...] = ()
    examples: tuple[str, ...] = ()
    """These commands are suggested after a run.

    `{demo}` stands for the game's folder of demo data.
    """

    def is_synthetic(self, profile: str) -> bool:
        return profile == "demo" and self.has_synthetic_demo

    def data_label(self, profile: str) -> str:
        """The profile `full` is a longer recipe for the same public data."""
        if self.is_synthetic(profile):
            return "synthetic demo"
        return "public" if profile == "full" else profile
