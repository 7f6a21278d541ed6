"""One user's state, all of it derived from their attempts in order."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import fsrs
import numpy as np
from scipy.special import expit

from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.weakness import Rating, Weakness

REMEMBERED = 200
"""How many of the latest first tries shape the weakness; older ones have been outgrown."""
DEFAULT_RANK = 15

_SCHEDULER = fsrs.Scheduler(
    learning_steps=[timedelta(minutes=10)],
    relearning_steps=[timedelta(minutes=10)],
    enable_fuzzing=False,
)


class FirstTry(NamedTuple):
    problem: str
    solved: bool
    at: float
    rank: int
    rating: float
    """Afterwards."""


class Student:
    def __init__(self, user: int, rank: int | None) -> None:
        self.user, self.rank = user, rank
        self.rating = Rating(DEFAULT_RANK if rank is None else rank)
        self.rated: list[FirstTry] = []
        self.results: dict[str, bool] = {}
        """The first try at every problem, rated or not."""
        self.cards: dict[str, fsrs.Card] = {}
        self._weakness: tuple[Shelf, Weakness] | None = None

    def add(self, attempt: Mapping[str, Any]) -> str:
        """Take in an attempt, and say how it counts: `rated`, `marked`, `review` or `practice`.

        An attempt with no `rank` is at a problem with no answer, marked by the user.
        """
        problem, solved, rank = attempt["problem"], bool(attempt["solved"]), attempt["rank"]
        when = datetime.fromtimestamp(attempt["at"], UTC)
        if problem not in self.results:
            kind = "marked" if rank is None else "rated"
            self.results[problem] = solved
            if not solved:
                self.cards[problem] = fsrs.Card(card_id=0, due=when)
        else:
            kind = (
                "review"
                if problem in self.cards and self.cards[problem].due <= when
                else "practice"
            )
        if kind == "rated":
            self.rating, self._weakness = self.rating.after(rank, solved), None
            self.rated.append(FirstTry(problem, solved, attempt["at"], rank, self.rating.mean))
        if kind != "practice" and problem in self.cards:
            grade = fsrs.Rating.Good if solved else fsrs.Rating.Again
            self.cards[problem], _ = _SCHEDULER.review_card(self.cards[problem], grade, when)
        return kind

    def due(self, now: float) -> list[str]:
        """The missed problems whose time has come, the longest waiting first."""
        waiting = sorted((card.due.timestamp(), problem) for problem, card in self.cards.items())
        return [problem for due, problem in waiting if due <= now]

    def weakness(self, shelf: Shelf) -> Weakness:
        if self._weakness is None or self._weakness[0] is not shelf:
            placed = [
                (shelf.place(each.problem, self.user), each) for each in self.rated[-REMEMBERED:]
            ]
            known = [(place, each.solved, each.rank) for place, each in placed if place is not None]
            places, solved, ranks = np.array(known).reshape(-1, 3).T
            chances = expit(self.rating.logit(ranks))
            self._weakness = (shelf, Weakness(shelf.vectors[places.astype(int)], solved, chances))
        return self._weakness[1]
