"""Delimited text, as spreadsheets save it. Every cell is read as text: `NA` may be a word."""

import csv
import re
from collections.abc import Collection, Iterator

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.core.io.text import decode

MAX_LINES = 10_000_000
LONGEST_LINE = 100_000
SPREADSHEET_ROWS = 1 << 20
_END = "\uffff"
"""A last line of our own, which only a quote that is never closed can swallow."""


def rows(file: Member) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the stripped cells of each row that is not blank."""
    if max(map(file.data.count, b"\r\n")) > MAX_LINES:
        raise BoardlabError(f"{file.name} has over {MAX_LINES:,} lines")
    text = decode(file.data)
    declared = re.match(r'(?i)"?sep=([,;\t|])', text)
    delimiter = declared[1] if declared else _delimiter(text[:20_000].split("\n")[:50])
    reader = csv.reader(_lines(file.name, text), delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if row and row[-1].endswith(_END):
                if row == [_END]:
                    return
                raise csv.Error("a quote is never closed")
            cells = [cell.strip() for cell in row]
            if any(cells) and not (declared and start == 1):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        cause = "a quote is never closed" if "field limit" in str(error) else error
        raise BoardlabError(f"{file.name}, line {start}: {cause}") from None


def _delimiter(lines: list[str]) -> str:
    """Return the delimiter that is on the most lines, as titles and decimals have commas too."""
    return max(",;\t|", key=lambda d: (sum(d in line for line in lines), "".join(lines).count(d)))


def _lines(name: str, text: str) -> Iterator[str]:
    start = number = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        number = number + 1
        if end - start > LONGEST_LINE:
            raise BoardlabError(f"{name}, line {number} has over {LONGEST_LINE:,} characters")
        yield text[start:end]
        start = end
    if number == SPREADSHEET_ROWS:
        raise BoardlabError(
            f"{name} has exactly {number:,} lines: a spreadsheet has cut off the rest. "
            "Use the original file."
        )
    yield _END


def _key(title: str) -> str:
    """`game_id`, `Game ID` and `gameId` are one column."""
    return re.sub(r"[\W_]", "", title.lower())


def records(
    file: Member, required: Collection[str], optional: Collection[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells in the order asked for, under a header that may follow a title."""
    lines = rows(file)
    missing = list(required)
    for _, (_, cells) in zip(range(20), lines, strict=False):
        header = [_key(cell) for cell in cells]
        missing = min(missing, [name for name in required if _key(name) not in header], key=len)
        if not missing:
            break
    if missing:
        raise BoardlabError(f"{file.name} has no column named {', '.join(missing)}")
    wanted = [*required, *optional]
    if repeated := [name for name in wanted if header.count(_key(name)) > 1]:
        raise BoardlabError(f"{file.name} has two columns named {repeated[0]}")
    places = [header.index(key) if key in header else -1 for key in map(_key, wanted)]
    titles = cells
    for number, cells in lines:
        if any(cells[len(header) :]):
            raise BoardlabError(f"{file.name}, line {number}: there are more cells than columns")
        if cells != titles:
            cells += [""] * (len(header) + 1 - len(cells))
            yield number, [cells[place] for place in places]


def inert(text: str) -> str:
    """Return text that a spreadsheet will not take for a formula. `revive` undoes it."""
    return f"'{text}" if text.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else text


def revive(text: str) -> str:
    return text[1:] if text.startswith("'") and inert(text) != text else text
