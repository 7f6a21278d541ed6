"""Imported books: adding to them, and putting them right.

Each book keeps its own version of a problem, and the newest with the surest answer is served.
Attempts and votes name a problem by its position, so nothing here touches them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from sqlite3 import Row

from boardlab.core.base.ordering import natural
from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import LOCAL_USER, Database, among
from boardlab.go.formats import columns
from boardlab.go.rules import SYMMETRIES
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.coaching.shelf import standing
from boardlab.go.study.uploads.contents import NewProblem
from boardlab.go.study.uploads.summary import KEPT, OVERWRITTEN, REMOVED, TWO_ANSWERS, Summary

ORGANISER = (SHARED, LOCAL_USER)
"""The commands change the books of these owners."""


def has_answer(details: str) -> bool:
    return bool(columns.problem(json.loads(details)).solutions())


def _standing(details: str) -> int:
    return standing(json.loads(details) | {"has_answer": has_answer(details)})


def _same(details: str, others: str) -> bool:
    """Say whether two versions say the same, however they are turned or coloured."""
    if details == others:
        return True
    this, that = (columns.problem(json.loads(each)) for each in (details, others))
    return any(this.turned(s, this.to_play != that.to_play) == that for s in SYMMETRIES)


def _surest(versions: list[Row]) -> Row | None:
    """Return the version of a problem with the surest answer, given the newest first."""
    return max(versions, key=lambda version: _standing(version["details"]), default=None)


def _corrected_by(new: NewProblem, served: Row | None, held: Row | None) -> Row | None:
    """Return the version that `new` takes the place of and differs from, if there is one.

    That is the version being served, or if that is surer than `new`, the one in `new`'s book.
    """
    old = held if served and _standing(served["details"]) > _standing(new.details) else served
    return old if old and not _same(old["details"], new.details) else None


def _name(details: str) -> str:
    """Return a problem's name within its book."""
    about = json.loads(details)
    return "/".join(filter(None, (about["chapter"], about["name"])))


def _one_of_each(problems: Iterable[NewProblem], summary: Summary) -> list[NewProblem]:
    """Keep the first with the surest answer, of the files that give one position for one book."""
    chosen: dict[tuple[str, str], NewProblem] = {}
    for new in problems:
        first = chosen.setdefault((new.book, new.problem), new)
        if first is new:
            continue
        summary.duplicates += 1
        used, dropped = sorted((first, new), key=lambda each: -_standing(each.details))
        chosen[new.book, new.problem] = used
        if has_answer(dropped.details) and not _same(used.details, dropped.details):
            fault = f"{_name(dropped.details)} is left out, and {_name(used.details)} is used"
            summary.warn(TWO_ANSWERS, f"{new.book}: {fault}")
    return list(chosen.values())


