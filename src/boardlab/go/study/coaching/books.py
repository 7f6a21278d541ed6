"""Which problems stand in which books, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from boardlab.core.base.ordering import natural

SHARED = 0
"""The owner of the index's problems, and of those imported from the command line."""


class Listing(NamedTuple):
    """One problem's entry in one book."""

    id: str
    title: str
    name: str
    chapter: str
    terms: str
    order: str
    owner: int = SHARED
    is_import: bool = False


def of_index(rows: Sequence[dict[str, Any]]) -> list[Listing]:
    """Return the index's entries in every book.

    The index holds each position once, and its `also_in` gives the entries in other books.
    """
    terms = defaultdict(set)
    entries = defaultdict(list)
    for row in rows:
        entries[row["title"]].append((row["id"], row["name"], row["chapter"]))
        terms[row["title"]].add(row["terms"])
    for row in rows:
        for other in filter(None, row["also_in"].split("; ")):
            known = (title for title in terms if other.startswith(f"{title}, "))
            title = max(known, key=len, default=other.partition(", ")[0])
            entries[title].append((row["id"], other[len(title) + 2 :], row["chapter"]))
    listings = []
    for title, found in entries.items():
        credit = " · ".join(sorted(terms[title]))  # A mined book has games from several sources.
        by_name = len({name for _, name, _ in found}) == len(found)
        for problem, name, chapter in found:
            order = natural(name if by_name else f"{chapter}/{name}")
            listings.append(Listing(problem, title, name, chapter, credit, order))
    return listings


class Bookcase:
    """To one user, all that they can see under one title is one book."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_title: dict[str, list[Listing]] = defaultdict(list)
        self._by_problem: dict[str, list[Listing]] = defaultdict(list)
        for listing in listings:
            self._by_title[listing.title].append(listing)
            self._by_problem[listing.id].append(listing)
        for book in self._by_title.values():
            book.sort(key=lambda listing: listing.order)

    def book(self, title: str, user: int) -> list[Listing]:
        """Return a book's problems in order, each of them once.

        The user's own entry stands for a shared one. A shared book may have come later than the
        user's, with the same names for other problems. The user's then follow the shared ones.
        """
        found: dict[str, Listing] = {}
        for listing in self._by_title.get(title, ()):
            if listing.owner == user or (listing.owner == SHARED and listing.id not in found):
                found[listing.id] = listing
        book = list(found.values())
        if len({listing.order for listing in book}) < len(book):
            shared = {listing.id for listing in self._by_title[title] if listing.owner == SHARED}
            book.sort(key=lambda listing: listing.id not in shared)
        return book

    def books(self, user: int) -> dict[str, list[Listing]]:
        """Return the index's books as it lists them, and then the imported ones by title."""
        found = [book for title in self._by_title if (book := self.book(title, user))]
        found.sort(key=lambda book: natural(book[0].title) if book[0].is_import else "")
        return {book[0].title: book for book in found}

    def listings(self, problem: str, user: int) -> list[Listing]:
        """Return one for each book that holds the problem."""
        visible = (each for each in self._by_problem[problem] if each.owner in (SHARED, user))
        by_owner = sorted(visible, key=lambda each: each.owner)
        return list({each.title: each for each in by_owner}.values())
