"""What a problem's solution does: how its right lines go, move by move."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import Position, bit, chain, grow


class Event(NamedTuple):
    """What one move does. A pass does nothing."""

    takes_one: bool = False
    takes_a_few: bool = False
    takes_many: bool = False
    makes_ko: int = 0
    """2, since a ko says more of a problem than the others do."""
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


def course(record: Record) -> Array:
    """The mean, over the right lines, of what happens in them; NaN if there are none."""
    paths: dict[int, list[int]] = {ROOT: []}
    events, lines = {}, []
    parents = {move.parent for move in record.tree if move.right}
    for index, (before, move, after) in enumerate(record.replay()):
        if move.right:
            path = paths[index] = [*paths[move.parent], index]
            events[index] = _event(record.start, before, move, after)
            if index not in parents:
                doings = _doings([events[step] for step in path])
                lines.append(np.concatenate([doings, _extent([record.tree[i] for i in path])]))
    return np.mean(lines, axis=0) if lines else np.full(LINE_FEATURES, np.nan)


def _event(start: Position, before: Position, move: Move, after: Position) -> Event:
    if not move.point:
        return Event()
    stone, mine, empty = bit(move.point), after.stones(move.colour), after.empty
    group = chain(stone, mine)
    joined = group ^ stone
    liberties, taken = (grow(group) & empty).bit_count(), (empty & ~before.empty).bit_count()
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
    touched = grow(stone) & theirs
    while touched:
        rival = chain(touched & -touched, theirs)
        if (grow(rival) & empty).bit_count() == 1:
            return True
        touched &= ~rival
    return False


def _doings(line: list[Event]) -> Array:
    """For each side: what its first move does, what its last does, and what any of them does."""
    sides = [np.array(line[side::2] or [Event()], float) for side in (0, 1)]
    return np.concatenate([part for side in sides for part in (side[0], side[-1], side.max(0))])


def _extent(line: list[Move]) -> Array:
    """A line's length, how far its next two moves are from the first, and how far it spreads."""
    at = np.array([move.point or (0, 0) for move in line])
    length = np.exp(-((np.log(len(line)) - np.log(_TYPICAL_LENGTHS)) ** 2) / 0.3)
    steps = np.abs(at - at[0]).sum(1).clip(max=_DISTANCES - 1)
    plies = (min(ply, len(line) - 1) for ply in (1, 2))
    distances = [np.eye(_DISTANCES)[steps[ply]] * (ply > 0) for ply in plies]
    return np.concatenate([length, *distances, [np.log1p(np.ptp(at, axis=0).max())]])
