"""SGF, as text to trees and as records to text.

docs/reference/go-files.md lists the forms that are read.
"""

import re

from sgfmill.sgf_grammar import escape_text

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.text import UTF_8, decode, encoding_of
from boardlab.go import tasks
from boardlab.go.formats import grammar, marks
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import points

_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([-\w]{1,30})\s*+\]")
_DEFAULT_CHARSET = "iso-8859-1"
"""East Asian editors leave this default in, so it declares nothing."""


def parse(data: bytes) -> list[grammar.Tree | BadRecord]:
    charset = _CHARSET.search(data)
    declared = charset[1].decode().lower() if charset else ""
    if declared == _DEFAULT_CHARSET:
        declared = ""
    if declared == "utf-8":
        data = _without_cut_characters(data)
    encoding = encoding_of(data, declared)
    try:
        trees = grammar.parse(decode(data, declared))
    except BadRecord as fault:
        raise _naming(encoding, fault) from None
    return [_naming(encoding, each) if isinstance(each, BadRecord) else each for each in trees]


def _without_cut_characters(data: bytes) -> bytes:
    """Servers cut a long name inside a character. If more is amiss, the text is not UTF-8."""
    text = data.decode("utf-8", "replace")
    is_mostly_whole = text.count("\N{REPLACEMENT CHARACTER}") <= len(data) - len(text)
    return text.encode() if is_mostly_whole else data


def _naming(encoding: str, fault: BadRecord) -> BadRecord:
    """In the wrong encoding, a character's last byte can pass for `]` or for its escape."""
    if encoding == UTF_8 or fault.reason != "not SGF":
        return fault
    advice = "save it as UTF-8, or name its encoding: CA[GBK], CA[Shift_JIS] or CA[Big5]"
    return BadRecord(
        fault.reason, f"{fault}. It was read as {encoding}; if that is wrong, {advice}"
    )


def write(record: Record, **root: str) -> str:
    """Return one record as a line of SGF, with `root` as further properties of its first node."""
    start = record.start
    text = [f"(;GM[1]FF[4]CA[UTF-8]SZ[{start.size}]PL[{record.to_play}]"]
    text += [_property(key, value) for key, value in (root | {"C": record.prompt}).items()]
    for key, stones in (
        ("AB", start.black),
        ("AW", start.white),
        ("TR", tasks.marked_stones(record)),
    ):
        if stones:
            text.append(key + "".join(f"[{sgf_point(p)}]" for p in points(stones)))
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
        if index in endings and not marks.SAYS_RIGHT.search(move.comment):
            text.append("TE[1]" if move.colour == record.to_play else "N[Correct]")
        elif move.parent in endings:
            text.append("WV[]")
    return "".join(text) + ")" * len(open_forks) + ")\n"


def _property(key: str, value: str) -> str:
    return f"{key}[{escape_text(value.encode()).decode()}]" if value else ""
