"""Decides which book new problems go into, so that different collections never mix.

A batch is the problems that one folder or archive gives for one title. A batch that the user
named goes into the book of that name, in a chapter of its own if its files' names are taken
there. Any other batch goes into the book that it is a version of or a sequel to, or else into
a new one, such as `Vol.2 / easy` or `easy (2)`.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from boardlab.core.web.storage.database import Database, among
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.uploads.contents import NewProblem
from boardlab.go.study.uploads.folders import LOOSE_FILES, unused

Place = tuple[str, str]
"""A problem's chapter and name."""


@dataclass
class _Contents:
    """What a book or a batch holds."""

    places: dict[str, Place] = field(default_factory=dict)
    """Each problem's place, by its id."""
    sources: set[str] = field(default_factory=set)

    def is_version_of(self, other: "_Contents") -> bool:
        return self._is_most(len(self.places.keys() & other.places.keys()), other)

    def clashes_with(self, other: "_Contents") -> bool:
        """Say whether the two mostly use the same names for different problems."""
        taken = {place for problem, place in other.places.items() if problem not in self.places}
        return self._is_most(len(taken.intersection(self.places.values())), other)

    def _is_most(self, count: int, other: "_Contents") -> bool:
        return count > 0 and 2 * count >= min(len(self.places), len(other.places))


def _contents(batch: Iterable[NewProblem]) -> _Contents:
    contents = _Contents()
    for new in batch:
        details = json.loads(new.details)
        contents.places[new.problem] = (details["chapter"], details["name"])
        contents.sources.add(new.source)
    return contents


def _in_chapter(new: NewProblem, chapter: str) -> NewProblem:
    details = json.loads(new.details)
    details["chapter"] = " / ".join(filter(None, (chapter, details["chapter"])))
    return new._replace(details=json.dumps(details))


class Placement:
    """It decides the books of one import by `owners`, who see the shared books too."""

    def __init__(self, database: Database, owners: Sequence[int], replace: bool) -> None:
        self._database = database
        self._visible = among([SHARED, *owners])
        self._replace = replace
        self._filled: dict[str, _Contents] = {}
        """The books that this import has put something into, as they will be."""

    def place(self, problems: Iterable[NewProblem], is_named: bool) -> list[NewProblem]:
        batches: dict[tuple[str, str], list[NewProblem]] = defaultdict(list)
        for new in problems:
            batches[new.book, new.source].append(new)
        titles = Counter(title for title, _ in batches)
        placed = []
        for (title, source), batch in batches.items():
            if is_named or title == LOOSE_FILES:
                placed += self._join(title, source, batch)
            else:
                contents = _contents(batch)
                book = self._known_book(title, source, contents)
                book = book or self._new_book(title, source, is_contested=titles[title] > 1)
                self._filled[book] = contents
                placed += [new._replace(book=book) for new in batch]
        return placed

    def _join(self, title: str, source: str, batch: list[NewProblem]) -> list[NewProblem]:
        if title not in self._filled:
            self._filled[title] = _Contents() if self._replace else self._stored(title)
        book = self._filled[title]
        placed = batch
        tried = set() if source else {"part"}
        while _contents(placed).clashes_with(book):
            chapter = unused(source or "part", tried)
            tried.add(chapter)
            placed = [_in_chapter(new, chapter) for new in batch]
        book.places |= _contents(placed).places
        return placed

    def _known_book(self, title: str, source: str, batch: _Contents) -> str | None:
        """Return the book that the batch is a version of, or else the one that it carries on.

        A browser does not say what holds a chosen folder, so its batch may have any source.
        """
        holder = re.escape(source) if source else ".+"
        pattern = re.compile(rf"({holder} / )?{re.escape(title)}( \(\d+\))?")
        names = sorted(filter(pattern.fullmatch, self._titles() - self._filled.keys()))
        names.sort(key=lambda name: not name.startswith(f"{source} / "))
        books = {name: self._stored(name) for name in names}
        for name, book in books.items():
            if batch.is_version_of(book):
                return name
        for name, book in books.items():
            if source:
                is_from_there = source in book.sources or name == f"{source} / {title}"
            else:
                is_from_there = name == title
            if is_from_there and (self._replace or not batch.clashes_with(book)):
                return name
        return None

    def _new_book(self, title: str, source: str, is_contested: bool) -> str:
        taken = self._titles() | self._filled.keys()
        if source and (is_contested or title in taken):
            title = f"{source} / {title}"
        return unused(title, taken)

    def _titles(self) -> set[str]:
        query = f"SELECT DISTINCT book FROM imports WHERE {self._visible}"
        return {row["book"] for row in self._database.rows(query)}

    def _stored(self, title: str) -> _Contents:
        query = f"SELECT source, problem, details FROM imports WHERE book = ? AND {self._visible}"
        return _contents(NewProblem(title, *row) for row in self._database.rows(query, title))
