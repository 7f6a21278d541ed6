"""What each trial of a search tried and scored, kept for `compare` to draw."""

from pathlib import Path
from typing import Any, NamedTuple

from boardlab.core.base.files import read_json, write_json
from boardlab.experiments.runner import LOGS


class Tried(NamedTuple):
    name: str
    point: dict[str, Any]
    value: float | None
    """Its validation figure, or None if it was given up or failed."""
    is_leader: bool


class Record(NamedTuple):
    trials: list[Tried]
    logarithmic: list[str]
    """The keys whose range is on a logarithmic scale."""


def save(root: Path, name: str, record: Record) -> None:
    trials = [each._asdict() for each in record.trials]
    write_json(root / LOGS / f"{name}.json", {"trials": trials, "log": record.logarithmic})


def load(root: Path, name: str) -> Record | None:
    path = root / LOGS / f"{name}.json"
    if Path(name).name != name or not path.exists():
        return None
    stored = read_json(path)
    return Record([Tried(**each) for each in stored["trials"]], stored["log"])
