"""A stage's long work in Python, spread over the cores."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from boardlab.core.base.console import progress
from boardlab.core.base.programs import cores

T = TypeVar("T")
R = TypeVar("R")
WORTH_STARTING = 400
"""By default, fewer items than this are done before other processes would have started."""
PARTS_PER_PROCESS = 6


def count() -> int:
    """Return how many processes to use. The setting `threads` limits them, by that variable."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(limit), cores()) if limit.isdigit() and int(limit) else cores()


def each(function: Callable[[T], R], items: Sequence[T], label: str) -> list[R]:
    """Give each item to the next free process, and return the results in order."""
    from joblib import Parallel, delayed

    pool = Parallel(count() if len(items) > 1 else 1, return_as="generator", batch_size=1)
    return list(progress(pool(delayed(function)(item) for item in items), label, len(items)))


def by_parts(
    function: Callable[[Sequence[T]], R],
    items: Sequence[T],
    label: str,
    worth: int = WORTH_STARTING,
) -> list[R]:
    """Apply a function to runs of the items, and return each run's result in order."""
    if len(items) < worth or count() == 1:
        return [function(items)]
    size = -(-len(items) // (PARTS_PER_PROCESS * count()))
    return each(function, [items[at : at + size] for at in range(0, len(items), size)], label)


def mapped(
    function: Callable[[T], R], items: Sequence[T], label: str, worth: int = WORTH_STARTING
) -> list[R]:
    """Apply a function to each item, and return the results in order."""
    parts = by_parts(lambda part: list(map(function, progress(part, label))), items, label, worth)
    return [result for part in parts for result in part]
