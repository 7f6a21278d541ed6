"""Monte Carlo tree search, guided by the network as in AlphaZero.

Each visit walks down from the root. At every node it takes the move with the highest sum of its
mean value so far and a bonus, which is large for a move that the policy likes and that has had few
visits (PUCT). At the first new position the network gives a value and the moves to try next, and
that value is added to every node on the path. The most visited move is the answer. Nothing is
random, so the same number of visits gives the same result.

A ko may be retaken at once, as if after a threat. That repeats a position, which ends the line as
a ko: better for each side than losing, and worse than winning. Either side may pass, so a seki
stays one.
"""

import math
from contextlib import suppress
from itertools import takewhile

import numpy as np

from boardlab.go.encodings.views import View, after
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.stakes import Stakes
from boardlab.go.rules import Colour, IllegalMove, Point, points

EXPLORATION = 1.3
UNTRIED_DISCOUNT = 0.15
FLATTENING = 0.8
"""The power that the policy is raised to."""
WIDEST = 14
LEAST_LIKELY = 0.001
PASS_PRIOR = 0.01
RETAKE_PRIOR = 0.1
KO = 0.0
DECIDED_SHARE = 0.9
DECIDED_VALUE = 0.85
DECIDED_AFTER = 200
"""From this many visits, or a quarter of all if that is more, a plain answer ends the search."""


class Node:
    """`total` sums the values found under it, for the side that played `move`."""

    __slots__ = ("children", "ending", "is_ko", "move", "prior", "total", "view", "visits")

    def __init__(self, move: Point | None, prior: float, view: View | None = None) -> None:
        self.move = move
        self.prior = prior
        self.view = view
        self.visits = 0
        self.total = 0.0
        self.is_ko = False
        self.children: list[Node] = []
        self.ending: float | None = None

    @property
    def value(self) -> float:
        return self.total / max(1, self.visits)

    def ranked(self) -> list["Node"]:
        """Return the moves from here, the best first."""
        return sorted(self.children, key=lambda c: (-c.visits, -c.value, -c.prior))

    def line(self) -> list["Node"]:
        """Return the best play from here, as far as it was read twice, and up to a pass or a ko."""
        line = []
        node = self
        while node.children and (node := node.ranked()[0]).visits > 1 and node.move:
            line.append(node)
        return line


class Search:
    def __init__(self, evaluate: Evaluator, stakes: Stakes, solver: Colour, view: View) -> None:
        self.evaluate = evaluate
        self.stakes = stakes
        self.solver = solver
        self.root = Node(None, 1.0, view)
        self.budget = 0

    @property
    def value(self) -> float:
        """The value of the position for the solver, after the best move."""
        assert self.root.view
        best = self.root.ranked()[0]
        value = best.value if best.visits else -self.root.value
        return value if self.root.view.mover == self.solver else -value

    def best_line(self) -> tuple[tuple[Point | None, ...], bool]:
        """Return legal moves, and whether they end in a ko.

        The line is empty if passing is best.
        """
        nodes = self.root.line() or [each for each in self.root.ranked()[:1] if each.move]
        moves = tuple(node.move for node in takewhile(lambda node: not node.is_ko, nodes))
        return moves, len(moves) < len(nodes)

    def run(self, visits: int) -> "Search":
        """Go on until there have been `visits`, or the best move is decided."""
        self.budget = visits
        while self.root.visits < visits and not (self.root.visits % 8 == 7 and self._is_decided()):
            self._visit()
        return self

    def _is_decided(self) -> bool:
        """Say whether the rest of the visits could not change the best move, or it plainly wins."""
        best, *others = self.root.ranked()
        done = self.root.visits
        if others and best.visits - others[0].visits > self.budget - done:
            return True
        is_plain = best.visits >= DECIDED_SHARE * done and best.value >= DECIDED_VALUE
        return is_plain and done >= max(DECIDED_AFTER, self.budget / 4)

    def _visit(self) -> None:
        path = [node := self.root]
        while node.children:
            path.append(node := self._choose(node))
        value = self._expand(path) if node.ending is None else node.ending
        for node in path:
            assert node.view
            node.visits += 1
            node.total += -value if node.view.mover == self.solver else value

    def _choose(self, node: Node) -> Node:
        assert node.view
        reach = EXPLORATION * math.sqrt(node.visits)
        untried = -node.value - UNTRIED_DISCOUNT
        while True:
            child = max(
                node.children,
                key=lambda c: (c.value if c.visits else untried) + reach * c.prior / (1 + c.visits),
            )
            if child.view:
                return child
            with suppress(IllegalMove):
                child.view = after(_after_threat(node.view), child.move)
                return child
            node.children.remove(child)

    def _expand(self, path: list[Node]) -> float:
        """Return the solver's value of a new node."""
        node = path[-1]
        view = path[-1].view
        assert view
        earlier = (each.view for each in path[-3::-2] if each.view)
        if node.move and any(each.position[:3] == view.position[:3] for each in earlier):
            node.is_ko = True
            node.ending = KO
            return KO
        seen = self.evaluate(view)
        value = self.stakes.value(seen, view.mover == self.solver)
        if len(path) > 2 and not node.move and not path[-2].move:
            node.ending = value
            return value
        window = self.evaluate.window
        policy = seen.policy.ravel()
        likely = np.argsort(-policy, kind="stable")[:WIDEST]
        likely = likely[policy[likely] >= LEAST_LIKELY]
        flat = policy[likely] ** FLATTENING
        priors: dict[Point | None, float] = {
            (window.rows[at // window.shape[1]], window.columns[at % window.shape[1]]): prior
            for at, prior in zip(likely.tolist(), (flat / flat.sum()).tolist(), strict=True)
        }
        if node is self.root:
            priors = {
                p: prior for p, prior in priors.items() if view.position.allows(view.mover, p)
            }
        elif view.position.ko:
            priors[next(points(view.position.ko[1]))] = RETAKE_PRIOR
        node.children = [Node(*each) for each in (priors | {None: PASS_PRIOR}).items()]
        return value


def _after_threat(view: View) -> View:
    return view._replace(position=view.position._replace(ko=None)) if view.position.ko else view
