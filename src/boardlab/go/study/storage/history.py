"""A user's attempts and votes, as the database records them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from boardlab.core.web.storage.database import Database
from boardlab.go.formats.problems import HIGHEST
from boardlab.go.study.coaching.student import FROM_GAME, Student, Visit

ProblemId = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]
Rank = Annotated[int, Field(ge=0, le=HIGHEST)]
Key = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
"""The page chooses one for each attempt, so that sending an attempt twice records it once."""

ATTEMPTS = "SELECT * FROM attempts WHERE user = ? ORDER BY at, key"
ADD_ATTEMPT = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)"


class History:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._students: dict[int, Student] = {}
        self._visits: dict[int, Visit] = {}
        self._locks: dict[int, threading.RLock] = {}

    def lock(self, user: int) -> threading.RLock:
        """Return the lock that is held while the user's `Student` is read or changed."""
        return self._locks.setdefault(user, threading.RLock())

    @contextmanager
    def changing(self, user: int) -> Iterator[None]:
        """Begin a transaction, after which the user's `Student` is worked out again."""
        with self.lock(user), self.database.transaction():
            self._students.pop(user, None)
            yield

    def reload(self) -> None:
        """Work every `Student` out again, as the database has been replaced."""
        for user in list(self._locks):
            with self.lock(user):
                self._students.pop(user, None)

    def student(self, user: int) -> Student:
        with self.lock(user):
            if user not in self._students:
                student = Student(
                    user, self.database.rows("SELECT rank FROM users WHERE id = ?", user)[0][0]
                )
                for attempt in self.database.rows(ATTEMPTS, user):
                    student.add(dict(attempt))
                student.visit = self._visits.setdefault(user, student.visit)
                self._students[user] = student
            return self._students[user]

    def set_rank(self, user: int, rank: int) -> None:
        """The rating is worked out again from this start."""
        with self.changing(user):
            self.database.write("UPDATE users SET rank = ? WHERE id = ?", [(rank, user)])

    def attempt(
        self, user: int, key: str, problem: str, solved: bool, rank: int | None, weakness: float = 0
    ) -> str:
        """Record an attempt, and return how it counts: as `Student.add` says, or `repeated`."""
        with self.lock(user):
            student = self.student(user)
            attempt = {"key": key, "problem": problem, "solved": solved, "rank": rank}
            attempt |= {"at": time.time(), "weakness": weakness}
            if not self.database.write(ADD_ATTEMPT, [(user, *attempt.values())]):
                return "repeated"
            return student.add(attempt)

    def begin(self, user: int, key: str, problem: str) -> None:
        """Note that a try has asked the reader about a problem, unless an earlier one has."""
        query = "INSERT OR IGNORE INTO first_tries VALUES (?, ?, ?)"
        self.database.write(query, [(user, problem, key)])

    def is_first_try(self, user: int, key: str, problem: str) -> bool:
        """Say whether no other try has a result, or has learned anything from the reader."""
        query = "SELECT 1 FROM first_tries WHERE user = ? AND problem = ? AND key != ?"
        is_preceded = bool(self.database.rows(query, user, problem, key))
        return not is_preceded and problem not in self.student(user).results

    def miss_in_game(self, user: int, game: str, move: int, problem: str) -> None:
        """Record a miss in one of the user's games. Call it within `changing`."""
        key = f"{FROM_GAME}{game}-{move}-{problem}"
        self.database.write(ADD_ATTEMPT, [(user, key, problem, False, None, time.time(), 0)])

    def vote(self, user: int, pair: tuple[str, str], vote: int) -> None:
        """A vote is about the pair, whichever was on the board. 0 takes it back."""
        row = (user, *sorted(pair))
        if vote:
            self.database.write("INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?)", [(*row, vote)])
        else:
            self.database.write("DELETE FROM votes WHERE (user, first, second) = (?, ?, ?)", [row])

    def votes_on(self, user: int, problem: str) -> dict[str, int]:
        query = "SELECT first, second, vote FROM votes WHERE user = ? AND ? IN (first, second)"
        return {
            b if a == problem else a: vote
            for a, b, vote in self.database.rows(query, user, problem)
        }
