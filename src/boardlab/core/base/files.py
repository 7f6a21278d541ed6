"""Atomic outputs, JSON and the user cache."""

import glob
import hashlib
import json
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from boardlab.core.base.errors import BoardlabError, Damaged

ABANDONED_AFTER_SECONDS = 24 * 3600


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """Give a scratch path that becomes the file or folder `target` if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    _sweep(target)
    scratch = target.with_name(f".partial-{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        yield scratch
        if scratch.is_dir() and target.is_dir():  # A kill must not leave half of the old folder.
            old = target.replace(scratch.with_name(scratch.name.replace("-", "-old-", 1)))
            shutil.rmtree(old)
        scratch.replace(target)
    except OSError as error:
        if type(error) is not OSError:  # The subclasses name their file and their cause.
            raise
        cause = error.strerror or f"the disk may be full ({error})"
        raise BoardlabError(f"{target} was not written: {cause}") from None
    finally:
        _remove(scratch)


def _sweep(target: Path) -> None:
    """Remove the scratch of earlier writers of `target` that were killed."""
    for path in target.parent.glob(f".partial-*-{glob.escape(target.name)}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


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
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError:
        raise Damaged(path) from None


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cache_folder(name: str) -> Path:
    """Return a folder that all workspaces share. `BOARDLAB_CACHE` can move it."""
    return Path(os.environ.get("BOARDLAB_CACHE") or user_cache_path("boardlab")) / name


def writable_cache(name: str) -> Path:
    """Return `cache_folder`, for a caller that is about to write there."""
    folder = cache_folder(name)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BoardlabError(
            f"the cache {folder} cannot be written. Set BOARDLAB_CACHE to a folder that can."
        )
    return folder
