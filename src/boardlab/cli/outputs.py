"""Keeps an output flag from replacing an input, or a file of another kind."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from boardlab.core.base.errors import BoardlabError

_HEAD = 1 << 18


class Kind(NamedTuple):
    name: str
    matches: Callable[[Path, bytes], object]
    """Given a file and its first bytes."""


PAGE = Kind(
    "no page",
    lambda path, head: (
        path.suffix.lower() in (".html", ".htm") or head.startswith(b"<!doctype html")
    ),
)
VECTORS = Kind(
    "no .npz file", lambda path, head: path.suffix.lower() == ".npz" or b"ids.npy" in head
)
WORKBOOK = Kind("no workbook", lambda _, head: head.startswith(b"PK\3\4"))
READERS_SGF = Kind("no SGF file of the reader's", lambda _, head: b"AN[boardlab's reader" in head)
STUDY_LIST = Kind(
    "no study list", lambda _, head: len(head) < _HEAD and re.fullmatch(rb"([A-Z]+\n)*", head)
)
"""A lexicon is far longer."""


def table(column: str) -> Kind:
    pattern = rb"(\xef\xbb\xbf)?\"?game_id[^\n]*" + column.encode()
    return Kind("no such table", lambda _, head: re.match(pattern, head))


def spare(out: Path | None, kind: Kind, inputs: Iterable[Path | None] = ()) -> None:
    """Call it before the work, which may take minutes."""
    if out is None or not out.exists():
        return
    if any(path and path.exists() and out.samefile(path) for path in inputs):
        raise BoardlabError(f"the output would overwrite {out}, which is being read")
    if not out.is_file():
        raise BoardlabError(f"{out} is a folder or a device, and the output is a file")
    with out.open("rb") as file:
        head = file.read(_HEAD)
    if head and not kind.matches(out, head):
        raise BoardlabError(f"{out} exists and is {kind.name}, so it was not replaced")
