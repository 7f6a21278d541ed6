"""Tables, notices and progress. Only results go to standard output."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a user's file, less the characters that would drive the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[Any]], decimals: int = 3) -> str:
    """Aligned text, with numbers to the right and nothing for None."""
    body = [list(row) for row in rows]
    columns = []
    for index, title in enumerate(header):
        values = [row[index] for row in body]
        cells = [title] + [
            f"{v:.{decimals}f}" if isinstance(v, float) else "" if v is None else printable(str(v))
            for v in values
        ]
        align = str.rjust if any(isinstance(v, int | float) for v in values) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def bar_options() -> dict[str, Any]:
    """Options for tqdm: quick work shows no bar, and a log file gets few updates."""
    interval = 0.2 if sys.stderr.isatty() else 15
    return {"file": sys.stderr, "leave": False, "delay": max(1, interval), "mininterval": interval}


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(items, desc=label, total=total, **bar_options())
    return bar
