"""Problems, books and ratings as the JSON that the page draws."""

import json
import re
from collections.abc import Collection

from boardlab.go.formats import columns
from boardlab.go.formats.problems import HIGHEST, grade
from boardlab.go.study.coaching import spoilers
from boardlab.go.study.coaching.books import Listing
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.routes import replies

_COLOURS = re.compile(r"(?i)\b(black|white)|[黑黒白흑백]|(?-i:\b[BW]\b)")
_PLACES = re.compile(
    r"(?i)(?<![a-z0-9])[A-T]\d{1,2}(?![a-z0-9])|\b(left|right (side|corner|edge)|the right"
    r"|top|bottom|upper|lower)\b|[左右上下]"
)


def whole(
    row: Row, listings: list[Listing], book: str | None, owners: Collection[int]
) -> replies.Problem:
    """A showing may flip or recolour the problem only where its text would stay true."""
    tree = json.loads(row["tree"])
    text = " ".join([row["prompt"], row["chapter"], *(move[-1] for move in tree)])
    freedoms = {"may_recolour": not _COLOURS.search(text), "may_flip": not _PLACES.search(text)}
    if "origin" in row:  # The user should know their own game again.
        freedoms = dict.fromkeys(freedoms, False)
    here = max(listings, key=lambda each: (each.title == book, each.title == row["title"]))
    listed = {key: getattr(here, key) for key in ("title", "name", "chapter")} | {
        "also_in": "; ".join(f"{each.title}, {each.name}" for each in listings if each != here),
        "may_remove": _may_change(here, owners),
    }
    question, afterword = spoilers.split(columns.problem(row))
    parts = {"tree": tree, "prompt": question, "afterword": afterword}
    return replies.Problem.model_validate(row | parts | freedoms | listed)


def standing(student: Student) -> replies.Standing:
    rating = student.rating.mean
    nearest = grade(min(HIGHEST, max(0, round(rating))))
    return replies.Standing(rank=student.rank, rating=round(rating, 2), grade=nearest)


def _may_change(listing: Listing, owners: Collection[int]) -> bool:
    return listing.is_import and listing.owner in owners


def books(shelf: Shelf, student: Student, owners: Collection[int]) -> list[replies.Book]:
    return [
        replies.Book(
            title=title,
            terms=book[0].terms,
            problems=len(book),
            tried=sum(listing.id in student.results for listing in book),
            may_change=any(_may_change(listing, owners) for listing in book),
        )
        for title, book in shelf.bookcase.books(student.user).items()
    ]


def full_name(shelf: Shelf, user: int, problem: str) -> str:
    if (place := shelf.place(problem, user)) is None:
        return "not in the library"
    return ", ".join(filter(None, (shelf.rows[place][key] for key in ("title", "chapter", "name"))))
