"""What a problem's solution does: the contacts that its moves make, and how its lines go."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.record import ROOT, Record
from boardlab.go.rules import bit, chain, grow

REACH = 2
_OFF, _EMPTY, _MINE, _THEIRS = range(4)
_CONTENTS = np.array([_OFF, _EMPTY, *[_MINE] * 4, *[_THEIRS] * 4])


def _images(*offsets: tuple[int, int]) -> Array:
    """Where the offsets fall in a flattened patch, under each of the eight symmetries."""
    grid = np.arange((2 * REACH + 1) ** 2).reshape(2 * REACH + 1, -1)
    turned = [np.rot90(each, quarter) for each in (grid, grid.T) for quarter in range(4)]
    return np.array([[each[REACH + r, REACH + c] for r, c in offsets] for each in turned])


_TEMPLATES = [
    _images((0, 1), (0, -1)),  # between two stones: a wedge or a connection
    _images((0, 1), (1, 0), (1, 1)),  # a square: a hane, a cut or a diagonal
    _images((0, 1), (0, 2)),  # a line: a jump, a clamp or a descent
    _images((0, 1), (1, 1), (1, 2)),  # a knight's move
    _images((1, 1), (1, -1), (1, 0)),  # a tiger's mouth or a peep
    _images((1, 1), (-1, -1)),
]
_BESIDE, _DIAGONAL = (_images(offset)[:4, 0] for offset in ((0, 1), (1, 1)))


def contacts(codes: Array, points: Array) -> Array:
    """For each of (N, 2) points, counts of the small patterns round it, in any orientation."""
    padded = np.pad(codes % 10, REACH)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * REACH + 1,) * 2)
    patches = windows[points[:, 0], points[:, 1]].reshape(len(points), -1)
    contents = _CONTENTS[patches]
    parts = []
    for template in _TEMPLATES:
        pattern = contents[:, template] @ 4 ** np.arange(template.shape[1])
        parts.append(np.sqrt((pattern[:, :, None] == np.arange(4 ** template.shape[1])).sum(1) / 2))
    parts.append((patches[:, _BESIDE, None] == np.arange(10)).any(1))
    for ring in (_BESIDE, _DIAGONAL):
        mine, theirs = ((contents[:, ring] == side).sum(1).clip(max=2) for side in (_MINE, _THEIRS))
        parts.append(2 * np.eye(9)[3 * mine + theirs])
    parts.append(np.eye(4)[codes[points[:, 0], points[:, 1]] // 10 % 4])
    return np.concatenate(parts, axis=1, dtype=np.float32)


LINE_FEATURES = 2 * 12 * 3 + 14


def course(record: Record) -> Array:
    """The mean, over the right lines, of what happens in them; NaN if there are none.

    For each side: what its first move does, what its last does, and what any of them does.
    """
    events, lines = {}, []
    paths: dict[int, list[int]] = {ROOT: []}
    parents = {move.parent for move in record.tree if move.right}
    for index, (before, move, after) in enumerate(record.replay()):
        if not move.right:
            continue
        paths[index] = [*paths[move.parent], index]
        events[index] = np.zeros(12)
        if move.point:
            stone, mine, empty = bit(move.point), after.stones(move.colour), after.empty
            group, theirs = chain(stone, mine), (after.black | after.white) ^ mine
            liberties, taken = (
                (grow(group) & empty).bit_count(),
                (empty & ~before.empty).bit_count(),
            )
            touched, ataris = grow(stone) & theirs, 0
            while touched:
                rival = chain(touched & -touched, theirs)
                ataris += (grow(rival) & empty).bit_count() == 1
                touched &= ~rival
            rest = group ^ stone
            events[index][:] = (
                *(taken == 1, taken in (2, 3), taken > 3, 2 * (after.ko is not None)),
                *(liberties == 1 and not rest, liberties == 1 and rest != 0, liberties > 3),
                *(ataris > 0, not rest, chain(rest & -rest, rest) != rest),
                bool(stone & (record.start.black | record.start.white)),  # under the stones
                min(*move.point, *(after.size - 1 - at for at in move.point)) == 0,
            )
        if index not in parents:
            path = paths[index]
            sides = [
                np.array([events[i] for i in path[side::2]] or [np.zeros(12)]) for side in (0, 1)
            ]
            at = np.array([record.tree[i].point or (0, 0) for i in path])
            steps = np.abs(at - at[0]).sum(1)
            lines.append(
                np.concatenate(
                    [
                        *(part for side in sides for part in (side[0], side[-1], side.max(0))),
                        np.exp(-((np.log(len(path)) - np.log([1, 3, 5, 9, 17])) ** 2) / 0.3),
                        *(
                            np.eye(4)[min(3, steps[ply])] * (ply > 0)
                            for ply in (min(1, len(at) - 1), min(2, len(at) - 1))
                        ),
                        [np.log1p(np.ptp(at, axis=0).max())],
                    ]
                )
            )
    return np.mean(lines, axis=0) if lines else np.full(LINE_FEATURES, np.nan)
