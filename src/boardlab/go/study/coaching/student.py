"""One user's state, all of it derived from their attempts in order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

import fsrs
import numpy as np
from scipy.special import expit

from boardlab.core.web import repetition
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.weakness import Rating, Weakness

REMEMBERED = 200
"""How many of the latest first tries shape the weakness; older ones have been outgrown."""
DEFAULT_RANK = 15
FROM_GAME = "missed-in-game-"
"""How the key starts of an attempt that is a miss in one of the user's own games."""
PUT_OFF_SECONDS = 3600
"""How long a review that the user passed over stays away."""


class FirstTry(NamedTuple):
    problem: str
    solved: bool
    at: float
    rank: int
    rating: float
    """The rating after this try."""


@dataclass
class Visit:
    """What a user was served while the app has run. Only their attempts outlast a restart."""

    seen: list[str] = field(default_factory=list)
    """The problems that were tried or served, in order."""
    put_off: dict[str, float] = field(default_factory=dict)
    """The reviews that were skipped, and when each may come again."""


class Student:
    def __init__(self, user: int, rank: int | None) -> None:
        self.user = user
        self.rank = rank
        self.rating = Rating(DEFAULT_RANK if rank is None else rank)
        self.rated: list[FirstTry] = []
        self.results: dict[str, bool] = {}
        """The first try at every problem, rated or not."""
        self.cards: dict[str, fsrs.Card] = {}
        self.visit = Visit()
        self._game_misses: list[str] = []
        self._weakness: tuple[Shelf, Weakness] | None = None

    def add(self, attempt: Mapping[str, Any]) -> str:
        """Take in an attempt, and say how it counts: `rated`, `marked`, `review` or `practice`.

        An attempt with no `rank` is one that no recorded answer or sure reading judged.
        """
        problem = attempt["problem"]
        solved = bool(attempt["solved"])
        rank = attempt["rank"]
        when = datetime.fromtimestamp(attempt["at"], UTC)
        if attempt.get("key", "").startswith(FROM_GAME):
            self.cards[problem] = repetition.new_card(when)
            self._weakness = None
            self._game_misses.append(problem)
            return "marked"
        self.see(problem)
        self.visit.put_off.pop(problem, None)
        if problem in self.cards and self.cards[problem].due <= when:
            kind = "review"
        elif problem in self.results:
            kind = "practice"
        else:
            kind = "marked" if rank is None else "rated"
            if not solved:
                self.cards[problem] = repetition.new_card(when)
        self.results.setdefault(problem, solved)
        if kind == "rated":
            self.rating = self.rating.after(rank, solved, attempt.get("weakness", 0.0))
            self.rated.append(FirstTry(problem, solved, attempt["at"], rank, self.rating.mean))
            self._weakness = None
        if kind != "practice" and problem in self.cards:
            self.cards[problem] = repetition.reviewed(self.cards[problem], solved, when)
        return kind

    def see(self, problem: str) -> None:
        if self.visit.seen[-1:] != [problem]:
            self.visit.seen.append(problem)

    def due(self, now: float) -> list[str]:
        """Return the missed problems whose time has come, the longest waiting first."""
        waiting = sorted((card.due.timestamp(), problem) for problem, card in self.cards.items())
        return [problem for due, problem in waiting if due <= now]

    def pass_over(self, problem: str, now: float) -> None:
        """Note that the user has moved on from a problem.

        If it is still due, they did not want it now.
        """
        self.see(problem)
        if problem in self.cards and self.cards[problem].due.timestamp() <= now:
            self.visit.put_off[problem] = now + PUT_OFF_SECONDS

    def to_review(self, now: float) -> list[str]:
        put_off = self.visit.put_off
        return [problem for problem in self.due(now) if put_off.get(problem, 0) <= now]

    def weakness(self, shelf: Shelf) -> Weakness:
        """A miss in a game counts as one at the user's own level."""
        if self._weakness is None or self._weakness[0] is not shelf:
            results = [(each.problem, each.solved, each.rank) for each in self.rated[-REMEMBERED:]]
            level = round(self.rating.mean)
            results += [(name, False, level) for name in self._game_misses[-REMEMBERED // 4 :]]
            placed = [(shelf.place(problem, self.user), *rest) for problem, *rest in results]
            known = [each for each in placed if each[0] is not None]
            places, solved, ranks = np.array(known).reshape(-1, 3).T
            chances = expit(self.rating.logit(ranks))
            self._weakness = (shelf, Weakness(shelf.vectors[places.astype(int)], solved, chances))
        return self._weakness[1]

    def weakness_at(self, shelf: Shelf, place: int) -> float:
        """Return how far below their own average the user should be at a problem, in logits."""
        vectors = np.vstack([shelf.vectors[place], shelf.sample(self.user)])
        means, _ = self.weakness(shelf).at(vectors)
        return round(float(means[0] - means[1:].mean()), 3)
