"""Proves that a group can make two eyes, by a relevance-zone search (Shih and others, 2022).

A proof comes with a *zone*: the points on which it depends. It holds for every position that is the
same within the zone, so no wall is needed and the rest of the board may be anything.

The attacker first passes. If the group then lives, any attack outside that proof's zone is as
harmless as the pass, and only those inside it are read. The *order* of a proof is how many more
times the attacker may pass before the group must have its two eyes, as in lambda search.

The attacker may always retake a ko at once, so a life that needs a ko is never proved, and nor is a
seki. A search that finds no proof says nothing.
"""

from collections import Counter
from contextlib import suppress

from boardlab.go.reader.proofs import benson
from boardlab.go.rules import (
    Colour,
    IllegalMove,
    Point,
    Position,
    bit,
    chain,
    chains,
    grow,
    other,
    points,
    whole_board,
)

HIGHEST_ORDER = 4
LONGEST_LINE = 12
"""The defender may make this many moves."""
REACH = 3
"""The defender plays within this many steps of the group."""
NO_PROOF = 0
"""A proof's zone is never empty."""


class _OutOfPositions(Exception):
    pass


class Prover:
    """It remembers its proofs, so later questions about the same group cost less."""

    def __init__(self, position: Position, stones: int) -> None:
        """Some of `stones`, which are of one colour, must become pass-alive."""
        self.colour: Colour = "B" if stones & position.black else "W"
        self._attacker = other(self.colour)
        self._stones = stones
        self._area = _eye_space(position, self.colour, stones)
        self._line: set[Position] = set()
        self._zones: dict[Position, int] = {}
        self._failed_order: dict[Position, int] = {}
        self._wins: Counter[Point] = Counter()
        self._positions_left = 0

    def lives(self, position: Position, mover: Colour, positions: int) -> bool:
        """Say whether a proof is found among so many positions."""
        self._positions_left = positions
        self._line.clear()
        search = self._defend if mover == self.colour else self._attack
        with suppress(_OutOfPositions):
            return any(search(position, order) for order in range(1, HIGHEST_ORDER + 1))
        return False

    def _defend(self, position: Position, order: int) -> int:
        """Return the zone in which the group lives with its owner to play."""
        if zone := self._zones.get(position):
            return zone
        if self._failed_order.get(position, -1) >= order or position in self._line:
            return NO_PROOF
        if len(self._line) == LONGEST_LINE or not position.stones(self.colour) & self._stones:
            return NO_PROOF
        self._line.add(position)
        zone = self._first_defence(position, order)
        self._line.remove(position)
        if zone:
            self._zones[position] = zone
        else:
            self._failed_order[position] = order
        return zone

    def _likeliest_first(self, moves: int) -> list[Point]:
        """A point that has saved the group in other lines is likely to matter in this one."""
        return sorted(points(moves), key=lambda point: -self._wins[point])

    def _first_defence(self, position: Position, order: int) -> int:
        for move in self._likeliest_first(self._area & position.empty):
            try:
                then = position.play(self.colour, move)
            except IllegalMove:
                continue
            if zone := self._attack(then, order):
                self._wins[move] += 1
                return self._before_defence(position, move, then, zone)
        return NO_PROOF

    def _attack(self, position: Position, order: int) -> int:
        """Return the zone in which the group lives with the attacker to play."""
        self._positions_left -= 1
        if self._positions_left < 0:
            raise _OutOfPositions
        position = position.play(self.colour, None)  # This lifts any ko ban.
        alive = benson.with_eyes(position, self.colour)
        if held := alive & position.stones(self.colour) & self._stones:
            return chain(held, alive)
        if not order or not (zone := self._defend(position, order - 1)):
            return NO_PROOF
        for move in self._likeliest_first(zone & position.empty):
            if not (answered := self._answer(position, move, order)):
                return NO_PROOF
            zone |= answered
        return _with_liberties(position, self.colour, zone)

    def _answer(self, position: Position, move: Point, order: int) -> int:
        """Return the zone in which one attack fails."""
        stone = bit(move)
        try:
            then = position.play(self._attacker, move)
        except IllegalMove:
            # The move stays a suicide while the stones round it stay, with another liberty each.
            joined = chain(stone, position.stones(self._attacker) | stone)
            return _with_liberties(position, self.colour, grow(joined), but_for=stone)
        for each in range(order + 1):
            if zone := self._defend(then, each):
                captured = position.stones(self.colour) & then.empty
                return zone | grow(captured | stone) if captured & zone else zone
        return NO_PROOF

    def _before_defence(self, position: Position, move: Point, then: Position, zone: int) -> int:
        """Widen a zone so that a move is legal, and captures the same stones within it."""
        stone = bit(move)
        captured = position.stones(self._attacker) & then.empty
        zone = _with_liberties(then, self.colour, zone | stone | grow(captured))
        rivals = then.stones(self._attacker)
        if touched := chain(grow(stone) & rivals, rivals) & zone:
            zone = _with_liberties(then, self._attacker, zone, only=touched)
        return _with_liberties(position, self.colour, zone)


def _eye_space(position: Position, colour: Colour, stones: int) -> int:
    """Return the points near some stones, going through the attacker's chains that are shut in."""
    own = position.stones(colour)
    rivals = position.stones(other(colour))
    empty = position.empty
    area = stones
    for _ in range(REACH):
        area |= grow(area) & empty
        area |= chain(grow(area) & own, own)
        for rival in chains(rivals & ~area, grow(area)):
            if (grow(rival) & empty & ~area).bit_count() <= 1:
                area |= rival
    return area


def _with_liberties(
    position: Position, colour: Colour, zone: int, only: int = -1, but_for: int = 0
) -> int:
    """Add each chain of one colour that reaches into a zone, with a liberty if it has none there.

    No move outside the zone can then capture it. The point `but_for` does not count as a liberty.
    """
    zone &= whole_board(position.size)
    empty = position.empty & ~but_for
    for stones in chains(position.stones(colour), zone & only):
        liberties = grow(stones) & empty
        zone |= stones if liberties & zone else stones | (liberties & -liberties)
    return zone
