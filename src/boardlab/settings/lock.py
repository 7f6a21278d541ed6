"""`params.lock`: how `params.yaml` and `conf/` stood when a run or `configure` last saw them.

When the two disagree, this is what shows which of them has changed since. Git tracks it, so it
follows `params.yaml` through clones, branches and experiments.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from boardlab.core.base.files import write_text
from boardlab.core.base.stage import Params

PATH = Path("params.lock")
_HEADER = "# Written by boardlab, to tell an edit of conf/ from one of params.yaml. Commit it.\n"

Departures = dict[str, tuple[Any, Any]]
"""For each key in which they differ, the value in `conf/` and the value in `params.yaml`."""
Overridden = dict[str, dict[str, Any]]
"""This gives, for each file of `conf/`, its values that a later file overrides."""


class Lock(BaseModel):
    params: str
    """The digest of the values in `params.yaml`."""
    conf: list[str]
    """The digest of what `conf/` composed to, and of what it would without `conf/local/`."""
    lasting: Departures = {}
    """The values that were edited into `params.yaml`, or applied from an experiment."""
    tried: Departures = {}
    """The values that `dvc exp run -S` set, for that one experiment."""
    overridden: Overridden = {}


def digest(settings: Params) -> str:
    text = json.dumps(settings, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read(root: Path) -> Lock | None:
    """Return the lock, or None if the file is missing or unreadable, as after a merge conflict."""
    try:
        return Lock.model_validate(yaml.safe_load((root / PATH).read_bytes()))
    except (FileNotFoundError, yaml.YAMLError, ValidationError):
        return None


def write(root: Path, lock: Lock) -> None:
    if lock != read(root):
        fields = lock.model_dump(mode="json", exclude_defaults=True)
        write_text(root / PATH, _HEADER + yaml.safe_dump(fields, sort_keys=False))