class Books:
    """These are the books of `owners`. What is added belongs to the first, unless it was shared."""

    def __init__(self, database: Database, owners: Sequence[int]) -> None:
        self._database = database
        self._owners = owners
        self._mine = among(owners)
        self._visible = among([SHARED, *owners])

    def sizes(self) -> dict[str, int]:
        query = f"SELECT book, count(DISTINCT problem) FROM imports WHERE {self._mine} GROUP BY 1"
        return dict(sorted(map(tuple, self._database.rows(query)), key=lambda b: natural(b[0])))

    def names(self, book: str) -> dict[str, str]:
        """Return the names of a book's problems by their ids, in the book's order."""
        query = f"SELECT problem, details FROM imports WHERE book = ? AND {self._mine}"
        names = {problem: _name(details) for problem, details in self._database.rows(query, book)}
        return dict(sorted(names.items(), key=lambda item: natural(item[1])))

    def add(self, problems: Iterable[NewProblem], summary: Summary, replace: bool = False) -> None:
        """Add all of the problems or none, and tell `summary` what happened.

        With `replace`, their books keep nothing else.
        """
        problems = list(problems)
        details = (json.loads(new.details) for new in problems)
        opinions = Counter(
            each.get("opinion", "unchecked") for each in details if each.get("guess")
        )
        books: dict[str, list[NewProblem]] = defaultdict(list)
        for new in _one_of_each(problems, summary):
            books[new.book].append(new)
        with self._database.transaction():
            for book, found in books.items():
                if replace:
                    self._keep_only(book, {new.problem for new in found}, summary)
                for new in found:
                    self._put(new, summary)
            self._revise()
        summary.books = sorted(books, key=natural)
        summary.guesses = dict(opinions)

    def rename(self, book: str, title: str, other_titles: Collection[str]) -> None:
        """Books never merge, whether with an added one or with one of `other_titles`."""
        with self._database.transaction():
            self.require(book)
            query = f"SELECT 1 FROM imports WHERE book = ? AND {self._visible} LIMIT 1"
            if title != book and (title in other_titles or self._database.rows(query, title)):
                raise Refused(409, f"There is already a book called {title}.")
            query = f"UPDATE imports SET book = ? WHERE book = ? AND {self._mine}"
            self._database.write(query, [(title, book)])
            self._revise()

    def remove(self, book: str, problems: Iterable[str] | None = None) -> None:
        """Remove the whole book, or some of its problems."""
        with self._database.transaction():
            self._delete(book, self.require(book) if problems is None else set(problems))
            self._revise()

    def remove_found_in(self, game: int) -> None:
        """Remove the problems that came from one of the user's games, wherever they now stand."""
        query = f"DELETE FROM imports WHERE {self._mine} AND json_extract(details, ?) = ?"
        with self._database.transaction():
            if self._database.write(query, [("$.origin.game", game)]):
                self._revise()

    def find(self, book: str, problem: str) -> str:
        """Return the id of a book's problem, given its id, its name, or its chapter and name."""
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
        """Return a book's problems."""
        if not (problems := self._problems(book)):
            raise Refused(404, f"You have added no book called {book}. Only those can be changed.")
        return problems

    def _problems(self, book: str) -> set[str]:
        query = f"SELECT problem FROM imports WHERE book = ? AND {self._mine}"
        return {row[0] for row in self._database.rows(query, book)}

    def _keep_only(self, book: str, problems: set[str], summary: Summary) -> None:
        others = {each: name for each, name in self.names(book).items() if each not in problems}
        summary.removed += self._delete(book, set(others))
        for name in others.values():
            summary.lose(REMOVED, f"{book}, {name}")

    def _put(self, new: NewProblem, summary: Summary) -> None:
        """A book's answer never gives way to a guess or to none, even when the book is replaced."""
        versions = self._database.rows(
            f"SELECT details, owner, book, book = ? AND {self._mine} AS is_here FROM imports "
            f"WHERE problem = ? AND {self._visible} ORDER BY number DESC",
            new.book,
            new.problem,
        )
        here = [version for version in versions if version["is_here"]]
        held = _surest(here)
        if held and _standing(held["details"]) > _standing(new.details):
            summary.duplicates += 1
            summary.warn(KEPT, f"{new.book}: {_name(new.details)}")
            return
        corrected = _corrected_by(new, _surest(versions), held)
        if corrected:
            summary.replaced += 1
            if has_answer(corrected["details"]):
                old = f"{corrected['book']}, {_name(corrected['details'])}"
                summary.lose(OVERWRITTEN, f"{old}, by the new {_name(new.details)}")
        elif held:
            summary.duplicates += 1
        else:
            summary.added += 1
        is_shared = any(version["owner"] is None for version in here)
        owner = SHARED if is_shared else self._owners[0]
        stored = [(version["details"], version["owner"] or SHARED) for version in here]
        if corrected or stored != [(new.details, owner)]:
            self._delete(new.book, {new.problem})
            self._database.insert(
                "INSERT INTO imports (owner, book, source, problem, details, model, blocks) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                owner or None,
                *new,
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
