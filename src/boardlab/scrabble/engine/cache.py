"""Keeps compiled word lists and analyses in the user cache."""

from collections.abc import Callable, Iterable

import numba

from boardlab.core.base.arrays import Array
from boardlab.core.io.array_cache import cached_arrays
from boardlab.scrabble.engine.jit import source_digest

MOST_FILES = {"lexicons": 24, "analyses": 20_000}
"""A lexicon is 15 to 50 MB, and the analysis of a turn 1 kB."""


def cached(
    key: Iterable[bytes], build: Callable[[], dict[str, Array]], kind: str = "lexicons"
) -> dict[str, Array]:
    """Return the arrays that `build` makes. They must depend only on `key` and the source."""
    if numba.config.DISABLE_JIT:  # As plain Python, small integers overflow: keep nothing of it.
        return build()
    source = source_digest(build.__module__).encode()
    return cached_arrays(kind, [source, *key], build, MOST_FILES[kind])
