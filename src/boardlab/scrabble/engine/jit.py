"""numba's decorator as the engine uses it, and two instructions that numba does not offer."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import intrinsic

from boardlab.core.io.sealed_cache import sealed_cache

F = TypeVar("F", bound=Callable[..., Any])


@cache
def source_digest(module: str) -> str:
    """Return the digest of a module's package and the engine, which its code can reach."""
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
    """Mark a part of a hot loop, which is compiled into its caller and cached with it."""
    compiled: F = numba.njit(forceinline=True, **_OPTIONS)(function)
    return compiled


@inlined
def wrapping_product(number: int, factor: int) -> int:
    """Multiply for a hash. It is done unsigned, since numba leaves a signed overflow undefined."""
    return int(np.int64(np.uint64(number) * np.uint64(factor)))


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """numba's locator for a cache folder of our choosing, with subfolders that clones share.

    numba names a subfolder by the source's absolute path, so every clone and queued experiment
    would compile again. Here the folder is named by the source's digest, so the path is not needed.
    """

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return Path(py_file).parent.name


def is_cached(function: Callable[..., Any]) -> bool:
    """Say whether a function of `jit` has been compiled on this machine."""
    folder = sealed_cache(f"numba/{source_digest(function.__module__)}")
    return any(folder.glob(f"*/*.{function.__name__}-*"))


def jit(function: F) -> F:
    """Compile a function, let it release the GIL, and keep its compiled code in the user cache.

    numba notices an edit only in a function's own file, and not in what it calls. So each version
    of the source gets its own `NUMBA_CACHE_DIR`. The settings are then put back for other code.
    """
    usual = numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_DIR = str(sealed_cache(f"numba/{source_digest(function.__module__)}"))
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        compiled: F = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES = usual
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
