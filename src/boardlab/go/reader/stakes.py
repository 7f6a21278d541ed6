"""What a fight is about, and so what a position is worth to the solver: from -1 to 1."""

import math
from dataclasses import dataclass

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go import tasks
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.reader.evaluator import NetworkOutput
from boardlab.go.rules import Position, chains, points

EMPTY_POINT = 0.3
"""What the fate of an empty point counts for, beside that of a stone."""
WINS = 0.25
OWNERSHIP = 0.15
PLAIN_OWNERSHIP = 0.5
"""The weight of the ownership's fifth power, which counts only once a fight is nearly over."""
ONE_GROUP = 0.8
"""A fight is about one group if that has this share of the stones' stakes."""


@dataclass(frozen=True)
class Stakes:
    weights: Array
    """The solver's ownership times these, less `middle`, is 1 if it wins and -1 if it loses."""
    middle: float = 0.0
    trust_in_wins: float = 0.0
    """The weight of the network's own verdict, which takes every position for a book's problem."""
    stones: Array | None = None
    """Each point's share of the stakes, counting only the stones of the starting position."""

    @classmethod
    def of_swing(cls, first: NetworkOutput, passed: NetworkOutput, stones: Array) -> "Stakes":
        """Put at stake whatever changes hands if the solver passes instead of playing."""
        moved = swing(first, passed)
        weights = moved * np.where(stones, 1, EMPTY_POINT)
        weights /= max(float((weights * moved).sum()), 0.25)
        middle = float((weights * (first.ownership - passed.ownership)).sum()) / 2
        on_stones = weights * stones
        return cls(weights, middle, WINS, on_stones / (on_stones.sum() or 1))

    @classmethod
    def of_group(cls, group: int, window: Window) -> "Stakes":
        stones = unpack([group], window.size)[0][window.slices]
        shares = stones / max(1, stones.sum())
        return cls(shares, stones=shares)

    @classmethod
    def unknown(cls, window: Window) -> "Stakes":
        """Return the stakes for a network that has not learned ownership."""
        return cls(np.zeros(window.shape), trust_in_wins=0.5)

    def owned(self, seen: NetworkOutput, is_solvers: bool) -> float:
        return (
            float(np.vdot(self.weights, seen.ownership)) * (1 if is_solvers else -1) - self.middle
        )

    def value(self, seen: NetworkOutput, is_solvers: bool) -> float:
        """`is_solvers` says whose turn it is in the position that was seen."""
        owned = self.owned(seen, is_solvers)
        if not self.trust_in_wins:
            return owned
        wins = seen.wins if is_solvers else -seen.wins
        plain = min(1.0, max(-1.0, owned)) ** 5
        return math.tanh(self.trust_in_wins * wins + OWNERSHIP * owned + PLAIN_OWNERSHIP * plain)

    def main_chain(self, position: Position, window: Window) -> int:
        """Return the chain whose life would decide the fight, or 0 if no one group's would."""
        if self.stones is None:
            return 0
        shares = window.on_board(self.stones)

        def share(stones: int) -> float:
            return sum(float(shares[point]) for point in points(stones))

        seen = [*chains(position.black, window.area), *chains(position.white, window.area)]
        main = max(seen, key=share, default=0)
        return main if main and share(tasks.group_of(position, main)) > ONE_GROUP else 0


def swing(first: NetworkOutput, passed: NetworkOutput) -> Array:
    """Return how far each point's fate hangs on who plays first, from 0 to 1."""
    return ((first.ownership + passed.ownership) / 2).clip(0)
