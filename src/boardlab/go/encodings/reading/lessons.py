"""What a solution tree teaches about each of its positions, and about some just off it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from boardlab.go.encodings.views import View, after
from boardlab.go.record import NAMES, ROOT, Record
from boardlab.go.rules import IllegalMove, Point

START_WEIGHT = 8.0
LOOK_AHEAD = 6
USUAL_TREE = 30
PER_GAME = 4


class Lesson(NamedTuple):
    view: View
    weight: float
    """How often it should come up, against the others."""
    wins: float | None
    """The chance that the mover gets the result that the problem is about."""
    ending: View | None
    """Where play from here ends."""
    moves: tuple[tuple[Point, float], ...] = ()
    """What to play, with weights. They sum to 1 for the winner, and to a half for the loser."""
    later: tuple[int, int] = (0, 0)
    """The mover's further moves, and the opponent's."""


class Tree:
    """A line is left out from where the turns do not alternate, or its result is unclear."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.views = {ROOT: View(record.start, record.to_play)}
        self.depths = {ROOT: 0}
        self.is_right = {ROOT: True}
        self.children: dict[int, list[int]] = defaultdict(list)
        for index, move in enumerate(record.tree):
            if move.parent not in self.views or move.colour != self.views[move.parent].mover:
                continue
            if move.right or move.colour == record.to_play or not self.is_right[move.parent]:
                self.views[index] = after(self.views[move.parent], move.point, is_recorded=True)
                self.depths[index] = self.depths[move.parent] + 1
                self.is_right[index] = move.right
                self.children[move.parent].append(index)
        self.sizes: dict[int, int] = {}
        for node in reversed(self.views):
            self.sizes[node] = 1 + sum(self.sizes[child] for child in self.children[node])

    def good(self, node: int) -> list[int]:
        """Return the moves that keep the result, the one with the most variations first."""
        kept = (c for c in self.children[node] if self.is_right[c] == self.is_right[node])
        return sorted(kept, key=lambda child: -self.sizes[child])

    def line(self, node: int) -> list[View]:
        views = [self.views[node]]
        while good := self.good(node):
            views.append(self.views[node := good[0]])
        return views

    def lesson(self, node: int) -> Lesson:
        view = self.views[node]
        depth = self.depths[node]
        line = self.line(node)
        wins = (view.mover == self.record.to_play) == self.is_right[node]
        shares = {
            point: self.sizes[child] ** 0.5
            for child in self.good(node)
            if (point := self.record.tree[child].point)
        }
        total = sum(shares.values()) * (1 if wins else 2)
        moves = tuple((point, share / total) for point, share in shares.items())
        mine, theirs = (sum({v.last for v in line[ply : LOOK_AHEAD + 2 : 2]}) for ply in (3, 2))
        weight = (2.5 if wins else 1.5) if depth <= 2 else 1.6 / (1 + depth / 8)
        weight *= min(1, USUAL_TREE / self.sizes[ROOT]) ** 0.4 * (1 if moves else 0.7)
        return Lesson(
            view, weight if depth else START_WEIGHT, wins, line[-1], moves, (mine, theirs)
        )

    def departures(self, node: int, rng: np.random.Generator) -> Iterator[Lesson]:
        """A pass, or a move from elsewhere in the tree, loses. The search meets many such."""
        known = self.lesson(node)
        children = self.children[node]
        if known.wins and not (self.is_right[node] and children and self.depths[node] <= 2):
            return  # The book may leave out other moves that win.
        ending = known.ending
        if known.wins:
            failures = [child for child in children if not self.is_right[child]]
            ending = self.line(failures[rng.integers(len(failures))])[-1] if failures else None
        recorded = {self.record.tree[child].point for child in children}
        others = [m.point for m in self.record.tree if m.point and m.point not in recorded]
        weight = 0.9 if node == ROOT else 0.15 * known.weight
        drawn: list[Point | None] = [
            others[i] for i in rng.permutation(len(others))[: 2 if node == ROOT else 1]
        ]
        if node == ROOT or not children:
            drawn.append(None)  # A pass is a wrong move too.
        for point in drawn:
            with suppress(IllegalMove):
                yield Lesson(after(known.view, point), weight, True, ending)


def of_problem(record: Record, rng: np.random.Generator) -> list[Lesson]:
    """Return a problem's lessons, with that of the starting position first.

    A problem with no marked answer has none.
    """
    tree = Tree(record)
    if not tree.lesson(ROOT).moves:
        return []
    off_tree = [lesson for node in tree.views for lesson in tree.departures(node, rng)]
    return [*map(tree.lesson, tree.views), *off_tree]


def of_game(record: Record, rng: np.random.Generator) -> list[Lesson]:
    """Return positions after the game's first third, which teach only who owns what.

    Each is shown with either side to move, so that the reader learns which groups are settled.
    """
    positions = [after._replace(ko=None) for _, _, after in record.replay()]
    chosen = rng.integers(len(positions) // 3, len(positions), PER_GAME // 2)
    views = [View(positions[index], mover) for index in chosen for mover in NAMES]
    return [Lesson(view, 1.0, None, view) for view in views]
