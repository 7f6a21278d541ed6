"""An exact life-and-death solver for a white group inside a solid black wall.

It lists every way to fill the few open points and works backwards from the settled ones.
White is *dead* where Black can force the capture of the group, and *alive* where White can
force a position that survives any number of black moves in a row. The ko rule is left out:
the losing side may retake as often as it likes, while the winner's proof always advances and
so never repeats a position. Ko and seki are therefore neither dead nor alive.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import product

from boardlab.go.reader.proofs.exact import State, forced
from boardlab.go.rules import (
    Colour,
    IllegalMove,
    Point,
    Position,
    bit,
    other,
    points,
    without_liberties,
)


class Solver:
    """It solves every filling of `region`. `walls` holds the black wall and the white group."""

    def __init__(self, walls: Position, region: int) -> None:
        self.walls = walls
        self.region = list(points(region))
        self.moves: dict[State, dict[Point | None, State]] = {}
        for position in self._fillings():
            for colour in ("B", "W"):
                self.moves[position, colour] = self._moves(position, colour)
        self._sources: dict[State, list[State]] = defaultdict(list)
        for state, moves in self.moves.items():
            for after in moves.values():
                self._sources[after].append(state)
        captured = [state for state in self._sources if not state[0].white & walls.white]
        exposed = self._exposed(captured)
        safe = [state for state in self.moves if state[0] not in exposed]
        self.proofs: dict[Colour, dict[State, int]] = {
            "B": self._forced("B", captured),
            "W": self._forced("W", safe),
        }
        """This gives the states that each side wins, and in how many moves."""

    def wins(self, colour: Colour, state: State) -> bool:
        return state in self.proofs[colour]

    def _fillings(self) -> Iterable[Position]:
        for filling in product(*[((0, 0), (bit(p), 0), (0, bit(p))) for p in self.region]):
            black, white = map(sum, zip(*filling, strict=True))
            position = Position(self.walls.size, self.walls.black | black, self.walls.white | white)
            if not any(without_liberties(position.stones(c), position.empty) for c in ("B", "W")):
                yield position

    def _moves(self, position: Position, colour: Colour) -> dict[Point | None, State]:
        moves: dict[Point | None, State] = {None: (position, other(colour))}
        empty = position.empty
        for point in self.region:
            if bit(point) & empty:
                with suppress(IllegalMove):
                    after = position.play(colour, point)
                    moves[point] = (Position(after.size, after.black, after.white), other(colour))
        return moves

    def _exposed(self, captured: list[State]) -> set[Position]:
        """Return the positions in which Black captures the group if White only ever passes."""
        queue = [position for position, _ in captured]
        exposed = set(queue)
        for position in queue:
            for before, _ in self._sources.get((position, "W"), ()):
                if before not in exposed:
                    exposed.add(before)
                    queue.append(before)
        return exposed

    def _forced(self, winner: Colour, goals: list[State]) -> dict[State, int]:
        moves = {state: each.values() for state, each in self.moves.items()}
        return forced(moves, {state for state in moves if state[1] == winner}, goals)
