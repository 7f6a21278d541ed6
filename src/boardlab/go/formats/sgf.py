"""SGF, as text to trees and as records to text. docs/sgf.md lists the forms that are read."""

import re

from sgfmill.sgf_grammar import escape_text

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.text import decode
from boardlab.go.formats import grammar, marks
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import points

_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([-\w]{1,30})\s*+\]")


def parse(data: bytes) -> list[grammar.Tree | BadRecord]:
    declared = _CHARSET.search(data)
    return grammar.parse(decode(data, declared[1].decode() if declared else ""))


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
        if index in endings and not marks.says_right(move.comment):
            text.append("TE[1]" if move.colour == record.to_play else "N[Correct]")
        elif move.parent in endings:
            text.append("WV[]")
    return "".join(text) + ")" * len(open_forks) + ")\n"


def _property(key: str, value: str) -> str:
    return f"{key}[{escape_text(value.encode()).decode()}]" if value else ""
