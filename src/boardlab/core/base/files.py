"""Atomic outputs, JSON and the user cache."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """A scratch path, for a file or a folder, that becomes `target` only if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".partial-{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        yield scratch
        if scratch.is_dir() and target.is_dir():
            shutil.rmtree(target)
        scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_folder(target: Path) -> Iterator[Path]:
    with atomic(target) as scratch:
        scratch.mkdir()
        yield scratch


def write_text(target: Path, text: str) -> None:
    with atomic(target) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(target: Path, value: Any, decimals: int | None = None) -> None:
    if decimals is not None:
        value = json.loads(json.dumps(value), parse_float=lambda x: round(float(x), decimals))
    write_text(target, json.dumps(value, indent=2, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def cache_folder(name: str) -> Path:
    """A folder that all workspaces and experiments share, under `BOARDLAB_CACHE` if that is set."""
    return Path(os.environ.get("BOARDLAB_CACHE") or user_cache_path("boardlab")) / name
