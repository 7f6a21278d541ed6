"""The rules of Go on boards up to 19x19: captures, simple ko, and no suicide but in records.

A point is `(row, column)` from the top left, as in SGF. A set of points is an integer with
one bit per point, and a spare bit between rows so that shifts do not wrap.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

Point = tuple[int, int]
Colour = Literal["B", "W"]

MAX_SIZE = 19
STRIDE = MAX_SIZE + 1
SYMMETRIES = range(8)


class IllegalMove(ValueError):
    """The message says which rule the move breaks."""


def other(colour: Colour) -> Colour:
    return "W" if colour == "B" else "B"


def bit(point: Point) -> int:
    return 1 << (point[0] * STRIDE + point[1])


def bits(points: Iterable[Point]) -> int:
    return sum(map(bit, set(points)))


def points(stones: int) -> Iterator[Point]:
    """Yield the members of a set, row by row."""
    while stones:
        lowest = stones & -stones
        yield divmod(lowest.bit_length() - 1, STRIDE)
        stones ^= lowest


@cache
def whole_board(size: int) -> int:
    return bits((row, column) for row in range(size) for column in range(size))


def grow(stones: int) -> int:
    """Return the set and its neighbours, some of which may be off the board."""
    return stones | stones << 1 | stones >> 1 | stones << STRIDE | stones >> STRIDE


def chain(seed: int, stones: int) -> int:
    """Return all of `stones` that is connected to `seed`."""
    while (grown := grow(seed) & stones) != seed:
        seed = grown
    return seed


def chains(stones: int, within: int = -1) -> Iterator[int]:
    """Yield each whole chain that has a stone in `within`; by default, all."""
    seeds = stones & within
    while seeds:
        yield (group := chain(seeds & -seeds, stones))
        seeds &= ~group


def largest_chain(stones: int) -> int:
    return max(chains(stones), key=int.bit_count)


def without_liberties(stones: int, empty: int) -> int:
    return stones ^ chain(grow(empty) & stones, stones)


def span(first: int, last: int, margin: int, size: int, gap: int = 1) -> range:
    """Return the lines from `first` to `last`, with a margin.

    If an edge is within `gap` of the margin, the lines go on to that edge.
    """
    start = first - margin
    stop = last + margin + 1
    return range(start if start > gap else 0, stop if stop < size - gap else size)


def turn(point: Point, symmetry: int, size: int) -> Point:
    """Return the image of a point under a symmetry.

    Bit 0 flips the rows, bit 1 flips the columns, and bit 2 then transposes.
    """
    row = size - 1 - point[0] if symmetry & 1 else point[0]
    column = size - 1 - point[1] if symmetry & 2 else point[1]
    return (column, row) if symmetry & 4 else (row, column)


class Position(NamedTuple):
    size: int
    black: int = 0
    white: int = 0
    ko: tuple[Colour, int] | None = None
    """The side that may not play somewhere on this move, and the point."""

    @property
    def empty(self) -> int:
        return whole_board(self.size) ^ self.black ^ self.white

    def checked(self) -> "Position":
        """Return this position, or raise a ValueError if it cannot be set up on a board."""
        if not 2 <= self.size <= MAX_SIZE:
            raise ValueError(f"a board cannot be {self.size}x{self.size}")
        if self.black & self.white or (self.black | self.white) & ~whole_board(self.size):
            raise ValueError("a stone is off the board, or on another")
        return self

    def stones(self, colour: Colour) -> int:
        return self.black if colour == "B" else self.white

    def allows(self, colour: Colour, point: Point | None) -> bool:
        try:
            self.play(colour, point)
        except IllegalMove:
            return False
        return True

    def replay(self, colour: Colour, point: Point | None, suicide: bool = True) -> "Position":
        """Play a recorded move. It may retake a ko at once, since books leave out the threat."""
        return (self._replace(ko=None) if self.ko else self).play(colour, point, suicide)

    def play(self, colour: Colour, point: Point | None, suicide: bool = False) -> "Position":
        """Return the position after a move, or after a pass if `point` is None."""
        if point is None:
            return Position(self.size, self.black, self.white)
        if not (0 <= point[0] < self.size and 0 <= point[1] < self.size):
            raise IllegalMove("it is off the board")
        stone = bit(point)
        empty = self.empty
        if not stone & empty:
            raise IllegalMove("the point is occupied")
        if self.ko == (colour, stone):
            raise IllegalMove("it retakes a ko at once")
        mine, theirs = (self.black, self.white) if colour == "B" else (self.white, self.black)
        around = grow(stone) ^ stone
        empty ^= stone
        captured = 0
        if around & theirs:
            captured = chain(around & (dead := without_liberties(theirs, empty)), dead)
        if not (captured or around & empty or grow(chain(stone, mine | stone)) & empty):
            if not suicide:
                raise IllegalMove("it is suicide")
            mine = mine & ~chain(stone, mine | stone)
            stone = 0
        is_ko = captured.bit_count() == 1 and not around & (mine | empty)
        ko = (other(colour), captured) if is_ko else None
        mine = mine | stone
        theirs = theirs ^ captured
        if colour == "B":
            return Position(self.size, mine, theirs, ko)
        return Position(self.size, theirs, mine, ko)
