"""SGF games and problems, read and written. docs/sgf.md lists the forms that are read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from sgfmill.sgf_grammar import escape_text

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import MAX_BYTES_BY_SUFFIX, Member, members
from boardlab.core.io.text import decode
from boardlab.go.formats import grammar, marks, trees
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import IllegalMove, points

MAX_BYTES = MAX_BYTES_BY_SUFFIX[".sgf"]
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([-\w]{1,30})\s*+\]")


class Entry(NamedTuple):
    name: str
    """The file's name, and `#2` and so on if it holds several records."""
    record: Record
    root: dict[str, str]
    """The text of the properties before the first move."""
    played: int = 0
    """For a record that carries a game on from an edit, how many moves come before it."""


def read_path(path: Path) -> list[Entry]:
    """Every record of a file, folder or archive, checked."""
    entries = [entry for file in members(path, (".sgf",)) for entry in read_checked(file)]
    if not entries:
        raise BoardlabError(f"{path} holds no SGF files")
    return entries


def read_checked(file: Member) -> list[Entry]:
    """A fault or an illegal main line is an error; an illegal variation is left out."""
    entries = []
    for entry in read(file):
        if isinstance(entry, BadRecord):
            raise entry
        try:
            main_line = replace(entry.record, tree=tuple(entry.record.main_line()))
            list(main_line.replay(entry.played))
        except IllegalMove as error:
            raise BoardlabError(f"{entry.name}: {error}") from None
        entries.append(entry._replace(record=entry.record.without_illegal_lines()))
    return entries


def read(file: Member) -> Iterator[Entry | BadRecord]:
    """Each record of a file, or why it cannot be read. Moves are not checked for legality."""
    try:
        if len(file.data) > MAX_BYTES:
            raise BadRecord("too large", f"an SGF file may be up to {MAX_BYTES >> 20} MB")
        declared = _CHARSET.search(file.data)
        text = decode(file.data, declared[1].decode() if declared else "")
        every = chain.from_iterable(map(trees.records, grammar.parse(text)))
        found = list(islice(every, grammar.MAX_RECORDS + 1))
        grammar.check_count(len(found))
    except BadRecord as error:
        yield BadRecord(error.reason, f"{file.name}: {error}")
        return
    for number, result in enumerate(found, 1):
        name = file.name if len(found) == 1 else f"{file.name}#{number}"
        if isinstance(result, BadRecord):
            yield BadRecord(result.reason, f"{name}: {result}")
        else:
            name += f" (after move {result.played})" * bool(result.played)
            yield Entry(name, result.record, result.info, result.played)


def write(record: Record, **root: str) -> str:
    """One record as a line of SGF, with `root` as further properties of its first node."""
    start = record.start
    text = [f"(;GM[1]FF[4]CA[UTF-8]SZ[{start.size}]PL[{record.to_play}]"]
    text += [_property(key, value) for key, value in (root | {"C": record.prompt}).items()]
    for key, stones in (("AB", start.black), ("AW", start.white)):
        text.append(key * bool(stones) + "".join(f"[{sgf_point(p)}]" for p in points(stones)))
    forks = {move.parent for index, move in enumerate(record.tree) if move.parent != index - 1}
    right = {index: move.parent for index, move in enumerate(record.tree) if move.right}
    endings = right.keys() - right.values()
    open_forks: list[int] = []
    for index, move in enumerate(record.tree):
        while open_forks and open_forks[-1] >= move.parent and move.parent != index - 1:
            open_forks.pop()
            text.append(")")
        if move.parent in forks:
            open_forks.append(move.parent)
            text.append("(")
        text.append(f";{move.colour}[{sgf_point(move.point)}]{_property('C', move.comment)}")
        if index in endings and not marks.RIGHT.search(move.comment):
            text.append("TE[1]" if move.colour == record.to_play else "N[Correct]")
        elif move.parent in endings:
            text.append("WV[]")
    return "".join(text) + ")" * len(open_forks) + ")\n"


def _property(key: str, value: str) -> str:
    return f"{key}[{escape_text(value.encode()).decode()}]" if value else ""
