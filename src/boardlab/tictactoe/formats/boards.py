"""Boards as people type them and as the UCI file lists them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardlab.core import tables
from boardlab.core.archives import Member
from boardlab.core.base.errors import BadRecord, BoardlabError

_LABELS = dict.fromkeys(("positive", "true", "1"), True) | dict.fromkeys(
    ("negative", "false", "0"), False
)
_CELL_NAMES = [
    f"{row}{column}"
    for row in ("top", "middle", "bottom")
    for column in ("left", "middle", "right")
]
_CELLS = frozenset("xob")


class Row(NamedTuple):
    place: str
    board: str
    x_wins: bool | None


def parse(text: str) -> str:
    """Nine cells, in either case, perhaps with commas, slashes or spaces between them."""
    board = re.sub(r"[\s,;/|]", "", text.lower())
    if len(board) != 9 or not _CELLS.issuperset(board):
        raise BadRecord("not a board", f"{text[:40]!r} is not nine of x, o and b, row by row")
    return board


def read(file: Member) -> Iterator[Row | BadRecord]:
    """A board a line, as one word or nine cells, perhaps labelled, perhaps under a header."""
    order: list[int] | None = None
    started = False
    for number, cells in tables.rows(file):
        place = f"{file.name}, line {number}"
        cells = [cell.lower() for cell in cells]
        if named := _column_order(cells):
            order = named
            continue
        marks = [cell for cell in cells if cell in _CELLS]
        if order and len(cells) > max(order):
            marks = [cells[column] for column in order]
        words = [cell for cell in cells if re.fullmatch(r"[xob\s/]{5,}", cell)]
        if not (started or words or len(marks) > 4):
            continue  # A title, or a header with other names.
        started = True
        labels = [_LABELS[cell] for cell in cells if cell in _LABELS and not cell.isdigit()]
        try:
            board = parse(words[0] if words else ",".join(marks or cells))
            yield Row(place, board, labels[0] if labels else _LABELS.get(cells[-1]))
        except BadRecord as error:
            yield BadRecord(error.reason, f"{place}: {error}")
    if not started:
        raise BoardlabError(f"{file.name} holds no boards: nine of x, o and b, row by row")


def _column_order(header: list[str]) -> list[int] | None:
    """Where the nine cells are, if the header numbers them or gives UCI's names."""
    names = [re.sub(r"[^a-z0-9]|square|cell|^v", "", name) for name in header]
    initials = ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"]
    for wanted in (list("123456789"), list("012345678"), _CELL_NAMES, initials):
        if set(wanted) <= set(names) and (wanted[0] != "1" or "0" not in names):
            return [names.index(name) for name in wanted]
    return None
