"""GCG game records, as Quackle, Macondo, Woogles and cross-tables write them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member, members_and_faults
from boardlab.core.io.json_files import parse_json
from boardlab.core.io.text import decode
from boardlab.scrabble.formats import gcg_record
from boardlab.scrabble.formats.gcg_record import Line
from boardlab.scrabble.game import Game

MAX_GCG_BYTES = 4 << 20
SUFFIXES = (".gcg", ".json", ".txt")

_HEADER = re.compile(
    r"(?i)#(player[0-9]|character-encoding|title|description|id|lexicon|game-\w+|board-layout"
    r"|tile(-\w+)?|variant)( |$)"
)
_GAME_LINE = re.compile(r"(?im)^\s*(#player[12] |>.*:.* [+-][0-9])")
_HEAD = 1 << 12
_ENCODING_PRAGMA = "#character-encoding"
_ENCODING = re.compile(rb"(?i)#character-encoding +([-\w]{1,30})")


class Record(NamedTuple):
    """One game's lines, which are not parsed yet."""

    name: str
    lines: list[Line]

    @property
    def text(self) -> str:
        """The game as a GCG file of its own, in UTF-8."""
        kept = (line for _, line in self.lines if not line.lower().startswith(_ENCODING_PRAGMA))
        return "".join(f"{line}\n" for line in (f"{_ENCODING_PRAGMA} UTF-8", *kept))

    def parse(self) -> Game:
        return gcg_record.parse(self.name, self.lines)


def read_path(path: Path) -> Iterator[Game | BadRecord]:
    """Yield each game of a file, folder or archive, or why it cannot be read."""
    for file in members_and_faults(path, SUFFIXES):
        if isinstance(file, BadRecord):
            yield file
        elif file.name == path.name or not is_other_text(file):
            yield from read(file)


def is_other_text(file: Member) -> bool:
    """A folder of games may also hold notes and word lists."""
    return file.name.lower().endswith(".txt") and not _GAME_LINE.search(_decode(file.data[:_HEAD]))


def read(file: Member) -> Iterator[Game | BadRecord]:
    for record in records(file):
        try:
            yield record if isinstance(record, BadRecord) else record.parse()
        except BadRecord as error:
            yield error.with_traceback(None)


def of_text(name: str, text: str) -> Record:
    """Return the record of a text that holds one game."""
    return Record(name, list(_lines(text)))


def records(file: Member) -> Iterator[Record | BadRecord]:
    """A `.json` file is a nest of objects and arrays with GCG texts at the bottom."""
    is_json = file.name.lower().endswith(".json")
    try:
        texts = _nested(file.name, parse_json(file)) if is_json else [file]
    except BadRecord as error:
        yield error
        return
    for name, data in texts:
        if len(data) > MAX_GCG_BYTES:
            yield BadRecord("too large", f"{name} is over {MAX_GCG_BYTES >> 20} MB of GCG")
            continue
        games = list(_split(_lines(_decode(data))))
        for number, lines in enumerate(games, 1):
            yield Record(f"{name}, game {number}" if len(games) > 1 else name, lines)


def _nested(name: str, root: object) -> Iterator[tuple[str, bytes]]:
    stack: list[tuple[str, Iterator[tuple[object, object]]]] = [("", iter([(name, root)]))]
    while stack:
        folder, items = stack[-1]
        for key, node in items:
            name = f"{folder}{key}"[-200:]
            if isinstance(node, dict | list):
                inner = node.items() if isinstance(node, dict) else enumerate(node, 1)
                stack.append((f"{name}/", iter(inner)))
                break
            if isinstance(node, str) and (name.endswith(".gcg") or re.match(r"\s*[#>]", node)):
                yield name, node.encode(errors="replace")
        else:
            stack.pop()


def _decode(data: bytes) -> str:
    declared = _ENCODING.match(data)
    return decode(data, declared[1].decode() if declared else "")


def _lines(text: str) -> Iterator[Line]:
    """Yield the lines that are not blank.

    Files joined end to end keep their DOS and byte-order marks.
    """
    for number, line in enumerate(re.sub("[\x1a\ufeff]", "", text).split("\n"), 1):
        if fields := line.split():
            yield number, " ".join(fields)


def _split(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A game ends where its events give way to a header that seats a player again."""
    record: list[Line] = []
    seats: set[str] = set()
    has_events = False
    header_at = None
    for number, line in lines:
        if line.startswith(">"):
            has_events = True
            header_at = None
        elif header := _HEADER.match(line):
            header_at = len(record) if header_at is None else header_at
            if (pragma := header[1].lower()) in seats and has_events:
                yield record[:header_at]
                record = record[header_at:]
                seats = set()
                has_events = False
            if pragma.startswith("player"):
                seats.add(pragma)
        record.append((number, line))
    yield record
