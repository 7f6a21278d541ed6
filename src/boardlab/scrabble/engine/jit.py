"""numba's decorator as the engine uses it, and two instructions that numba does not offer."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self, TypeVar

import numba
import numpy as np
from numba.extending import intrinsic

from boardlab.scrabble.engine.compiled_cache import checked_folder

F = TypeVar("F", bound=Callable[..., Any])


@cache
def source_digest(module: str) -> str:
    """Of all that a module's compiled code can reach: its own top package, and the engine."""
    root = Path(str(files("boardlab.scrabble")))
    own = "".join(module.split(".")[2:3])
    patterns = ("rules.py", "formats/words.py", "formats/play_features.py", "engine/*.py")
    sources = sorted({path for each in (*patterns, f"{own}/**/*.py") for path in root.glob(each)})
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


variable: Callable[[int], int] = np.int64  # type: ignore[assignment]
"""Wrap a constant argument in this, or numba compiles the callee again for that one value."""
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
"""No function is passed as a value, so none needs the wrapper that is compiled for that."""


def inlined(function: F) -> F:
    """For the parts of a hot loop: they are compiled into their caller, and cached with it."""
    compiled: F = numba.njit(forceinline=True, **_OPTIONS)(function)
    return compiled


@inlined
def wrapping_product(number: int, factor: int) -> int:
    """Multiply for a hash. It is done unsigned, since numba leaves a signed overflow undefined."""
    return int(np.int64(np.uint64(number) * np.uint64(factor)))


class Locator:
    """Tells numba where a function's compiled code is kept, by its `CACHE_LOCATOR_CLASSES` setting.

    numba's own notices an edit only in a function's file, and not in what it calls. It also goes
    by that file's path, so every clone and queued experiment would compile again. This one goes
    by all the source that compiled code can reach.
    """

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        module = function.__module__
        self._folder = checked_folder(source_digest(module)) / module
        self._py_file, self._line = Path(file), function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(self._py_file.read_bytes()).digest()

    def get_disambiguator(self) -> str:
        return str(self._line)


def is_cached(function: Callable[..., Any]) -> bool:
    """Say whether a function of `jit` has been compiled on this machine."""
    module = function.__module__
    return any(
        (checked_folder(source_digest(module)) / module).glob(f"*.{function.__name__}-*.nbc")
    )


def jit(function: F) -> F:
    """Compile, release the GIL, and cache on disk."""
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        compiled: F = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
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
