"""Boards as people type them and as the UCI file lists them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io import tables
from boardlab.core.io.archives import Member

MAX_BYTES = 8 << 20

_LABELS = {
    **dict.fromkeys(("positive", "true", "yes", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("negative", "false", "no", "falsch", "faux", "falso"), False),
}
_DIGITS = {
    f"{int(wins)}{decimals}": wins for wins in (True, False) for decimals in ("", ".0", ",0")
}
_RESULT_NAMES = ("class", "result", "label", "target", "xwins", "10")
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
    """Read nine cells, in either case, perhaps with commas, slashes or spaces between them."""
    board = re.sub(r"[\s,;/|]", "", text.lower())
    if len(board) != 9 or not _CELLS.issuperset(board):
        raise BadRecord("not a board", f"{text[:40]!r} is not nine of x, o and b, row by row")
    return board


def read(file: Member) -> Iterator[Row | BadRecord]:
    """Yield each line's board, which is one word or nine cells, and may have a label."""
    if len(file.data) > MAX_BYTES:
        raise BoardlabError(f"{file.name} is over {MAX_BYTES >> 20} MB of boards")
    order: list[int] | None = None
    result: int | None = None
    started = False
    for number, cells in tables.rows(file):
        place = f"{file.name}, line {number}"
        cells = [cell.lower() for cell in cells]
        if cells[0].startswith(("%", "@", "# ", "//")):
            continue
        if not any(cells[1:]):
            cells = cells[0].split()
        names = [re.sub(r"[^a-z0-9]|square|cell|^v", "", cell) for cell in cells]
        if (named := _column_order(names)) or not (started or _resembles_board(cells)):
            order = named or order  # A header, or a title.
            result = next((names.index(name) for name in _RESULT_NAMES if name in names), None)
            continue
        started = True
        try:
            yield Row(place, _board(cells, order), _label(cells, result))
        except BadRecord as error:
            yield BadRecord(error.reason, f"{place}: {error}")
    if not started:
        raise BoardlabError(f"{file.name} holds no boards: nine of x, o and b, row by row")


def _resembles_board(cells: list[str]) -> bool:
    """A damaged first row must be reported, not passed over as a title."""
    words = [
        cell for cell in cells if len(cell) < 20 and not re.search(r"[^\Wxob0_].*[^\Wxob0_]", cell)
    ]
    return sum(mark in _CELLS for word in words for mark in word) >= 3


def _board(cells: list[str], order: list[int] | None) -> str:
    if order and len(cells) > max(order):
        return parse(",".join(cells[column] for column in order))
    runs = [cell for cell in cells if re.fullmatch(r"[xob\s/|,;]+", cell)]
    words = [run for run in runs if len(run) >= 9]
    return parse(",".join(words or runs or cells))


def _label(cells: list[str], result: int | None) -> bool | None:
    """Without a header, a digit is the result only in the last column: elsewhere it is an index."""
    if result is not None and result < len(cells):
        return (_LABELS | _DIGITS).get(cells[result])
    worded = (_LABELS[cell] for cell in cells if cell in _LABELS)
    return next(worded, _DIGITS.get([cell for cell in cells if cell][-1]))


def _column_order(names: list[str]) -> list[int] | None:
    """Return where the nine cells are, if the header numbers them or gives UCI's names."""
    names = [re.sub("cent(er|re)", "middle", name) for name in names]
    names = ["middlemiddle" if name == "middle" else name for name in names]
    initials = ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"]
    for wanted in (list("123456789"), list("012345678"), _CELL_NAMES, initials):
        if set(wanted) <= set(names) and (wanted[0] != "1" or "0" not in names):
            return [names.index(name) for name in wanted]
    return None
