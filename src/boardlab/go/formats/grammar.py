"""SGF's syntax: text to trees of nodes, with the slips that have only one reading put right."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sgfmill.sgf_grammar import text_value

from boardlab.core.base.errors import BadRecord

MAX_NODES = 500_000
MAX_DEPTH = 10_000
MAX_RECORDS = 20_000

Node = dict[str, list[str]]
"""Each property's values, still escaped."""

_GAP = r"(?:[\s\0\ufeff-]|\\[rn])*+"
_NAME = r"[A-Za-z][A-Za-z0-9_]*+"
_AFTER_VALUE = rf"{_GAP}(?:[;()\[]|[a-z]*+[A-Z][A-Za-z0-9_]*+\s*+\[|\Z)"
# An unescaped `]`, as in `PB[Ann [3d]]`, is text if it closes a `[` and no SGF can follow it.
_TEXT = rf"(?:[^\\\[\]]++|\\.|\[[^\\\[\]]*+\](?!{_AFTER_VALUE})|\[)*+"
_TOKEN = re.compile(rf"{_GAP}(?:([;()])|({_NAME})?\s*+\[({_TEXT})\]|)", re.DOTALL)
_START = re.compile(rf"\({_GAP}(?:(?:;{_GAP})++(?:[(\[]|{_NAME}\s*+\[)|;\s*+\)|[A-Z]{{1,2}}\[)")
_STRAY = re.compile(r"(?:;\s*+[BW]|\bA[BW]|\bS[Zi]\w{0,2})\[")
_HEADER = re.compile(r"\(\s*+;(?:\s*+[A-Z]{0,2}\[[^\[\]]*+\])*?\s*+(?:GM|FF|SZ|PB|PW)\[")
_RUNS_ON = re.compile(r"\(;\s*+(?:GM|FF|SZ|PB|PW|CA|AP)\[[^\[\]\\]*+\Z")
_LOST_END = r"(?:[^\0-\x7f](?:\\\]|(?=\s*+[;()]))|\\\](?=\s*+;[BW]\[[a-t]{2}\Z))"
_SWALLOWS = re.compile(rf"{_LOST_END}[\s;()]*+([A-Z]{{1,2}}\[[^\[\]]*+)\Z")
"""A text that has lost its `]` ends in the next property, which it leaves open."""


class Tree(NamedTuple):
    """Nodes in the order written. The root is node 0, and a node's first child comes next."""

    nodes: list[Node]
    children: list[list[int]]


class _Fault(Exception):
    def __init__(self, at: int, cause: str, reason: str = "not SGF") -> None:
        self.at = at
        self.cause = cause
        self.reason = reason


