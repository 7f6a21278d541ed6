"""The reader's training examples: lessons drawn by their weights, each in its problem's window."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.tensors import Encoded
from boardlab.core.stats.splits import TRAIN, VALIDATION
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.protocols import Rows
from boardlab.go.encodings.reading import flags, lessons, teacher
from boardlab.go.encodings.reading.lessons import Lesson
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH, Window
from boardlab.go.formats import columns
from boardlab.go.formats.kinds import kind_of
from boardlab.go.record import Record

GAME_SHARE = 0.08
"""There are this many positions from games for each one from a problem.

They teach the reader to scan games.
"""
_MAPS = {"flags": np.int16, "policy": np.float16, "owners": np.int8, "later": np.int8}


class Example(NamedTuple):
    lesson: Lesson
    window: Window
    kind: int = -1


def _window(record: Record) -> Window:
    """Return the window round the stones alone, as the reader takes it in use.

    A large problem is cut down to where its moves are.
    """
    stones = record.start.black | record.start.white
    size = record.start.size
    action = 0.1 * unpack([stones], size)[0]
    for move in record.tree:
        if move.point:
            action[move.point] += 1
    return Window.around(stones, size).focused(action)


def _maps(lesson: Lesson, window: Window, owners: Mapping[teacher.Ending, Array]) -> list[Array]:
    policy = np.zeros((window.size, window.size))
    for point, share in lesson.moves:
        policy[point] = share
    mine, theirs = unpack(lesson.later, window.size)
    black = owners[lesson.ending, window] if owners and lesson.ending else np.zeros(window.shape)
    maps = [
        flags.encode(lesson.view, window),
        policy[window.slices],
        black if lesson.view.mover == "B" else -black,
        (mine + 2 * theirs)[window.slices],
    ]
    return [each.T for each in maps] if window.shape[0] > window.shape[1] else maps


def _arrays(examples: list[Example], pretrained: Arrays) -> dict[str, Array]:
    endings = ((lesson.ending, window) for lesson, window, _ in examples if lesson.ending)
    owners = teacher.black_ownership(pretrained, endings) if pretrained else {}
    arrays: dict[str, Array] = {
        name: np.zeros((len(examples), HEIGHT, WIDTH), dtype) for name, dtype in _MAPS.items()
    }
    for row, (lesson, window, _) in enumerate(progress(examples, "encoding positions")):
        for name, values in zip(_MAPS, _maps(lesson, window, owners), strict=True):
            arrays[name][row, : len(values), : values.shape[1]] = values
    return arrays | {
        "wins": np.array(
            [-1 if e.lesson.wins is None else e.lesson.wins for e in examples], np.int8
        ),
        "kind": np.array([e.kind for e in examples]),
        "move": arrays["policy"].reshape(len(examples), -1).argmax(1),
        "bucket": np.array([min(e.window.shape) * WIDTH + max(e.window.shape) for e in examples]),
    }


def build(games: Rows, problems: Rows, positions: int, pretrained: Arrays) -> Encoded:
    """Build the examples, so that an epoch has about `positions` rows.

    Validation is the validation problems' first moves.
    """
    rng = np.random.default_rng(0)
    pool = []
    held_out = []
    usable = {row["id"]: row for row in problems if row["split"] in (TRAIN, VALIDATION)}
    for row in progress(usable.values(), "reading solution trees"):
        record = columns.problem(row)
        if not (taught := lessons.of_problem(record, rng)):
            continue
        window = _window(record)
        if row["split"] == VALIDATION:
            held_out.append(Example(taught[0]._replace(ending=None), window))
            continue
        kind = kind_of(row["book"], row["chapter"])
        pool += [Example(taught[0], window, kind), *(Example(each, window) for each in taught[1:])]
    if not pool:
        raise BoardlabError(
            "there is too little data for a reader: no problem to train on has a marked answer"
        )
    weights = np.array([example.lesson.weight for example in pool])
    repeats = (weights * positions / weights.sum() + rng.random(len(pool))).astype(int)
    drawn = [example for example, count in zip(pool, repeats, strict=True) if count]
    rows = np.repeat(np.arange(len(drawn)), repeats[repeats > 0])
    small = [row for row in games if row["split"] == TRAIN and row["size"] <= HEIGHT]
    game_count = int(GAME_SHARE * positions / lessons.PER_GAME) if pretrained else 0
    from_games = [
        Example(lesson, Window.around(0, row["size"]))
        for row in small[:game_count]
        for lesson in lessons.of_game(columns.game(row), rng)
    ]
    others = len(drawn) + np.arange(len(from_games) + len(held_out))
    splits = {
        TRAIN: np.append(rows, others[: len(from_games)]),
        VALIDATION: others[len(from_games) :],
    }
    return Encoded(_arrays(drawn + from_games + held_out, pretrained), splits, pretrained)
