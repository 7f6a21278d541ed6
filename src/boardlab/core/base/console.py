"""Tables, notices and progress. Only results go to standard output."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Return text from a user's file, less the characters that would drive the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[Any]], decimals: int = 3) -> str:
    """Return aligned text, with numbers to the right and nothing for None."""
    from tabulate import tabulate

    body = [list(row) for row in rows]
    numeric = [any(isinstance(row[at], int | float) for row in body) for at in range(len(header))]
    cells = [[_cell(value, decimals) for value in row] for row in body]
    sides = ["right" if is_numeric else "left" for is_numeric in numeric]
    # As a row, the header gets no padding. A word such as INFINITY must not be read as a number.
    return tabulate([header, *cells], tablefmt="plain", colalign=sides, disable_numparse=True)


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "" if value is None else printable(str(value))


def bar_options() -> dict[str, Any]:
    """Return tqdm's options, so that quick work shows no bar and a log gets few updates."""
    interval = 0.2 if sys.stderr.isatty() else 15
    return {"file": sys.stderr, "leave": False, "delay": max(1, interval), "mininterval": interval}


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Show a bar, unless this process works for another, which shows its own."""
    from multiprocessing import current_process

    from tqdm import tqdm

    if current_process().name != "MainProcess":
        return items
    bar: Iterable[T] = tqdm(items, desc=label, total=total, **bar_options())
    return bar


def some_of(names: Sequence[str], most: int) -> str:
    """List the first few names, and count the rest."""
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
