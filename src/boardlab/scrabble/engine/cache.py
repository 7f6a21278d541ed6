"""Keeps compiled word lists in the user cache."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress

from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from boardlab.core.base.arrays import Array
from boardlab.core.base.files import atomic, cache_folder
from boardlab.scrabble.engine.jit import SOURCE_DIGEST

MOST_FILES = 24
"""Each is 15 to 50 MB. The ones used longest ago make room."""


def cached(key: Iterable[bytes], build: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """The arrays that `build` makes, which must depend on nothing but `key` and the source."""
    digest = hashlib.sha256(SOURCE_DIGEST.encode())
    for part in key:
        digest.update(hashlib.sha256(part).digest())
    folder = cache_folder("lexicons")
    path = folder / f"{digest.hexdigest()[:24]}.safetensors"
    with suppress(FileNotFoundError, SafetensorError):
        arrays = load_file(path)
        path.touch()
        return arrays
    arrays = build()
    with atomic(path) as scratch:
        scratch.write_bytes(save(arrays))
    with suppress(FileNotFoundError):  # Another process may be tidying too.
        newest_first = sorted(folder.glob("[!.]*"), key=lambda file: -file.stat().st_mtime)
        for old in newest_first[MOST_FILES:]:
            old.unlink()
    return arrays
