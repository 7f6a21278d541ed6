"""A user's attempts and votes: recording them, and taking them elsewhere."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import BaseModel, FailFast, Field, ValidationError

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.core.io.json_files import MAX_VALUES, check_size
from boardlab.core.io.text import decode
from boardlab.go.formats.problems import HIGHEST
from boardlab.go.study.coaching.student import FROM_GAME, Student, Visit
from boardlab.go.study.errors import in_words
from boardlab.go.study.storage.database import Database

ProblemId = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]
Rank = Annotated[int, Field(ge=0, le=HIGHEST)]
Key = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
"""Chosen by the page for each attempt, so that sending one twice records it once."""


class _Attempt(BaseModel):
    key: Key
    problem: ProblemId
    solved: bool
    rank: Rank | None
    at: Annotated[float, Field(ge=0, le=1e10)]
    weakness: Annotated[float, Field(ge=-100, le=100)] = 0.0
    """What the coach expected, which the rating allows for."""


class _Vote(BaseModel):
    first: ProblemId
    second: ProblemId
    vote: Literal[-1, 1]


class _Export(BaseModel):
    format_version: Literal[1]
    rank: Rank | None
    attempts: Annotated[list[_Attempt], FailFast()]
    votes: Annotated[list[_Vote], FailFast()]


_ATTEMPTS = "SELECT * FROM attempts WHERE user = ? ORDER BY at, key"
_ADD_ATTEMPT = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)"


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._students: dict[int, Student] = {}
        self._visits: dict[int, Visit] = {}
        self._locks: dict[int, threading.RLock] = {}

    def lock(self, user: int) -> threading.RLock:
        """Held while the user's `Student` is read or changed."""
        return self._locks.setdefault(user, threading.RLock())

    @contextmanager
    def changing(self, user: int) -> Iterator[None]:
        """A transaction, after which the user's `Student` is worked out again."""
        with self.lock(user), self._database.transaction():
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
                    user, self._database.rows("SELECT rank FROM users WHERE id = ?", user)[0][0]
                )
                for attempt in self._database.rows(_ATTEMPTS, user):
                    student.add(dict(attempt))
                student.visit = self._visits.setdefault(user, student.visit)
                self._students[user] = student
            return self._students[user]

    def name(self, user: int) -> str:
        return self._database.rows("SELECT name FROM users WHERE id = ?", user)[0][0]

    def set_rank(self, user: int, rank: int) -> None:
        """The rating is worked out again from this start."""
        with self.changing(user):
            self._database.write("UPDATE users SET rank = ? WHERE id = ?", [(rank, user)])

    def attempt(
        self, user: int, key: str, problem: str, solved: bool, rank: int | None, weakness: float = 0
    ) -> str:
        """How it counts, as `Student.add` says, or `repeated`."""
        with self.lock(user):
            student = self.student(user)
            attempt = {"key": key, "problem": problem, "solved": solved, "rank": rank}
            attempt |= {"at": time.time(), "weakness": weakness}
            if not self._database.write(_ADD_ATTEMPT, [(user, *attempt.values())]):
                return "repeated"
            return student.add(attempt)

    def begin(self, user: int, key: str, problem: str) -> None:
        """Note that a try has asked the reader about a problem, unless an earlier one has."""
        query = "INSERT OR IGNORE INTO first_tries VALUES (?, ?, ?)"
        self._database.write(query, [(user, problem, key)])

    def is_first_try(self, user: int, key: str, problem: str) -> bool:
        """Whether no other try has a result, or has learned anything from the reader."""
        query = "SELECT 1 FROM first_tries WHERE user = ? AND problem = ? AND key != ?"
        is_preceded = bool(self._database.rows(query, user, problem, key))
        return not is_preceded and problem not in self.student(user).results

    def miss_in_game(self, user: int, game: str, move: int, problem: str) -> None:
        """For use within `changing`."""
        key = f"{FROM_GAME}{game}-{move}-{problem}"
        self._database.write(_ADD_ATTEMPT, [(user, key, problem, False, None, time.time(), 0)])

    def vote(self, user: int, pair: tuple[str, str], vote: int) -> None:
        """A vote is about the pair, whichever was on the board. 0 takes it back."""
        row = (user, *sorted(pair))
        if vote:
            self._database.write("INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?)", [(*row, vote)])
        else:
            self._database.write("DELETE FROM votes WHERE (user, first, second) = (?, ?, ?)", [row])

    def votes_on(self, user: int, problem: str) -> dict[str, int]:
        query = "SELECT first, second, vote FROM votes WHERE user = ? AND ? IN (first, second)"
        return {
            b if a == problem else a: vote
            for a, b, vote in self._database.rows(query, user, problem)
        }

    def export(self, user: int, name: Callable[[str], str] = str) -> dict[str, Any]:
        """`name` says for a reader what a problem's id stands for. Merging ignores the names."""
        attempts = [
            _Attempt(**row).model_dump() | {"name": name(row["problem"])}
            for row in self._database.rows(_ATTEMPTS, user)
        ]
        query = "SELECT first, second, vote FROM votes WHERE user = ?"
        votes = [
            dict(row) | {"first_name": name(row["first"]), "second_name": name(row["second"])}
            for row in self._database.rows(query, user)
        ]
        rank = self.student(user).rank
        return {"format_version": 1, "rank": rank, "attempts": attempts, "votes": votes}

    def merge(self, user: int, data: bytes) -> dict[str, int]:
        """Add an export to the user's history, all or nothing. What is already there stays."""
        # A real history is never denser than this, so one of any size still opens.
        check_size(Member("The history", data), max(MAX_VALUES, len(data) // 10))
        try:
            export = _Export.model_validate_json(decode(data))
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the file"
            cause = f"{place} {in_words(fault)}"
            raise BoardlabError(f"That is not a boardlab history: {cause}.") from None
        attempts = [(user, *attempt.model_dump().values()) for attempt in export.attempts]
        votes = [(user, *sorted((v.first, v.second)), v.vote) for v in export.votes]
        with self.changing(user):
            self._database.write(
                "UPDATE users SET rank = ifnull(rank, ?) WHERE id = ?", [(export.rank, user)]
            )
            return {
                "attempts": self._database.write(_ADD_ATTEMPT, attempts),
                "votes": self._database.write(
                    "INSERT OR IGNORE INTO votes VALUES (?, ?, ?, ?)", votes
                ),
            }
