"""What a notebook gives in place of a file's path: a path with `~`, text, or a list of either."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from boardlab.core.base.errors import BoardlabError

Given = str | PathLike[str]
_TEXT = re.compile(r"\n|\A\s*\(\s*;")
"""No path has a line break, or starts as an SGF record does."""


def path(given: Given) -> Path:
    if not isinstance(given, str | PathLike):
        raise BoardlabError(f"a path was expected, and not a {type(given).__name__}")
    return Path(given).expanduser()


@contextmanager
def files(given: Given | Iterable[Given], suffix: str) -> Iterator[list[Path]]:
    """Give a path for each thing. Text goes to a scratch file, to be read as any file is."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    things = list(given) if is_many else [given]  # type: ignore[arg-type]
    if not things:
        raise BoardlabError("the list of games or problems is empty")
    with tempfile.TemporaryDirectory() as scratch:
        found = []
        for number, thing in enumerate(things, 1):
            if isinstance(thing, str) and _TEXT.search(thing):
                saved = Path(scratch, f"text-{number}{suffix}")
                saved.write_text(thing, encoding="utf-8", errors="replace", newline="")
                found.append(saved)
            else:
                found.append(path(thing))  # type: ignore[arg-type]
        yield found


@contextmanager
def file(given: Given, suffix: str) -> Iterator[Path]:
    with files([given], suffix) as (only,):
        yield only
