"""The records in one SGF tree.

A record has one starting position. So a tree holds several if its variations set up their own
positions, or if its main line edits the board and then plays on.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.go.formats import marks, properties
from boardlab.go.formats.grammar import Node, Tree, string
from boardlab.go.formats.properties import SETUP
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import MAX_SIZE, Colour, IllegalMove, Position

Info = dict[str, str]
"""The text of the properties before the first move."""

_TO_PLAY = re.compile(
    r"(?i)\b(?:(white)|black)(?: to (?:play|move|live|kill)| first)|(白先|백선)|[黑黒]先|흑선"
)
_OPENS = SETUP | {"SZ"}
_SHARED_TEXT = 1000
"""How many characters of a text the records of a tree may each inherit."""


class _Opening(NamedTuple):
    """Where a record may begin: at the nodes `heads`, which are siblings."""

    heads: list[int]
    start: Position
    info: Info
    prompt: str = ""
    played: int = 0
    """How many moves of the main line lead here."""


class Found(NamedTuple):
    record: Record
    info: Info
    played: int
    """How many moves of the main line come before the record."""


class _Ahead(NamedTuple):
    """What lies at a node and below it."""

    plays: bool
    sets_up: bool
    """Whether setup comes before any move."""
    verdict: bool | None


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
    """Each record, or its fault."""
    walk = _Walk(tree)
    while walk.openings:
        try:
            if opening := walk.settle(walk.openings.pop()):
                yield Found(_Lines(walk, opening).record(), opening.info, opening.played)
        except BadRecord as error:
            yield error


def _plays(node: Node) -> bool:
    return "B" in node or "W" in node


def _handicap(info: Info) -> int:
    stones = info.get("HA", "")
    return int(stones) if stones.isdecimal() and len(stones) < 4 and int(stones) >= 2 else 0


class _Walk:
    """Finds a tree's starting positions."""

    def __init__(self, tree: Tree) -> None:
        self.nodes, self.children = tree
        self.openings = [_Opening([0], Position(MAX_SIZE), {})]

    @cached_property
    def ahead(self) -> dict[int, _Ahead]:
        found: dict[int, _Ahead] = {}
        for index in reversed(range(len(self.nodes))):
            node, below = self.nodes[index], [found[child] for child in self.children[index]]
            later = not _plays(node) and any(each.sets_up for each in below)
            verdicts = {marks.verdict(node, False), *(each.verdict for each in below)} - {None}
            found[index] = _Ahead(
                plays=_plays(node) or any(each.plays for each in below),
                sets_up=later or not _OPENS.isdisjoint(node),
                verdict=any(verdicts) if verdicts else None,
            )
        return found

    def settle(self, opening: _Opening) -> _Opening | None:
        """Follow the nodes to the first move. None if only other openings lie ahead."""
        heads, start, info, inherited, played = opening
        info, comments = dict(info), []
        while len(heads) == 1:
            node = self.nodes[heads[0]]
            if (size := properties.size(node)) and size != start.size:
                if start.black | start.white:
                    raise BadRecord("bad setup", f"SZ[{size}] comes after stones are set up")
                start = Position(size)
            info |= {k: string(v[0])[:_SHARED_TEXT] for k, v in node.items() if len(k) <= 2}
            start = properties.set_up(start, node)
            if not _plays(node):
                comments.append(properties.comment(node, start.size))
                heads = self.children[heads[0]]
            elif not played and (placed := self._placed(heads[0], start)):
                heads, start = placed.heads, placed.start
            else:
                break
        prompt = "\n".join(filter(None, comments)) or inherited
        opening = _Opening(heads, start, info, prompt, played)
        return self._fork(opening) if len(heads) > 1 else opening

    def _placed(self, index: int, start: Position) -> _Opening | None:
        """Passes, or Black's handicap stones, are part of the setup if more setup follows them."""
        number = 0
        while len(heads := self.children[index]) == 1:
            if _plays(node := self.nodes[index]):
                colour, point = properties.move(node, start.size, number := number + 1)
                if point and (colour == "W" or start.white):
                    break
                try:
                    start = start.play(colour, point)
                except IllegalMove:
                    break
            if properties.set_up(start, self.nodes[index := heads[0]]) != start:
                return _Opening(heads, start, {})
        return None

    def _fork(self, opening: _Opening) -> _Opening | None:
        """Before any move, a variation that sets up stones is a record of its own.

        Beside a main line that plays from stones already set up, it is a diagram.
        """
        heads, start = opening.heads, opening.start
        if all(_plays(self.nodes[head]) and _OPENS.isdisjoint(self.nodes[head]) for head in heads):
            return opening
        edits = [
            head for head in heads if self.ahead[head].sets_up and not self._repeats(head, start)
        ]
        lines = sorted(set(heads).difference(edits))
        if not edits or (start.black | start.white and edits[0] != heads[0]):
            return opening._replace(heads=lines)
        groups = [[head] for head in edits] + [lines] * any(
            self.ahead[head].plays for head in lines
        )
        shared = opening._replace(prompt=opening.prompt[:_SHARED_TEXT])
        self.openings += [shared._replace(heads=group) for group in sorted(groups, reverse=True)]
        return None

    def _repeats(self, head: int, start: Position) -> bool:
        """Whether a variation's setup changes nothing."""
        node = self.nodes[head]
        try:
            same = not _OPENS.isdisjoint(node) and properties.size(node) in (None, start.size)
            same = same and properties.set_up(start, node) == start
        except BadRecord:
            return False
        return same and (
            _plays(node) or not any(self.ahead[c].sets_up for c in self.children[head])
        )


