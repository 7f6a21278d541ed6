"""A game or a problem: a starting position and a tree of moves."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from boardlab.go.rules import (
    SYMMETRIES,
    Colour,
    IllegalMove,
    Point,
    Position,
    bits,
    other,
    points,
    turn,
)

ROOT = -1
COLUMNS = "ABCDEFGHJKLMNOPQRST"
NAMES: dict[Colour, str] = {"B": "Black", "W": "White"}
BROKEN_ANSWER = "a move of the recorded answer cannot be played"


class Move(NamedTuple):
    parent: int
    """The index of the move before, or ROOT."""
    colour: Colour
    point: Point | None
    right: bool = False
    """Whether a correct line runs through this move."""
    comment: str = ""


@dataclass(frozen=True)
class Record:
    """The tree is flat and in depth-first order, so depth is no limit and the main line leads."""

    start: Position
    to_play: Colour
    tree: tuple[Move, ...] = ()
    prompt: str = ""
    guess: str = ""
    """The reason that the right lines are only a guess, if they are."""

    @property
    def is_problem(self) -> bool:
        """Black's stones alone may be a handicap, so they need an answer too."""
        return bool(self.start.white or (self.start.black and self.solutions()))

    def main_line(self) -> list[Move]:
        return list(self.tree[: self.end_of_line(ROOT) + 1])

    def end_of_line(self, index: int) -> int:
        """Return where the first variations lead from a move."""
        while index + 1 < len(self.tree) and self.tree[index + 1].parent == index:
            index += 1
        return index

    def solutions(self) -> list[Point | None]:
        """Return the correct first moves."""
        firsts = (move for move in self.tree if move.parent == ROOT and move.right)
        return list(dict.fromkeys(move.point for move in firsts if move.colour == self.to_play))

    def solution_lines(self) -> list[list[Move]]:
        """Return, for each correct first move, the first correct line that starts with it."""
        lines: dict[int, list[Move]] = {}
        for index, move in enumerate(self.tree):
            if move.right and move.parent == ROOT and move.colour == self.to_play:
                lines[index] = [move]
            elif move.right and move.parent in lines:
                lines[index] = lines.pop(move.parent)
                lines[index].append(move)
        return list(lines.values())

    def replay(self) -> Iterator[tuple[Position, Move, Position]]:
        """Yield every move of the tree, between the positions before and after it."""
        forks = {move.parent for index, move in enumerate(self.tree) if move.parent != index - 1}
        kept = {ROOT: self.start}
        after = self.start
        for index, move in enumerate(self.tree):
            before = kept.get(move.parent, after)
            after = before.replay(move.colour, move.point)
            if index in forks:
                kept[index] = after
            yield before, move, after

    def pruned(self, suicide: bool = False, played: int = 0) -> tuple["Record", dict[int, str]]:
        """Return the record less each illegal move and all that follows it, and each such move's
        fault.

        The faults go by index, and count on from the `played` moves that led to the start.
        """
        reached = {ROOT: (self.start, ROOT, played)}
        kept: list[Move] = []
        faults = {}
        for index, move in enumerate(self.tree):
            if move.parent in reached:
                before, parent, depth = reached[move.parent]
                try:
                    after = before.replay(move.colour, move.point, suicide)
                except IllegalMove as error:
                    written = f"{move.colour}[{sgf_point(move.point)}]"
                    faults[index] = f"move {depth + 1}, {written}, is illegal: {error}"
                    continue
                reached[index] = (after, len(kept), depth + 1)
                kept.append(move if parent == move.parent else move._replace(parent=parent))
        record = replace(self, tree=tuple(kept))
        if any(self.tree[index].right for index in faults):
            record = replace(record, guess=BROKEN_ANSWER)
        return record if record.solutions() else replace(record, guess=""), faults

    def turned(self, symmetry: int, swap_colours: bool = False) -> "Record":
        size = self.start.size
        black, white = (
            bits(turn(point, symmetry, size) for point in points(stones))
            for stones in (self.start.black, self.start.white)
        )
        tree = tuple(
            move._replace(
                colour=other(move.colour) if swap_colours else move.colour,
                point=move.point and turn(move.point, symmetry, size),
            )
            for move in self.tree
        )
        if swap_colours:
            start = Position(size, white, black)
            return replace(self, start=start, to_play=other(self.to_play), tree=tree)
        return replace(self, start=Position(size, black, white), tree=tree)

    def problem_id(self) -> str:
        """Return a name for the position that survives turning, flipping and recolouring."""
        sides = (self.start.stones(self.to_play), self.start.stones(other(self.to_play)))
        stones = [list(points(side)) for side in sides]
        size = self.start.size
        least = min([bits(turn(p, s, size) for p in side) for side in stones] for s in SYMMETRIES)
        return hashlib.sha256(f"{size} {least[0]:x} {least[1]:x}".encode()).hexdigest()[:12]


def line(moves: Iterable[tuple[Colour, Point | None]]) -> tuple[Move, ...]:
    """Return a tree with no variations."""
    return tuple(Move(index - 1, colour, point) for index, (colour, point) in enumerate(moves))


def coordinate(point: Point, size: int) -> str:
    """Return a point as players say it, such as `D4`."""
    return f"{COLUMNS[point[1]]}{size - point[0]}"


def point_named(text: str, size: int) -> Point | None:
    """Read a point from `D4`, from SGF's `dp`, or from `pass`."""
    if found := re.fullmatch(f"([{COLUMNS}])([0-9]{{1,2}})", text.upper()):
        return size - int(found[2]), COLUMNS.index(found[1])
    return None if text.lower() == "pass" else from_sgf_point(text)


def sgf_point(point: Point | None) -> str:
    return "" if point is None else chr(97 + point[1]) + chr(97 + point[0])


def from_sgf_point(text: str) -> Point | None:
    if text and not (len(text) == 2 and "a" <= text[0] <= "z" and "a" <= text[1] <= "z"):
        raise ValueError(f"{text!r} is not a point")
    return (ord(text[1]) - 97, ord(text[0]) - 97) if text else None
