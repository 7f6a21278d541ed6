"""One bad record, or one bad file, costs only itself."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError

T = TypeVar("T")
R = TypeVar("R")


def usable(results: Iterable[T | BoardlabError]) -> list[T]:
    """Return the good results, and name and count the faults in warnings.

    With nothing else, the first is raised.
    """
    kept: list[T] = []
    faults: list[BoardlabError] = []
    for result in results:
        if isinstance(result, BoardlabError):
            faults.append(result.with_traceback(None))
        else:
            kept.append(result)
    if faults and not kept:
        raise faults[0]
    for fault in faults:
        note(f"warning: skipped {fault}")
    if faults:
        note(f"warning: {len(faults)} of {len(faults) + len(kept)} skipped")
    return kept


def attempts(
    work: Callable[[T], R], items: Iterable[T | BoardlabError]
) -> Iterator[R | BoardlabError]:
    """Yield each item's result, or its fault."""
    for item in items:
        try:
            yield item if isinstance(item, BoardlabError) else work(item)
        except BoardlabError as error:
            yield error
