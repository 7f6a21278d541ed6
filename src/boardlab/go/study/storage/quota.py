"""How much of the database one member of a club may fill. The organiser has no limit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.go.study.storage.books import ORGANISER
from boardlab.go.study.uploads.contents import NewProblem

MEMBER_BYTES = 50 << 20
"""A member may keep this much of books, games and history together.

Unfinished uploads may take as much again.
"""
PROBLEM_BYTES = 2000
"""What a problem is charged beside its text, for its embedding."""
ROW_BYTES = 100

_STORED = f"""
    SELECT (SELECT total(length(details) + {PROBLEM_BYTES}) FROM imports WHERE owner = ?1)
        + (SELECT total(length(record || name) + {ROW_BYTES}) FROM games WHERE owner = ?1)
        + (SELECT count(*) * {ROW_BYTES} FROM attempts WHERE user = ?1)
        + (SELECT count(*) * {ROW_BYTES} FROM votes WHERE user = ?1)"""
_OWN_JOBS = "job IN (SELECT id FROM jobs WHERE owner = ?1)"
_WAITING = f"""
    SELECT (SELECT total(length(body)) FROM job_bodies WHERE {_OWN_JOBS})
        + (SELECT total(length(details) + {PROBLEM_BYTES}) FROM job_problems WHERE {_OWN_JOBS})"""


def size_of(problems: Iterable[NewProblem]) -> int:
    return sum(len(problem.details) + PROBLEM_BYTES for problem in problems)


class Quota:
    def __init__(self, database: Database, user: int) -> None:
        self._database = database
        self._user = user

    def require_room(self, size: int) -> None:
        """Refuse that many more bytes of books, games or history, if they would not fit."""
        if self._is_over(_STORED, size):
            raise Refused(
                413,
                f"A member may keep {MEMBER_BYTES >> 20} MB of books, games and history, and this "
                "would take you over. Remove a book, or ask the organiser to add this for all.",
            )

    def require_room_to_wait(self, size: int) -> None:
        """Refuse that many more bytes of unfinished uploads, if they would not fit."""
        if self._is_over(_WAITING, size):
            raise Refused(
                413,
                f"A member's unfinished uploads may hold {MEMBER_BYTES >> 20} MB, once unpacked, "
                "and this would take you over. Send less at a time.",
            )

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Begin a transaction that is undone if it adds data and ends over the member's limit."""
        with self._database.transaction():
            before = self._bytes(_STORED)
            yield
            if self._bytes(_STORED) > before:
                self.require_room(0)

    def _is_over(self, query: str, size: int) -> bool:
        return self._user not in ORGANISER and self._bytes(query) + size > MEMBER_BYTES

    def _bytes(self, query: str) -> float:
        return self._database.rows(query, self._user)[0][0]