class _Places:
    """Lines and columns, for faults that come in the text's order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.line = 1
        self.line_start = 0

    def error(self, fault: _Fault, offset: int = 0) -> BadRecord:
        at = offset + fault.at
        self.line += self.text.count("\n", self.at, at)
        self.line_start = self.text.rfind("\n", self.at, at) + 1 or self.line_start
        self.at = at
        column = at - self.line_start + 1
        return BadRecord(fault.reason, f"line {self.line}, column {column}: {fault.cause}")


def parse(text: str) -> list[Tree | BadRecord]:
    """Return every tree of a file.

    Other text around them is skipped, unless it holds moves or stones. After a fault the brackets
    cannot be trusted, so the text is cut wherever a game's header begins, and each part is read
    alone.
    """
    if max(text.count(";"), text.count("(")) > MAX_NODES:
        raise BadRecord("too large", f"there are over {MAX_NODES:,} nodes; split the file")
    places = _Places(text)
    try:
        return list(_trees(text))
    except _Fault as fault:
        cuts = [header.start() for header in _HEADER.finditer(text)]
        if fault.reason == "too large" or not cuts:
            raise places.error(fault) from None
    check_count(len(cuts))
    if not _START.search(text, 0, cuts[0]):
        del cuts[0]
    found: list[Tree | BadRecord] = []
    for start, end in pairwise([0, *cuts, len(text)]):
        try:
            found += _trees(text[start:end])
        except _Fault as fault:
            found.append(places.error(fault, start))
    return found


def _trees(text: str) -> list[Tree]:
    trees: list[Tree] = []
    end = 0
    while True:
        start = _START.search(text, end)
        if stray := _STRAY.search(text, end, start.start() if start else len(text)):
            cause = "a `(` is missing, or there is a `)` too many"
            raise _Fault(stray.start(), f"{stray[0]}...] is outside the record: {cause}")
        if not start:
            break
        tree, end = _tree(text, start.start())
        trees.append(tree)
        check_count(len(trees))
    if len(trees) > 1 and text[end:].lstrip().startswith(")"):
        raise _Fault(end, "there is a `)` too many, so records and variations are mixed up")
    return trees


def check_count(records: int) -> None:
    if records > MAX_RECORDS:
        raise BadRecord("too large", f"there are over {MAX_RECORDS:,} records; split the file")


def string(value: str) -> str:
    """Return a value as text, with its escapes and soft line breaks undone."""
    if value.isprintable() and "\\" not in value:
        return value.strip()
    return str(text_value(value.encode()).decode()).strip()


@lru_cache(1024)
def _key(name: str) -> str:
    """Up to FF[3], only the capitals of a name count: `AddBlack` is `AB`."""
    return name.upper() if len(name) <= 2 else re.sub("[a-z]", "", name)


def _check_end(value: str, at: int) -> None:
    """Refuse a text that runs on into the SGF after it."""
    if _RUNS_ON.search(value):
        raise _Fault(at, "this game is cut short, and the next begins inside it")
    if swallowed := _SWALLOWS.search(value):
        raise _Fault(at, f"this text has lost its `]`, and swallows {swallowed[1][:20]}]")


def _tree(text: str, start: int) -> tuple[Tree, int]:
    """Return the tree that opens at `start`, and where it ends."""
    nodes: list[Node] = []
    children: list[list[int]] = []
    forks: list[int] = []
    last = -1
    is_closed = False
    node: Node | None = None
    values: list[str] | None = None
    for token in _TOKEN.finditer(text, start):
        mark, name, value = token.groups()
        if value and "[" in value:
            _check_end(value, token.start(3))
        if is_closed and (mark == ";" or name):
            if mark:
                continue
            cause = "a node follows a variation: a `(` is missing, or there is a `)` too many"
            raise _Fault(token.start(2), cause)
        is_closed = mark == ")"
        if mark == ";" or (name and node is None):
            if last >= 0:
                children[last].append(len(nodes))
                if len(children[last]) > MAX_RECORDS:
                    cause = f"a node has over {MAX_RECORDS:,} variations"
                    raise _Fault(token.end(), cause, "too large")
            last = len(nodes)
            node = {}
            values = None
            nodes.append(node)
            children.append([])
        if name and node is not None and (key := _key(name)):
            values = node.setdefault(key, [])
            values.append(value)
        elif mark == "(":
            forks.append(last)
            node = values = None
            if len(forks) > MAX_DEPTH:
                cause = f"variations are nested over {MAX_DEPTH:,} deep"
                raise _Fault(token.start(1), cause, "too large")
        elif mark == ")":
            last = forks.pop()
            node = None
            values = None
            if not forks:
                return Tree(nodes, children), token.end()
        elif value is not None and values is not None and not name:
            values.append(value)
        elif not mark:
            break
    at = token.end() if value is None else token.start(2) if name else token.start(3) - 1
    if at == len(text) or re.compile(r"[A-Za-z]*+\s*+(?:\[[^\]]*+)?\Z").match(text, at):
        raise _Fault(at, "unexpected end: the file is cut short, or lacks its last `)`")
    raise _Fault(at, f"{text[at : at + 20]!r} is not SGF; in text, write `]` as `\\]`")
