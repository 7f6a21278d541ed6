"""Imported books: adding to them, and putting them right.

Each book keeps its own version of a problem, and the newest with the surest answer is served.
Attempts and votes name a problem by its position, so nothing here touches them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from boardlab.core.base.ordering import natural
from boardlab.go.formats import columns
from boardlab.go.rules import SYMMETRIES
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.coaching.shelf import standing
from boardlab.go.study.errors import Refused
from boardlab.go.study.storage.database import LOCAL_USER, Database, among
from boardlab.go.study.uploads.contents import NewProblem
from boardlab.go.study.uploads.summary import Summary

ORGANISER = (SHARED, LOCAL_USER)
"""Whose books the commands change."""


def has_answer(details: str) -> bool:
    return bool(columns.problem(json.loads(details)).solutions())


def _standing(details: str) -> int:
    return standing(json.loads(details) | {"has_answer": has_answer(details)})


def _same(details: str, others: str) -> bool:
    """Whether two versions say the same, however they are turned or coloured."""
    if details == others:
        return True
    this, that = (columns.problem(json.loads(each)) for each in (details, others))
    return any(this.turned(s, this.to_play != that.to_play) == that for s in SYMMETRIES)


class Books:
    """Those of `owners`. What is added belongs to the first, unless it was shared already."""

    def __init__(self, database: Database, owners: Sequence[int]) -> None:
        self._database, self._owners, self._mine = database, owners, among(owners)

    def sizes(self) -> dict[str, int]:
        query = f"SELECT book, count(DISTINCT problem) FROM imports WHERE {self._mine} GROUP BY 1"
        return dict(sorted(map(tuple, self._database.rows(query)), key=lambda b: natural(b[0])))

    def add(self, problems: Iterable[NewProblem], summary: Summary, replace: bool = False) -> None:
        """All or none, counted in `summary`. With `replace`, their books keep nothing else."""
        folders: dict[tuple[str, str], dict[str, NewProblem]] = defaultdict(dict)
        opinions: Counter[str] = Counter()
        for new in problems:
            if (details := json.loads(new.details)).get("guess"):
                opinions[details.get("opinion", "unchecked")] += 1
            first = folders[new.book, new.source].setdefault(new.problem, new)
            if first is not new:
                summary.duplicates += 1
                if _standing(first.details) < _standing(new.details):
                    folders[new.book, new.source][new.problem] = new
        titles = Counter(title for title, _ in folders)
        with self._database.transaction():
            books: dict[str, dict[str, NewProblem]] = defaultdict(dict)
            for (title, source), found in folders.items():
                books[self._title(title, source, set(found), titles[title] > 1)] |= found
            for book, found in books.items():
                if replace:
                    summary.removed += self._delete(book, self._problems(book) - set(found))
                for new in found.values():
                    self._put(book, new, summary, replace)
            self._revise()
        summary.books, summary.guesses = sorted(books, key=natural), dict(opinions)

    def rename(self, book: str, title: str) -> None:
        with self._database.transaction():
            self.require(book)
            if title != book and self._problems(title):
                raise Refused(409, f"There is already a book called {title}.")
            query = f"UPDATE imports SET book = ? WHERE book = ? AND {self._mine}"
            self._database.write(query, [(title, book)])
            self._revise()

    def remove(self, book: str, problems: Iterable[str] | None = None) -> None:
        """The whole book, or some of its problems."""
        with self._database.transaction():
            self._delete(book, self.require(book) if problems is None else set(problems))
            self._revise()

    def remove_found_in(self, game: int) -> None:
        """The problems that came from one of the user's games, wherever they now stand."""
        query = f"DELETE FROM imports WHERE {self._mine} AND json_extract(details, ?) = ?"
        with self._database.transaction():
            if self._database.write(query, [("$.origin.game", game)]):
                self._revise()

    def find(self, book: str, problem: str) -> str:
        """The id of a book's problem, given its id, its name, or its chapter and name."""
        self.require(book)
        query = f"SELECT problem, details FROM imports WHERE book = ? AND {self._mine}"
        found = set()
        for name, details in self._database.rows(query, book):
            about = json.loads(details)
            if problem in (name, about["name"], f"{about['chapter']}/{about['name']}"):
                found.add(name)
        if len(found) > 1:
            raise Refused(409, f"{book} has several called {problem}: {', '.join(sorted(found))}.")
        if not found:
            raise Refused(404, f"{book} has no problem {problem} that you added.")
        return found.pop()

    def require(self, book: str) -> set[str]:
        """A book's problems."""
        if not (problems := self._problems(book)):
            raise Refused(404, f"You have added no book called {book}. Only those can be changed.")
        return problems

    def _problems(self, book: str) -> set[str]:
        query = f"SELECT problem FROM imports WHERE book = ? AND {self._mine}"
        return {row[0] for row in self._database.rows(query, book)}

    def _title(self, title: str, source: str, problems: set[str], is_contested: bool) -> str:
        """`Vol.2 / easy`, if `easy` is taken by a book that is mostly other problems."""
        if source in ("", title):
            return title
        longer, held = f"{source} / {title}", self._problems(title)
        is_another = 2 * len(held & problems) < min(len(held), len(problems))
        if self._problems(longer) or is_another or (is_contested and not held):
            return longer
        return title

    def _put(self, book: str, new: NewProblem, summary: Summary, replace: bool) -> None:
        versions = self._database.rows(
            f"SELECT details, owner, book = ? AND {self._mine} AS is_here FROM imports "
            f"WHERE problem = ? AND {among([SHARED, *self._owners])} ORDER BY number DESC",
            book,
            new.problem,
        )
        here = [version["details"] for version in versions if version["is_here"]]
        served = max((version["details"] for version in versions), key=_standing, default="")
        is_correction = bool(served) and not _same(served, new.details)
        if is_correction and _standing(served) > _standing(new.details):
            is_correction = (
                bool(here) and has_answer(new.details) and not _same(here[0], new.details)
            )
            if here and not replace and not is_correction:
                summary.duplicates += 1
                return
        summary.replaced += is_correction
        summary.duplicates += bool(here) and not is_correction
        summary.added += not (here or is_correction)
        holders = [version["owner"] or SHARED for version in versions if version["is_here"]]
        owner = SHARED if SHARED in holders else self._owners[0]
        if (here, holders) == ([new.details], [owner]) and not is_correction:
            return
        if here:
            self._delete(book, {new.problem})
        self._database.insert(
            "INSERT INTO imports (owner, book, problem, details, model, blocks) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(owner or None, book, new.problem, new.details, new.model, new.blocks),
        )

    def _delete(self, book: str, problems: set[str]) -> int:
        query = f"DELETE FROM imports WHERE problem = ? AND +book = ? AND {self._mine}"
        self._database.write(query, [(problem, book) for problem in problems])
        return len(problems)

    def _revise(self) -> None:
        """Tell every running app that these owners' books have changed."""
        query = (
            "INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision+1"
        )
        self._database.write(query, [[owner] for owner in self._owners])
