"""Work that spends its time outside Python, spread over the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from boardlab.core.base.console import progress
from boardlab.core.base.programs import cores

T = TypeVar("T")
R = TypeVar("R")
MOST = 4
"""More threads than this usually only wait for the interpreter."""


def mapped(function: Callable[[T], R], items: Sequence[T], label: str, most: int = MOST) -> list[R]:
    """Apply a function to each item on several threads, and return the results in order."""
    pool = ThreadPoolExecutor(min(most, cores()))
    try:
        return list(progress(pool.map(function, items), label, len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
