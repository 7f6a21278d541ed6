"""The reader's training examples: lessons drawn by their weights, each in its problem's window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np

from boardlab.core.base import processes
from boardlab.core.base.arrays import Array, Arrays, joined
from boardlab.core.base.console import progress
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.tensors import Encoded
from boardlab.core.stats.splits import TRAIN, VALIDATION
from boardlab.go.encodings.protocols import Rows
from boardlab.go.encodings.reading import arrays, lessons, teacher
from boardlab.go.encodings.reading.arrays import Example
from boardlab.go.encodings.reading.windows import HEIGHT, Window
from boardlab.go.formats import columns
from boardlab.go.formats.kinds import kind_of

T = TypeVar("T")
GAME_SHARE = 0.08
"""There are this many positions from games for each one from a problem.

They teach the reader to scan games.
"""
GAMES = "games"


def _of_problem(row: Mapping[str, Any]) -> list[Example]:
    """A validation problem gives only its first move."""
    record = columns.problem(row)
    if not (taught := lessons.of_problem(record, np.random.default_rng(int(row["id"], 16)))):
        return []
    window = Window.of_problem(record)
    if row["split"] == VALIDATION:
        return [Example(taught[0]._replace(ending=None), window)]
    first = Example(taught[0], window, kind_of(row["book"], row["chapter"]))
    return [first, *(Example(each, window) for each in taught[1:])]


def _of_game(row: Mapping[str, Any]) -> list[Example]:
    taught = lessons.of_game(columns.game(row), np.random.default_rng(int(row["id"], 16)))
    return [Example(lesson, Window.around(0, row["size"])) for lesson in taught]


def _encoded(examples_of: Callable[[T], list[Example]], items: Sequence[T]) -> Arrays:
    shown = progress(items, "encoding positions")
    return arrays.encode([example for item in shown for example in examples_of(item)])


def encoded(examples_of: Callable[[T], list[Example]], items: Sequence[T]) -> dict[str, Array]:
    """Return the arrays of every item's examples, made on all the cores."""
    parts = processes.by_parts(partial(_encoded, examples_of), items, "encoding positions")
    return joined(parts)


def judged(unjudged: Arrays, pretrained: Arrays, device: str) -> dict[str, Array]:
    """Put the pretrained network's view of who owns each point in place of each line's ending."""
    rest = dict(unjudged)
    endings, signs = rest.pop("ending"), rest.pop("sign")
    owners = np.zeros(endings.shape, np.int8)
    if pretrained and len(endings):
        owners = teacher.ownership(pretrained, endings, device) * signs[:, None, None]
    return rest | {"owners": owners}


def of_books(
    games: Rows, problems: Rows, positions: int, pretrained: Arrays, device: str
) -> Encoded:
    """Return each lesson of the books once, with enough games for an epoch of `positions`."""
    usable = {row["id"]: row for row in problems if row["split"] in (TRAIN, VALIDATION)}.values()
    small = [row for row in games if row["split"] == TRAIN and row["size"] <= HEIGHT]
    game_count = int(GAME_SHARE * positions / lessons.PER_GAME) if pretrained else 0
    parts = {
        TRAIN: encoded(_of_problem, [row for row in usable if row["split"] == TRAIN]),
        GAMES: encoded(_of_game, small[:game_count]),
        VALIDATION: encoded(_of_problem, [row for row in usable if row["split"] == VALIDATION]),
    }
    sizes = [len(part["wins"]) for part in parts.values()]
    if not sizes[0]:
        raise BoardlabError(
            "there is too little data for a reader: no problem to train on has a marked answer"
        )
    rows = dict(zip(parts, np.split(np.arange(sum(sizes)), np.cumsum(sizes[:-1])), strict=True))
    whole = judged(joined(list(parts.values())), pretrained, device)
    return Encoded(whole, rows, pretrained)


def _drawn(rows: Array, weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Return about `count` of the rows, each as often as its weight says."""
    shares = weights[rows] / weights[rows].sum(dtype=float)
    return np.repeat(rows, (shares * count + rng.random(len(rows))).astype(int))


def epoch(
    books: Encoded, learned: Sequence[Arrays], from_books: int, from_learned: int, seed: int = 0
) -> Encoded:
    """Return an epoch's examples, with about so many rows from the books and from the rounds."""
    rng = np.random.default_rng(seed)
    whole = joined([books.arrays, *learned])
    weights = whole.pop("weight")
    train = [
        _drawn(books.rows[TRAIN], weights, from_books, rng),
        _drawn(books.rows[GAMES], weights, int(GAME_SHARE * from_books), rng),
        _drawn(np.arange(len(books.arrays["wins"]), len(weights)), weights, from_learned, rng),
    ]
    rows = {TRAIN: np.concatenate(train), VALIDATION: books.rows[VALIDATION]}
    return Encoded(whole, rows, books.memory)
