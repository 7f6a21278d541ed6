"""The records in one SGF tree: the moves, comments and marks after each starting position."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.go.formats import marks, properties, whose_turn
from boardlab.go.formats.grammar import Node, Tree
from boardlab.go.formats.openings import Info, Opening, Walk
from boardlab.go.formats.properties import SETUP
from boardlab.go.record import BROKEN_ANSWER, ROOT, Move, Record
from boardlab.go.rules import MAX_SIZE, Colour, IllegalMove, Position


class Found(NamedTuple):
    record: Record
    info: Info
    played: int
    """How many moves of the main line come before the record."""
    warnings: list[BadRecord]


class _Visit(NamedTuple):
    """A node that is waiting to be read."""

    node: int
    siblings: list[int]
    parent: int
    """The move before it."""
    number: int
    """How many moves lead to it."""
    on_main_line: bool


def records(tree: Tree) -> Iterator[Found | BadRecord]:
    """Yield each record, or its fault."""
    walk = Walk(tree)
    while walk.openings:
        try:
            if opening := walk.settle(walk.openings.pop()):
                yield _Lines(walk, opening).found()
        except BadRecord as error:
            yield error.with_traceback(None)


def _ranges_widely(record: Record) -> bool:
    """Say whether the main line spans half of a large board both ways, as only games do."""
    played = [move.point for move in record.main_line() if move.point]
    spans = [max(axis) - min(axis) for axis in zip(*played, strict=True)]
    return bool(spans) and min(spans) > MAX_SIZE // 2


class _Lines:
    """It gathers the moves, comments and marks that follow from one starting position."""

    def __init__(self, walk: Walk, opening: Opening) -> None:
        self.walk = walk
        self.opening = opening
        self.start = opening.start
        self.moves: list[Move] = []
        self.comments: dict[int, list[str]] = defaultdict(list)
        self.annotated: list[tuple[int, Node]] = []
        self.cut: dict[int, bool] = {}
        """The verdicts beyond an edit, by the last move before it."""
        self.positions: dict[int, Position | None] = {ROOT: self.start}
        self.suicide = properties.allows_suicide(opening.info.get("RU", ""))
        self.has_forked = len(opening.heads) > 1
        self.damaged: list[tuple[_Visit, BadRecord]] = []

    def found(self) -> Found:
        self._gather()
        info = self.opening.info
        moves = self.moves
        played = self.opening.played
        prompt = "\n".join(filter(None, (self.opening.prompt, *self.comments.pop(ROOT, ()))))
        for index, comments in self.comments.items():
            moves[index] = moves[index]._replace(comment="\n".join(comments))
        firsts = [move.colour for move in moves if move.parent == ROOT]
        texts = [prompt, *(info.get(key, "") for key in ("N", "GN", "GC", "RE"))]
        usual: Colour = "W" if properties.handicap(info) else "B"
        turn = whose_turn.decide(firsts, info.get("PL", ""), texts, usual)
        record = Record(self.start, turn.colour, tuple(moves), prompt)
        problem = self._as_problem(record)
        if problem and turn.conflict and len(set(firsts)) > 1:
            problem = replace(problem, guess=whose_turn.DISPUTED)
        whole = problem or record
        record, illegal = whole.pruned(self.suicide, played)
        faults = [BadRecord("illegal move", message) for message in illegal.values()]
        if not problem and illegal and min(illegal) < len(whole.main_line()):
            raise faults[0]
        for visit, fault in self.damaged:
            if visit.on_main_line and not problem:
                raise fault
            faults.append(BadRecord("damaged variation", str(fault)))
            if record.solutions() and self._may_be_the_answer(visit, whole):
                record = replace(record, guess=BROKEN_ANSWER)
        warnings = [BadRecord(each.reason, f"{each}; that line ends there") for each in faults]
        if problem and turn.conflict and not played:
            warnings.append(BadRecord("who plays is unclear", turn.conflict))
        return Found(record, info, played, warnings)

    def _as_problem(self, record: Record) -> Record | None:
        """Return the record with its right lines flagged, or None if it is a game."""
        info = self.opening.info
        start = record.start
        is_game = properties.is_game(info)
        is_game |= properties.names_players(info) and _ranges_widely(record)
        if not start.white and (is_game or not start.black):
            return None
        nodes = [(index, node) for index, node in self.annotated if index != ROOT]
        verdicts = marks.stated(record, nodes) | self.cut
        if not verdicts and (is_game or self.opening.played):
            return None
        verdicts = marks.implied(record, nodes, verdicts)
        if not (start.white or any(verdicts.values()) or marks.stated(record, nodes)):
            return None
        return marks.judged(record, verdicts)

    def _may_be_the_answer(self, damaged: _Visit, record: Record) -> bool:
        """Say whether a lost variation is marked right, or could be in an unmarked file."""
        ahead = self.walk.ahead
        if (verdict := ahead[damaged.node].verdict) is not None:
            return verdict
        return not ahead[0].verdict and (
            damaged.parent == ROOT or record.tree[damaged.parent].right
        )

    def _gather(self) -> None:
        heads = self.opening.heads
        played = self.opening.played
        stack = [_Visit(head, heads, ROOT, played, head == heads[0]) for head in reversed(heads)]
        while stack:
            visit = stack.pop()
            try:
                self._read(visit, stack)
            except BadRecord as error:
                if visit.on_main_line and not self.has_forked:
                    raise
                self.damaged.append((visit, error.with_traceback(None)))
                if self.walk.ahead[visit.node].verdict or len(visit.siblings) == 1:
                    self._stop([visit.node], visit.parent)

    def _read(self, visit: _Visit, stack: list[_Visit]) -> None:
        """Take in one node, and put its children on the stack."""
        index, siblings, parent, number, on_main_line = visit
        node = self.walk.nodes[index]
        moves = self.moves
        size = self.start.size
        if not SETUP.isdisjoint(node) and self._edits(node, parent):
            goes_on = on_main_line and self.walk.ahead[index].plays
            if goes_on or len(siblings) == 1:
                self._stop(siblings, parent)
            if goes_on and (position := self._position(parent)):
                start = position._replace(ko=None)
                self.walk.openings.append(Opening([index], start, self.opening.info, "", number))
                del stack[len(stack) - len(siblings) + 1 :]
            return
        if "B" in node or "W" in node:
            colour, point = properties.move(node, size, number := number + 1)
            if not moves and colour == "W":
                self._place_handicap()
            moves.append(Move(parent, colour, point))
            parent = len(moves) - 1
        if not marks.KEYS.isdisjoint(node):
            self.annotated.append((parent, node))
            if comment := properties.comment(node, size):
                self.comments[parent].append(comment)
        below = self.walk.children[index]
        self.has_forked |= len(below) > 1
        for child in reversed(below):
            stack.append(_Visit(child, below, parent, number, on_main_line and child == index + 1))

    def _edits(self, node: Node, parent: int) -> bool:
        position = self._position(parent)
        return position is None or properties.set_up(position, node) != position

    def _stop(self, rest: list[int], parent: int) -> None:
        found = [verdict for head in rest if (verdict := self.walk.ahead[head].verdict) is not None]
        if found and parent != ROOT:
            self.cut[parent] = any(found)

    def _position(self, index: int) -> Position | None:
        """Return the position after a move, or None if its line is illegal."""
        path = []
        while index not in self.positions:
            path.append(index)
            index = self.moves[index].parent
        position = self.positions[index]
        for index in reversed(path):
            move = self.moves[index]
            try:
                position = position and position.replay(move.colour, move.point, self.suicide)
            except IllegalMove:
                position = None
            self.positions[index] = position
        return position

    def _place_handicap(self) -> None:
        stones = properties.handicap(self.opening.info)
        if stones and not self.start.black | self.start.white:
            self.start = self.positions[ROOT] = properties.fixed_handicap(stones, self.start.size)
