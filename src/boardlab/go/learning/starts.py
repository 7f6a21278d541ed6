"""Positions to read out: training problems taken off their books' lines, and fights from games."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from boardlab.go.encodings.reading.lessons import Tree
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.record import NAMES, ROOT, Record
from boardlab.go.rules import (
    Colour,
    IllegalMove,
    Point,
    Position,
    bit,
    bits,
    grow,
    other,
    points,
    without_liberties,
)

AT_THE_ROOT = 0.5
"""The share of a problem's starts that are from its first position."""
TEMPTATION = 0.7
"""The power that the policy is raised to, when a move off the book is drawn."""
LAST_TURNS = 0.6
"""Fights are taken from this last share of a game."""


class Start(NamedTuple):
    view: View
    winner: Colour | None = None
    """The side that the book says must win from here, if it says."""


def _node(tree: Tree, rng: np.random.Generator) -> int:
    """Draw a position of the book's lines, the earlier the likelier."""
    inner = [node for node in tree.views if node != ROOT and tree.children[node]]
    if not inner or rng.random() < AT_THE_ROOT:
        return ROOT
    weights = np.array([1 / tree.depths[node] for node in inner])
    return int(rng.choice(inner, p=weights / weights.sum()))


def tempted(tree: Tree, evaluate: Evaluator, rng: np.random.Generator) -> Start | None:
    """Play a move that the network likes, and the book does not give.

    A book lists every right first move, and no move saves a side that is lost. Elsewhere the book
    may have left a good move out, so the result is open.
    """
    node = _node(tree, rng)
    view = tree.views[node]
    liking = evaluate.window.on_board(evaluate(view).policy).astype(float) ** TEMPTATION
    for child in tree.children[node]:
        if point := tree.record.tree[child].point:
            liking[point] = 0
    if not liking.any():
        return None
    move = divmod(int(rng.choice(liking.size, p=liking.ravel() / liking.sum())), len(liking))
    is_known = node == ROOT or not tree.lesson(node).wins
    with suppress(IllegalMove):
        return Start(after(view, move), other(view.mover) if is_known else None)
    return None


def passed(tree: Tree, evaluate: Evaluator, rng: np.random.Generator) -> Start | None:
    """Give the other side the move."""
    return Start(after(tree.views[_node(tree, rng)], None))


def changed(tree: Tree, evaluate: Evaluator, rng: np.random.Generator) -> Start | None:
    """Add, remove or shift a stone or two, near where the book's moves are."""
    view = tree.views[_node(tree, rng)]
    played = bits(move.point for move in tree.record.tree if move.point)
    near = list(points(grow(grow(played)) & evaluate.window.area & ~view.last))
    if not near:
        return None
    position = view.position
    for _ in range(rng.integers(1, 3)):
        position = _altered(position, near[rng.integers(len(near))], evaluate.window, rng)
    is_legal = not any(without_liberties(position.stones(c), position.empty) for c in NAMES)
    return Start(view._replace(position=position)) if is_legal else None


def _altered(
    position: Position, point: Point, window: Window, rng: np.random.Generator
) -> Position:
    stone = bit(point)
    if stone & position.empty:
        is_black = rng.random() < 0.5
        change = stone
    else:
        is_black = bool(stone & position.black)
        beside = list(points(grow(stone) & position.empty & window.area))
        is_shifted = beside and rng.random() < 0.6
        change = stone | (bit(beside[rng.integers(len(beside))]) if is_shifted else 0)
    if is_black:
        return Position(position.size, position.black ^ change, position.white)
    return Position(position.size, position.black, position.white ^ change)


Way = Callable[[Tree, Evaluator, np.random.Generator], Start | None]
WAYS: dict[Way, float] = {tempted: 0.4, passed: 0.08, changed: 0.52}
"""Each way of leaving the book, and its share."""


def of_problem(record: Record, evaluate: Evaluator, rng: np.random.Generator) -> Start | None:
    """Return a start in the window of `evaluate`, or None if the one drawn is not legal."""
    way = list(WAYS)[rng.choice(len(WAYS), p=list(WAYS.values()))]
    return way(Tree(record), evaluate, rng)


def of_game(record: Record, rng: np.random.Generator) -> list[View]:
    """Return a game's later positions in a random order, to look through for a fight."""
    views = [View(before, move.colour) for before, move, _ in record.replay() if not before.ko]
    later = views[int((1 - LAST_TURNS) * len(views)) :]
    return [later[at] for at in rng.permutation(len(later))]
