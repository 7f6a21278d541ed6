"""Monte Carlo tree search, guided by the network as in AlphaZero.

Each visit walks down from the root. At every node it takes the move with the highest sum of its
value so far and a bonus, which is large for a move that the policy likes and that has had few
visits (PUCT). At the first new position the network gives a value and the moves to try next. Each
node on the path then takes the mean of its moves' values, in which a move that has turned out badly
counts for less. The most visited move is the answer. Nothing is random, so the same number of
visits gives the same result.

A line ends where the group at stake is proved to live. A search that went on from there would take
the stones outside for a new problem.

A ko may be retaken at once, as if after a threat. That repeats a position, which ends the line as
a ko: better for each side than losing, and worse than winning. Either side may pass, so a seki
stays one.
"""

import math
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

import numpy as np

from boardlab.go.encodings.views import View, after
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.proofs.zones import Prover
from boardlab.go.reader.stakes import Stakes
from boardlab.go.rules import Colour, IllegalMove, Point, points

EXPLORATION = 1.5
UNTRIED_DISCOUNT = 0.25
FLATTENING = 0.55
"""The power that the policy is raised to."""
WIDEST = 14
LEAST_LIKELY = 0.001
PASS_PRIOR = 0.016
RETAKE_PRIOR = 0.1
KO = 0.0
SHARPNESS = 3.0
"""A move's weight in the mean falls by e to this power, for each unit of value that it lacks."""
PROVE_AT = 4
"""A proof is sought at a node's visit of this number, if the network thinks that there is life."""
LOOKS_ALIVE = 0.5
PROOF_POSITIONS = 200
DECIDED_SHARE = 0.85
DECIDED_VALUE = 0.8
DECIDED_AFTER = 200
"""From this many visits, or a quarter of all if that is more, a plain answer ends the search."""


class Node:
    """`value` is for the side that played `move`, and `first` is that before any search."""

    __slots__ = ("children", "first", "is_end", "is_ko", "move", "prior", "value", "view", "visits")

    def __init__(self, move: Point | None, prior: float, view: View | None = None) -> None:
        self.move = move
        self.prior = prior
        self.view = view
        self.visits = 0
        self.first = 0.0
        self.value = 0.0
        self.is_end = False
        self.is_ko = False
        self.children: list[Node] = []

    def back_up(self) -> None:
        """Take in the values of the moves from here."""
        tried = [each for each in self.children if each.visits]
        best = max(tried, key=lambda each: each.visits).value
        weights = [each.visits * math.exp(SHARPNESS * min(0, each.value - best)) for each in tried]
        total = sum(weight * each.value for weight, each in zip(weights, tried, strict=True))
        self.value = (self.first - (self.visits - 1) * total / sum(weights)) / self.visits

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
        return self._line_from(self.root.ranked()[0])

    def natural_line(self) -> tuple[tuple[Point | None, ...], bool]:
        """Do as `best_line` does, but let the policy choose among moves that all do well.

        A wrong move often has several refutations, and a book shows the one that a player would.
        """
        return self._line_from(max(self.root.ranked(), key=lambda c: c.visits * math.sqrt(c.prior)))

    def _line_from(self, first: Node) -> tuple[tuple[Point | None, ...], bool]:
        nodes = [first, *first.line()] if first.move else []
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
        while node.visits and not node.is_end:
            path.append(node := self._choose(node))
            if node.visits + 1 == PROVE_AT and not node.is_end:
                self._try_to_prove(node)
        if not node.visits:
            value = self._expand(path)
            assert node.view
            node.value = node.first = -value if node.view.mover == self.solver else value
        node.visits += 1
        for earlier in reversed(path[:-1]):
            earlier.visits += 1
            earlier.back_up()

    @cached_property
    def prover(self) -> Prover | None:
        """It proves the life of the group at stake, if the fight is about one group."""
        assert self.root.view
        position = self.root.view.position
        stones = self.stakes.main_chain(position, self.evaluate.window)
        return Prover(position, stones) if stones else None

    def _try_to_prove(self, node: Node) -> None:
        assert node.view
        if not (prover := self.prover):
            return
        position, mover, _ = node.view
        owned = self.stakes.owned(self.evaluate(node.view), mover == self.solver)
        looks_alive = (owned if prover.colour == self.solver else -owned) > LOOKS_ALIVE
        if looks_alive and prover.lives(position, mover, PROOF_POSITIONS):
            node.is_end = True
            node.value = -1.0 if mover == prover.colour else 1.0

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
            node.is_ko = node.is_end = True
            return KO
        seen = self.evaluate(view)
        value = self.stakes.value(seen, view.mover == self.solver)
        if len(path) > 2 and not node.move and not path[-2].move:
            node.is_end = True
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
