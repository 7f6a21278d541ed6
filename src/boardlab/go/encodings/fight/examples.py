"""Training examples in a fixed window: positions from solution trees, and a sample from games."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import progress
from boardlab.core.io.tensors import Encoded
from boardlab.core.stats.splits import TEST, TRAIN, VALIDATION
from boardlab.go.encodings.fight.codes import encode
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.protocols import Rows
from boardlab.go.encodings.views import View
from boardlab.go.formats import columns, point_codes
from boardlab.go.formats.kinds import kind_of
from boardlab.go.record import ROOT, Record
from boardlab.go.rules import bit

HEIGHT = 9
WIDTH = 11
LOOK_AHEAD = 6
DEEPEST = 8
Targets = tuple[int, int, int, int]
"""Four sets of points: the good moves, the mover's next, the opponent's, and the stones taken."""
Lesson = tuple[View, Targets]


def _lessons(record: Record, is_game: bool) -> dict[int, Lesson]:
    """Return, for each move, and ROOT, the position after it, if the tree says what to play there.

    That is a right move on a right line, the refutation on a wrong one, and any move of a game.
    """
    views = {ROOT: View(record.start, record.to_play)}
    children = defaultdict(list)
    taken = {}
    for index, (before, move, after) in enumerate(record.replay()):
        views[index] = View(
            after, "W" if move.colour == "B" else "B", bit(move.point) if move.point else 0
        )
        taken[index] = after.empty & ~before.empty
        on_wrong_line = move.parent != ROOT and not record.tree[move.parent].right
        refutes = on_wrong_line and move.colour != record.to_play
        if (
            move.point
            and move.colour == views[move.parent].mover
            and (is_game or move.right or refutes)
        ):
            children[move.parent].append(index)
    lessons = {}
    for parent, good in children.items():
        later = [0, 0]
        captured = taken[good[0]]
        node = good[0]
        for ply in range(LOOK_AHEAD):
            if node not in children:
                break
            node = children[node][0]
            later[1 - ply % 2] |= views[node].last
            captured |= taken[node]
        moves = sum({views[child].last for child in good})
        lessons[parent] = (views[parent], (moves, later[0], later[1], captured))
    return lessons


def _windows(lessons: Sequence[Lesson]) -> tuple[Array, Array]:
    """Return codes and target bits in the window that best covers the action and the stones."""
    size = lessons[0][0].position.size
    codes = encode([view for view, _ in lessons])
    planes = unpack([each for _, targets in lessons for each in targets], size)
    flags = (
        (planes.reshape(-1, 4, size, size) << np.arange(4)[:, None, None]).sum(1).astype(np.uint8)
    )
    weight = 1.0 * point_codes.is_stone(codes[0]) + 3 * (flags & 1).any(0)
    rows, columns_ = np.nonzero(weight)
    if np.ptp(rows) > np.ptp(columns_):
        codes = codes.transpose(0, 2, 1)
        flags = flags.transpose(0, 2, 1)
        weight = weight.T
    window = [slice(None)]
    for mass, length in ((weight.sum(1), HEIGHT), (weight.sum(0), WIDTH)):
        taper = np.minimum(np.arange(1, length + 1), np.arange(length, 0, -1)).clip(max=2) + 2.0
        padded = np.pad(mass, (0, max(0, length - size)))
        padded[[0, size - 1]] *= 2  # Nothing lies beyond an edge, so it needs no margin.
        start = int(np.correlate(padded, taper).argmax())
        window.append(slice(start, start + length))
    result = np.zeros((2, len(codes), HEIGHT, WIDTH), np.uint8)
    result[:, :, :size, :size] = codes[tuple(window)], flags[tuple(window)]
    inside = (result[1] & 1).any((1, 2))
    return result[0, inside], result[1, inside]


def _by_repeats(record: Record, lessons: dict[int, Lesson], most: int) -> dict[int, list[Lesson]]:
    """Early positions are problems in their own right; late ones are mostly forced."""
    depths = {ROOT: 0}
    groups = defaultdict(list)
    for index, move in enumerate(record.tree):
        depths[index] = depths[move.parent] + 1
        if index in lessons and depths[index] <= DEEPEST:
            is_solvers_turn = (lessons[index][0].mover == record.to_play) == move.right
            early = is_solvers_turn and depths[index] <= 2
            groups[max(1, most // 4) if early else 1].append(lessons[index])
    return groups


def build(games: Rows, problems: Rows, game_moves: int, start_repeats: int) -> Encoded:
    """Build the examples.

    Validation has the validation problems' first moves, and test has the moves of the test games.
    """
    parts: list[tuple[Array, Array, str, int]] = []
    usable = {row["id"]: row for row in problems if row["split"] in (TRAIN, VALIDATION)}
    for row in progress(usable.values(), "encoding problems"):
        record = columns.problem(row)
        lessons = _lessons(record, is_game=False)
        if ROOT in lessons:
            kind = kind_of(row["book"], row["chapter"])
            start = _windows([lessons.pop(ROOT)])
            if row["split"] == VALIDATION:
                parts.append((*start, VALIDATION, -1))
                continue
            parts += [(*start, TRAIN, kind)] * start_repeats
            for repeats, later in _by_repeats(record, lessons, start_repeats).items():
                parts += [(*_windows(later), TRAIN, -1)] * repeats
    rng = np.random.default_rng(0)
    for split, wanted in ((TRAIN, game_moves), (TEST, 10_000)):
        for row in progress([row for row in games if row["split"] == split], "encoding games"):
            if wanted <= 0:
                break
            moves = list(_lessons(columns.game(row), is_game=True).values())[8:]
            if chosen := [moves[index] for index in rng.permutation(len(moves))[:16]]:
                parts.append((*_windows(chosen), split, -1))
                wanted -= len(chosen)
    codes, flags, splits, kinds = zip(*parts, strict=True)
    lengths = [len(part) for part in codes]
    targets = np.concatenate(flags)
    split_of = np.repeat(splits, lengths)
    arrays = {
        "codes": np.concatenate(codes),
        "targets": targets,
        "move": (targets & 1).reshape(len(targets), -1).argmax(1),
        "kind": np.repeat(kinds, lengths),
        "game": np.repeat(np.arange(len(parts), dtype=np.int32), lengths),
    }
    return Encoded(arrays, {s: np.flatnonzero(split_of == s) for s in (TRAIN, VALIDATION, TEST)})
