"""Monte Carlo tree search with no chance in it: the same visits give the same result.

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
WIDEST, LEAST_LIKELY = 14, 0.001
PASS_PRIOR, RETAKE_PRIOR = 0.01, 0.1
KO = 0.0


class Node:
    """`total` sums the values found under it, for the side that played `move`."""

    __slots__ = ("children", "ending", "is_ko", "move", "prior", "total", "view", "visits")

    def __init__(self, move: Point | None, prior: float, view: View | None = None) -> None:
        self.move, self.prior, self.view = move, prior, view
        self.visits, self.total, self.is_ko = 0, 0.0, False
        self.children: list[Node] = []
        self.ending: float | None = None

    @property
    def value(self) -> float:
        return self.total / max(1, self.visits)

    def ranked(self) -> list["Node"]:
        """The moves from here, the best first."""
        return sorted(self.children, key=lambda c: (-c.visits, -c.value, -c.prior))

    def line(self) -> list["Node"]:
        """The best play from here, as far as it was read twice, and up to a pass or a ko."""
        line, node = [], self
        while node.children and (node := node.ranked()[0]).visits > 1 and node.move:
            line.append(node)
        return line


class Search:
    def __init__(self, evaluate: Evaluator, stakes: Stakes, solver: Colour, view: View) -> None:
        self.evaluate, self.stakes, self.solver = evaluate, stakes, solver
        self.root, self.budget = Node(None, 1.0, view), 0

    @property
    def value(self) -> float:
        """For the solver, after the best move."""
        assert self.root.view
        best = self.root.ranked()[0]
        value = best.value if best.visits else -self.root.value
        return value if self.root.view.mover == self.solver else -value

    def best_line(self) -> tuple[tuple[Point | None, ...], bool]:
        """Legal moves, and whether they end in a ko. The line is empty if passing is best."""
        nodes = self.root.line() or [each for each in self.root.ranked()[:1] if each.move]
        moves = tuple(node.move for node in takewhile(lambda node: not node.is_ko, nodes))
        return moves, len(moves) < len(nodes)

    def run(self, visits: int) -> "Search":
        """Go on until there have been `visits`, or the rest could not change the best move."""
        self.budget = visits
        while (left := visits - self.root.visits) > 0:
            if self.root.visits % 8 == 7 and len(ranked := self.root.ranked()) > 1:  # noqa: SIM102
                if ranked[0].visits - ranked[1].visits > left:
                    break
            self._visit()
        return self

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
        reach, untried = EXPLORATION * math.sqrt(node.visits), -node.value - UNTRIED_DISCOUNT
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
        """The solver's value of a new node."""
        node, view = path[-1], path[-1].view
        assert view
        earlier = (each.view for each in path[-3::-2] if each.view)
        if node.move and any(each.position[:3] == view.position[:3] for each in earlier):
            node.is_ko, node.ending = True, KO
            return KO
        seen = self.evaluate(view)
        value = self.stakes.value(seen, view.mover == self.solver)
        if len(path) > 2 and not node.move and not path[-2].move:
            node.ending = value
            return value
        window, policy = self.evaluate.window, seen.policy.ravel()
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
