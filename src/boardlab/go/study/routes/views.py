"""Problems and progress as the JSON that the page draws."""

import json
import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from boardlab.go.formats.problems import HIGHEST, grade
from boardlab.go.study.coaching.books import Listing
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.routes import replies

_COLOURS = re.compile(r"(?i)\b(black|white)|[黑黒白흑백]|(?-i:\b[BW]\b)")
_PLACES = re.compile(
    r"(?i)\b([A-T]\d{1,2}|left|right (side|corner|edge)|the right"
    r"|top|bottom|upper|lower)\b|[左右上下]"
)
MOST_DOTS = 1500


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
    return replies.Problem.model_validate(row | {"tree": tree} | freedoms | listed)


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


def _region(rows: list[Row], tried: int, weakness: float) -> replies.Region:
    at = np.array([(row["x"], row["y"]) for row in rows])
    middle = rows[np.abs(at - at.mean(0)).sum(1).argmin()]
    return replies.Region(
        region=middle["region"],
        label=Counter(row["chapter"] or row["title"] for row in rows).most_common(1)[0][0],
        tried=tried,
        example=replies.Card(**middle),
        x=at[:, 0].mean(),
        y=at[:, 1].mean(),
        weakness=weakness,
    )


def _named_apart(regions: list[replies.Region]) -> list[replies.Region]:
    """Regions that share their commonest chapter are told apart by a problem at their middle."""
    labels = Counter(region.label for region in regions)
    for region in regions:
        if labels[region.label] > 1:
            region.label += f", around {region.example.name}"
    return regions


def progress(shelf: Shelf, student: Student, now: float, most_misses: int) -> replies.Progress:
    visible = np.flatnonzero(shelf.visible(student.user))
    places = visible[:: 1 + len(visible) // MOST_DOTS]
    weakness, _ = student.weakness(shelf).at(shelf.vectors[places])
    rows = [shelf.rows[place] for place in places]
    tried = {name: shelf.place(name, student.user) for name in student.results}
    tries = Counter(shelf.rows[place]["region"] for place in tried.values() if place is not None)
    regions = []
    for region in np.unique(shelf.regions[places]).tolist():
        inside = np.flatnonzero(shelf.regions[places] == region)
        regions.append(
            _region([rows[i] for i in inside], tries[region], float(weakness[inside].mean()))
        )
    placed = ((name, shelf.place(name, student.user)) for name in reversed(student.cards))
    missed = {name: place for name, place in placed if place is not None}
    return replies.Progress(
        **dict(standing(student)),
        dots=[
            (row["x"], row["y"], row["region"], round(float(w), 2))
            for row, w in zip(rows, weakness, strict=True)
        ],
        regions=sorted(_named_apart(regions), key=lambda each: each.weakness),
        ratings=[(each.at, round(each.rating, 2), each.solved) for each in student.rated],
        due=len(missed.keys() & student.due(now)),
        misses=[
            replies.Miss(**shelf.rows[place], due=student.cards[name].due.timestamp())
            for name, place in list(missed.items())[:most_misses]
        ],
        missed=len(missed),
    )
