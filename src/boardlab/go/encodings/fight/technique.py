"""What a problem's solution does: how its right lines go, move by move."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import Point, Position, bit, chain, chains, grow


class Event(NamedTuple):
    """What one move does. A pass does nothing."""

    takes_one: bool = False
    takes_a_few: bool = False
    takes_many: bool = False
    makes_ko: int = 0
    """This is 2 for a ko, since a ko says more of a problem than the other events do."""
    throws_in: bool = False
    sacrifices_group: bool = False
    is_safe: bool = False
    gives_atari: bool = False
    stands_alone: bool = False
    connects: bool = False
    is_under_the_stones: bool = False
    is_on_the_edge: bool = False


_TYPICAL_LENGTHS = np.array([1, 3, 5, 9, 17])
_DISTANCES = 4
LINE_FEATURES = 2 * 3 * len(Event._fields) + len(_TYPICAL_LENGTHS) + 2 * _DISTANCES + 1


class _Line(NamedTuple):
    """All that the features need of a line, in a size that does not grow with it."""

    length: int = 0
    sides: tuple[tuple[Event, ...], ...] = ((), ())
    """For each side: what its first move does, what its last does, and what any of them does."""
    opening: tuple[Point, ...] = ()
    """The first three points."""
    corners: tuple[Point, ...] = ()
    """The corners of the box round all its points."""

    def then(self, point: Point, event: Event) -> "_Line":
        sides = list(self.sides)
        side = self.length % 2
        first, _, most = sides[side] or (event,) * 3
        sides[side] = (first, event, Event._make(map(max, most, event)))
        rows, columns = zip(point, *self.corners, strict=True)
        corners = ((min(rows), min(columns)), (max(rows), max(columns)))
        return _Line(self.length + 1, tuple(sides), (*self.opening, point)[:3], corners)

    def features(self) -> Array:
        """Return what each side does, the length, the next two moves' distances, and the spread."""
        doings = np.array([side or (Event(),) * 3 for side in self.sides], float).ravel()
        length = np.exp(-((np.log(self.length) - np.log(_TYPICAL_LENGTHS)) ** 2) / 0.3)
        steps = np.abs(np.subtract(self.opening, self.opening[0])).sum(1).clip(max=_DISTANCES - 1)
        plies = (min(ply, self.length - 1) for ply in (1, 2))
        distances = [np.eye(_DISTANCES)[steps[ply]] * (ply > 0) for ply in plies]
        spread = np.log1p(np.ptp(self.corners, axis=0).max())
        return np.concatenate([doings, length, *distances, [spread]])


def course(record: Record) -> Array:
    """Return the mean, over the right lines, of what happens in them; NaN if there are none."""
    waiting = Counter(move.parent for move in record.tree if move.right)
    lines = {ROOT: _Line()}
    total = np.zeros(LINE_FEATURES)
    count = 0
    for index, (before, move, after) in enumerate(record.replay()):
        if move.right:
            waiting[move.parent] -= 1
            line = lines[move.parent] if waiting[move.parent] else lines.pop(move.parent)
            line = line.then(move.point or (0, 0), _event(record.start, before, move, after))
            if waiting[index]:
                lines[index] = line
            else:
                total = total + line.features()
                count = count + 1
    return total / count if count else np.full(LINE_FEATURES, np.nan)


def _event(start: Position, before: Position, move: Move, after: Position) -> Event:
    if not move.point:
        return Event()
    stone = bit(move.point)
    mine = after.stones(move.colour)
    empty = after.empty
    group = chain(stone, mine)
    joined = group ^ stone
    liberties = (grow(group) & empty).bit_count()
    taken = (empty & ~before.empty).bit_count()
    return Event(
        takes_one=taken == 1,
        takes_a_few=taken in (2, 3),
        takes_many=taken > 3,
        makes_ko=2 * (after.ko is not None),
        throws_in=liberties == 1 and not joined,
        sacrifices_group=liberties == 1 and joined != 0,
        is_safe=liberties > 3,
        gives_atari=_gives_atari(stone, (after.black | after.white) ^ mine, empty),
        stands_alone=not joined,
        connects=chain(joined & -joined, joined) != joined,
        is_under_the_stones=bool(stone & (start.black | start.white)),
        is_on_the_edge=bool({0, after.size - 1} & set(move.point)),
    )


def _gives_atari(stone: int, theirs: int, empty: int) -> bool:
    return any((grow(rival) & empty).bit_count() == 1 for rival in chains(theirs, grow(stone)))