class _Lines:
    """Gathers the moves, comments and marks that follow from one starting position."""

    def __init__(self, walk: _Walk, opening: _Opening) -> None:
        self.walk, self.opening, self.start = walk, opening, opening.start
        self.moves: list[Move] = []
        self.comments: dict[int, list[str]] = defaultdict(list)
        self.annotated: list[tuple[int, Node]] = []
        self.cut: dict[int, bool] = {}
        """The verdicts beyond an edit, by the last move before it."""
        self.positions: dict[int, Position | None] = {ROOT: self.start}

    def record(self) -> Record:
        self._gather()
        info, start, moves = self.opening.info, self.start, self.moves
        prompt = "\n".join(filter(None, (self.opening.prompt, *self.comments.pop(ROOT, ()))))
        for index, comments in self.comments.items():
            moves[index] = moves[index]._replace(comment="\n".join(comments))
        record = Record(start, self._to_play(prompt), tuple(moves), prompt)
        if not start.black | start.white:
            return record
        # Chinese collections give a problem's goal as its result: 黑先活, Black lives.
        result = info.get("RE", "")
        is_game = (result not in ("", "?") and "先" not in result) or _handicap(info)
        verdicts = self._verdicts(record.to_play)
        if verdicts:
            is_problem = start.white or not is_game
        else:
            is_problem = start.black and start.white and not (is_game or self.opening.played)
        return replace(record, tree=marks.judged(record, verdicts)) if is_problem else record

    def _gather(self) -> None:
        nodes, children, moves = self.walk.nodes, self.walk.children, self.moves
        heads, size = self.opening.heads, self.start.size
        stack = [
            _Visit(h, heads, ROOT, self.opening.played, h == heads[0]) for h in reversed(heads)
        ]
        while stack:
            index, siblings, parent, number, on_main_line = stack.pop()
            node = nodes[index]
            if not SETUP.isdisjoint(node) and self._edits(node, parent):
                goes_on = on_main_line and self.walk.ahead[index].plays
                if goes_on or len(siblings) == 1:
                    self._stop(siblings, parent)
                if goes_on and (position := self._position(parent)):
                    start = position._replace(ko=None)
                    self.walk.openings.append(
                        _Opening([index], start, self.opening.info, "", number)
                    )
                    del stack[len(stack) - len(siblings) + 1 :]
                continue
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
            below = children[index]
            for child in reversed(below):
                leads = on_main_line and child == index + 1
                stack.append(_Visit(child, below, parent, number, leads))

    def _edits(self, node: Node, parent: int) -> bool:
        position = self._position(parent)
        return position is None or properties.set_up(position, node) != position

    def _stop(self, rest: list[int], parent: int) -> None:
        found = [verdict for head in rest if (verdict := self.walk.ahead[head].verdict) is not None]
        if found and parent != ROOT:
            self.cut[parent] = any(found)

    def _position(self, index: int) -> Position | None:
        """The position after a move, or None if its line is illegal."""
        path = []
        while index not in self.positions:
            path.append(index)
            index = self.moves[index].parent
        position = self.positions[index]
        for index in reversed(path):
            move = self.moves[index]
            try:
                position = position and position.play(move.colour, move.point)
            except IllegalMove:
                position = None
            self.positions[index] = position
        return position

    def _place_handicap(self) -> None:
        if (stones := _handicap(self.opening.info)) and not self.start.black | self.start.white:
            self.start = self.positions[ROOT] = properties.fixed_handicap(stones, self.start.size)

    def _to_play(self, prompt: str) -> Colour:
        info = self.opening.info
        named: dict[str, Colour] = {"B": "B", "1": "B", "W": "W", "2": "W"}
        player = named.get(info.get("PL", "")[:1].upper())
        if self.moves:
            may_start = player and any(m.parent == ROOT and m.colour == player for m in self.moves)
            return player if player and may_start else self.moves[0].colour
        if not player and (said := _TO_PLAY.search(prompt)):
            return "W" if said.lastindex else "B"
        return player or ("W" if _handicap(info) else "B")

    def _verdicts(self, solver: Colour) -> dict[int, bool]:
        """A `TE` on the opponent's move may be a refutation, so it counts only as the sole mark."""
        nodes = [(index, node) for index, node in self.annotated if index != ROOT]
        found = ((i, marks.verdict(node, self.moves[i].colour == solver)) for i, node in nodes)
        verdicts = {index: verdict for index, verdict in found if verdict is not None} | self.cut
        return verdicts or {index: True for index, node in nodes if "TE" in node}
