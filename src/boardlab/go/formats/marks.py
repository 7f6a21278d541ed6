"""How collections of SGF problems mark their right and wrong lines."""

import re
from collections.abc import Sequence
from dataclasses import replace

from boardlab.go.formats.grammar import Node, string
from boardlab.go.record import ROOT, Record, sgf_point
from boardlab.go.rules import other

_THIS_IS = r"(?:(?:this|that|it)(?: move| one)?(?: is|['\u2019]s) (?:also )?(?:the |a )?)"
_ENDS = r"(?= *+(?:[.!,;:\n]|\Z))"
SAYS_RIGHT = re.compile(
    r"(?i:\A\s*+(?:(?:also )?correct\b(?!(?: answer| move| solution)? (?:is|was|would)\b| *+\?)"
    rf"|{_THIS_IS}(?:correct|right)(?: answer| move| solution)?(?: too| as well)?{_ENDS}"
    r"|(?:right|success|solved|solution|well done)(?: *+[.!]|\Z)))"
    r"|\A\s*+(?:\+(?!\d)|[也亦]?(?:正解|正确|正確|정해|정답)(?![はが是为為在的는은]|答案[是为為在])"
    r"|(?:成功|성공)(?![^\W图圖図]))"
    # goproblems.com finds its mark anywhere, even inside a word.
    r"|(?<!NOT )(?<!THE )(?<!TOP )(?<!UPPER )(?<!LOWER )(?<!BOTTOM )(?<!COPY)(?<!\bB)"
    r"RIGHT(?!S\b| SIDE| CORNER)"
)
_WRONG = re.compile(
    rf"(?i:\A\s*+(?:{_THIS_IS}?(?:wrong|incorrect)\b"
    rf"|(?:(?:this|that)(?: move| one)?(?: also)? )?fail(?:s|ed|ure)?(?: \d+)?{_ENDS}))"
    r"|\A\s*+(?:-\Z|不正[解确確]|失败|失敗|错误|錯誤|間違い|실패|오답|틀림|틀렸)"
    r"|WRONG\b|\bNOT RIGHT\b"
)
_ABOUT_A_TRIANGLE = re.compile(r"(?i)triangle|marked|[△▲∆]|三角|세모")
KEYS = frozenset({"C", "N", "WV", "BM", "TE", "GB", "GW", "TR"})
UNMARKED = "the file marks none of its lines as right or wrong"

Annotated = Sequence[tuple[int, Node]]
"""The nodes that have any of `KEYS`, each with the index of its move."""


def verdict(node: Node, by_solver: bool = True) -> bool | None:
    """Say whether a node calls its line right or wrong. `TE` and `BM` judge only their own move."""
    texts = [string(value) for key in ("C", "N") for value in node.get(key, ())]
    if "WV" in node or (by_solver and "BM" in node) or any(map(_WRONG.search, texts)):
        return False
    return True if (by_solver and "TE" in node) or any(map(SAYS_RIGHT.search, texts)) else None


def stated(record: Record, nodes: Annotated) -> dict[int, bool]:
    """Return the verdicts, by move, that only a problem would have."""
    found = ((at, verdict(node, record.tree[at].colour == record.to_play)) for at, node in nodes)
    return {at: each for at, each in found if each is not None}


def implied(record: Record, nodes: Annotated, known: dict[int, bool]) -> dict[int, bool]:
    """Return `known`, and where it names no right line, the marks that have other uses too."""
    if any(known.values()):
        return known
    good, bad = (f"G{colour}" for colour in (record.to_play, other(record.to_play)))
    outcomes = {at: good in node for at, node in nodes if (good in node) != (bad in node)}
    refutations = {at: True for at, node in nodes if "TE" in node}
    return (outcomes | known) or refutations or _triangles(record, nodes)


def _triangles(record: Record, nodes: Annotated) -> dict[int, bool]:
    """uliGo puts one on a wrong move. If they leave no right line, they mean something else."""
    wrong = {
        at: False
        for at, node in nodes
        if (move := record.tree[at]).colour == record.to_play
        and sgf_point(move.point) in node.get("TR", ())
        and not _ABOUT_A_TRIANGLE.search(move.comment)
    }
    return wrong if wrong and judged(record, wrong).solutions() else {}


def judged(record: Record, marks: dict[int, bool]) -> Record:
    """Flag the moves on correct lines, given the verdicts on some moves by their index.

    A line takes the verdict of its last mark. An unmarked line is wrong in a file that marks right
    ones, and right in a file that marks only wrong ones. With no marks, the solver's first line is
    it. Wherever the solver has a choice that no right mark settles, that is a guess.
    """
    tree = record.tree
    verdicts = {ROOT: bool(marks) and not any(marks.values())}
    firsts = [at for at, move in enumerate(tree) if move[:2] == (ROOT, record.to_play)]
    given = marks or {record.end_of_line(at): True for at in firsts[:1]}
    for index, move in enumerate(tree):
        verdicts[index] = given.get(index, verdicts[move.parent])
    parents = {move.parent for move in tree}
    right = {i for i in range(len(tree)) if given.get(i) or (verdicts[i] and i not in parents)}
    for index in reversed(range(len(tree))):
        if index in right:
            right.add(tree[index].parent)
    flagged = tuple(move._replace(right=index in right) for index, move in enumerate(tree))
    open_to_doubt = (m for m in flagged if m.parent in right and (m.right or not marks))
    choices = {(m.parent, m.point) for m in open_to_doubt if m.colour == record.to_play}
    has_choice = len(choices) > len({parent for parent, _ in choices})
    guess = ""
    if has_choice and not any(marks.values()):
        guess = "the file marks no line as right, and several are left" if marks else UNMARKED
    return replace(record, tree=flagged, guess=guess)
