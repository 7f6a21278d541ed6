"""numba's decorator as the engine uses it, and two instructions that numba does not offer."""

import hashlib
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.extending import intrinsic

from boardlab.core.base.files import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def _source_digest() -> str:
    package = Path(str(files("boardlab.scrabble")))
    patterns = (
        "rules.py",
        "formats/words.py",
        "formats/play_features.py",
        "engine/*.py",
        "encodings/*/*.py",
    )
    sources = sorted(source for pattern in patterns for source in package.glob(pattern))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


SOURCE_DIGEST = _source_digest()


def inlined(function: F) -> F:
    """For the parts of a hot loop: they are compiled into their caller, and cached with it."""
    compiled: F = numba.njit(forceinline=True, error_model="numpy")(function)
    return compiled


def jit(function: F) -> F:
    """Compile, release the GIL, and cache on disk.

    numba notices an edit only in a function's own file, not in what it calls, so the cache's
    folder is named after all the source that compiled code can reach.
    """
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder("numba") / SOURCE_DIGEST)
    try:
        compiled: F = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = usual
    return compiled


@intrinsic
def _count_bits(_: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def _lowest_bit(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, True))

    return numba.int64(numba.int64), emit


count_bits: Callable[[int], int] = _count_bits
lowest_bit: Callable[[int], int] = _lowest_bit
