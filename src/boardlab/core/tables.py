"""Delimited text, as spreadsheets save it. Every cell is read as text: `NA` may be a word."""

import csv
import io
from collections.abc import Collection, Iterator

from boardlab.core.archives import Member
from boardlab.core.base.errors import BoardlabError
from boardlab.core.text import decode


def rows(file: Member) -> Iterator[tuple[int, list[str]]]:
    """The line number and the stripped cells of each row that is not blank."""
    text = decode(file.data)
    delimiter = max(",;\t|", key=text[:20_000].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise BoardlabError(f"{file.name}, line {reader.line_num}: {error}") from None


def records(
    file: Member, required: Collection[str], optional: Collection[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells in the order asked for, under a header that may follow a title."""
    lines = rows(file)
    missing = list(required)
    for _, (_, cells) in zip(range(20), lines, strict=False):
        header = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
        missing = min(missing, [name for name in required if name not in header], key=len)
        if not missing:
            break
    if missing:
        raise BoardlabError(f"{file.name} has no column named {', '.join(missing)}")
    wanted = [*required, *optional]
    if repeated := [name for name in wanted if header.count(name) > 1]:
        raise BoardlabError(f"{file.name} has two columns named {repeated[0]}")
    places = [header.index(name) if name in header else -1 for name in wanted]
    titles = cells
    for number, cells in lines:
        if any(cells[len(header) :]):
            raise BoardlabError(f"{file.name}, line {number}: there are more cells than columns")
        if cells != titles:
            cells += [""] * (len(header) + 1 - len(cells))
            yield number, [cells[place] for place in places]


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula. `revive` undoes it."""
    return f"'{text}" if text.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else text


def revive(text: str) -> str:
    return text[1:] if text.startswith("'") and inert(text) != text else text
