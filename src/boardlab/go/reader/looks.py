"""A move is judged in looks of growing length, so that a plain one costs little.

Each look goes on with two searches: one after the move, and one before it, among its rivals.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from boardlab.core.stats import logistic
from boardlab.go.reader import evidence
from boardlab.go.reader.fight import FightReader
from boardlab.go.rules import Point

GROWTH = 4
SHORTEST = 64
MOST_REPLY_VISITS = 400
ENOUGH = 0.99
"""A look that is this confident is the last."""


def budgets(visits: int) -> list[int]:
    """Return the visits of each look, of which the last has `visits`."""
    shorter = visits // GROWTH
    return [*budgets(shorter), visits] if shorter >= SHORTEST else [visits]


class Looks:
    def __init__(self, fight: FightReader, played: Sequence[Point | None]) -> None:
        """The move to judge is the last of `played`."""
        *_, before, then = fight.views(played)
        self._fight = fight
        self._move = played[-1]
        self._choice = fight.search(before)
        self.reply = fight.search(then)

    def evidence(self, visits: int) -> Iterator[list[float]]:
        """Take each look in turn, and yield what it shows."""
        for budget in budgets(visits):
            self._choice.run(budget)
            self.reply.run(min(budget, MOST_REPLY_VISITS))
            yield evidence.for_verdict(self._fight, self.reply, self._choice, self._move)

    def refutation(self, visits: int) -> tuple[tuple[Point | None, ...], bool]:
        """Return the line against a move that fails, which an early stop must not cut short."""
        return self.reply.run(min(visits, MOST_REPLY_VISITS)).natural_line()


def chance(inputs: Iterable[list[float]], weights: Sequence[float]) -> float:
    """Return the chance that the move works, from as few looks' evidence as will do."""
    for each in inputs:
        found = float(logistic.chances(np.array(each), weights))
        if max(found, 1 - found) >= ENOUGH:
            break
    return found
