"""How collections of SGF problems mark their right and wrong lines."""

import re

from boardlab.go.formats.grammar import Node, string
from boardlab.go.record import ROOT, Move, Record

RIGHT = re.compile(
    r"\A\s*+(?:(?i:(?:also )?correct\b|right[.!]*\Z)|\+(?!\d)"
    r"|(?:正解|정해|정답)(?![はが是为在는은]))"
    r"|(?<!NOT )\bRIGHT\b"
)
_WRONG = re.compile(
    r"\A\s*+(?:(?i:wrong|incorrect)\b|-\Z|不正解|失败|失敗|실패|오답)|\bWRONG\b|\bNOT RIGHT\b"
)
KEYS = frozenset({"C", "N", "WV", "BM", "TE"})


def verdict(node: Node, by_solver: bool = True) -> bool | None:
    """Whether a node calls its line right or wrong. `TE` and `BM` judge only their own move."""
    texts = [string(value) for key in ("C", "N") for value in node.get(key, ())]
    if "WV" in node or (by_solver and "BM" in node) or any(map(_WRONG.search, texts)):
        return False
    return True if (by_solver and "TE" in node) or any(map(RIGHT.search, texts)) else None


def judged(record: Record, marks: dict[int, bool]) -> tuple[Move, ...]:
    """Flag the moves on correct lines, given the verdicts on some moves by their index.

    A line takes the verdict of its last mark. An unmarked line is wrong in a file that marks
    right ones, and right in a file that marks only wrong ones. With no marks, the main line is it.
    """
    tree = record.tree
    verdicts = {ROOT: bool(marks) and not any(marks.values())}
    marks = marks or {len(record.main_line()) - 1: True}
    for index, move in enumerate(tree):
        verdicts[index] = marks.get(index, verdicts[move.parent])
    parents = {move.parent for move in tree}
    right = {i for i in range(len(tree)) if marks.get(i) or (verdicts[i] and i not in parents)}
    for index in reversed(range(len(tree))):
        if index in right:
            right.add(tree[index].parent)
    return tuple(move._replace(right=index in right) for index, move in enumerate(tree))
