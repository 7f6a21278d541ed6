"""What a fight is about, and so what a position is worth to the solver: from -1 to 1."""

import math
from dataclasses import dataclass

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.reader.evaluator import NetworkOutput

EMPTY_POINT = 0.3
"""What the fate of an empty point counts for, beside that of a stone."""
WINS = 0.45
OWNERSHIP = 0.2


@dataclass(frozen=True)
class Stakes:
    weights: Array
    """The solver's ownership times these, less `middle`, is 1 if it wins and -1 if it loses."""
    middle: float = 0.0
    trust_in_wins: float = 0.0
    """The weight of the network's own verdict, which takes every position for a book's problem."""

    @classmethod
    def of_swing(cls, first: NetworkOutput, passed: NetworkOutput, stones: Array) -> "Stakes":
        """Put at stake whatever changes hands if the solver passes instead of playing."""
        moved = swing(first, passed)
        weights = moved * np.where(stones, 1, EMPTY_POINT)
        weights /= max(float((weights * moved).sum()), 0.25)
        return cls(weights, float((weights * (first.ownership - passed.ownership)).sum()) / 2, WINS)

    @classmethod
    def of_group(cls, group: int, window: Window) -> "Stakes":
        stones = unpack([group], window.size)[0][window.slices]
        return cls(stones / max(1, stones.sum()))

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
        return math.tanh(self.trust_in_wins * wins + OWNERSHIP * owned)


def swing(first: NetworkOutput, passed: NetworkOutput) -> Array:
    """Return how far each point's fate hangs on who plays first, from 0 to 1."""
    return ((first.ownership + passed.ownership) / 2).clip(0)
