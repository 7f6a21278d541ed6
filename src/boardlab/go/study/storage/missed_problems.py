"""Copies of the index's problems that users missed, so that their reviews outlast the index.

A copy lies unused while the index has the problem. Once the index has lost it, the copy moves to
one of the user's own books, and is served from there.
"""

import json
from collections import defaultdict
from collections.abc import Iterable

from boardlab.core.web.storage import settings
from boardlab.core.web.storage.database import Database
from boardlab.go.study.coaching.shelf import Row
from boardlab.go.study.storage.books import Books
from boardlab.go.study.uploads.contents import NewProblem
from boardlab.go.study.uploads.summary import Summary

BOOK = "Kept for review"
_COPIED = (
    *("chapter", "rank", "rank_is_estimate", "terms"),
    *("size", "black", "white", "to_play", "tree", "prompt", "guess"),
)


class MissedProblems:
    def __init__(self, database: Database, earlier: Iterable[Row] = ()) -> None:
        """`earlier` are the problems of an index that was served before copies were kept."""
        self._database = database
        self._earlier = {row["id"]: row for row in earlier}
        self._indexed: dict[str, Row] = {}

    def follow_index(self, indexed: Iterable[Row]) -> None:
        """Bring the copies and the books into line with the index, which may be a new one."""
        self._indexed = {row["id"]: row for row in indexed}
        with self._database.transaction():
            self._withdraw_returned()
            self.copy_all()
            self._serve_lost()

    def copy(self, user: int, problem: str) -> None:
        """Keep a problem that the user has missed, if it is the index's."""
        if row := self._indexed.get(problem) or self._unkept(user, problem):
            details = {key: row[key] for key in _COPIED if key in row}
            details["name"] = f"{row['title']}, {row['name']}"
            self._database.write(
                "INSERT OR IGNORE INTO missed_problems VALUES (?, ?, ?)",
                [(user, problem, json.dumps(details))],
            )

    def _unkept(self, user: int, problem: str) -> Row | None:
        """An earlier problem is taken over once, so one that the user removes stays removed."""
        name = f"took over {problem} for {user}"
        if problem not in self._earlier or settings.get(self._database, name):
            return None
        settings.put(self._database, name, "yes")
        return self._earlier[problem]

    def copy_all(self) -> None:
        """Keep the problem of every miss that has no copy yet, as in an imported history."""
        query = (
            "SELECT user, problem FROM attempts WHERE NOT solved "
            "EXCEPT SELECT user, problem FROM missed_problems"
        )
        with self._database.transaction():
            for user, problem in self._database.rows(query):
                self.copy(user, problem)

    def _serve_lost(self) -> None:
        """A version in one of the user's books serves instead, and keeps its own answer.

        The catalogue embeds these problems when it first loads them.
        """
        in_no_book = (
            "SELECT user, problem FROM missed_problems AS missed WHERE NOT EXISTS ("
            "SELECT 1 FROM imports WHERE problem = missed.problem AND ifnull(owner, user) = user)"
        )
        take = "DELETE FROM missed_problems WHERE user = ? AND problem = ? RETURNING details"
        lost: dict[int, list[NewProblem]] = defaultdict(list)
        for user, problem in self._database.rows(in_no_book):
            if problem not in self._indexed:
                ((details,),) = self._database.rows(take, user, problem)
                lost[user].append(NewProblem(BOOK, "", problem, details))
        for user, problems in lost.items():
            Books(self._database, [user]).add(problems, Summary())

    def _withdraw_returned(self) -> None:
        """Only a copy has `terms`, so what the user added to a book of this name stays."""
        query = (
            "SELECT owner, problem FROM imports "
            "WHERE book = ? AND json_extract(details, '$.terms') NOT NULL"
        )
        for user, problem in self._database.rows(query, BOOK):
            if problem in self._indexed:
                Books(self._database, [user]).remove(BOOK, [problem])
