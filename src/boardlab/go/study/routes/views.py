"""Problems and progress as the JSON that the page draws."""

import json
import re
from collections import Counter

import numpy as np

from boardlab.go.formats.problems import HIGHEST, grade
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.routes import replies

_COLOURS = re.compile(r"(?i)\b(black|white)|[黑黒白흑백]|(?-i:\b[BW]\b)")
_PLACES = re.compile(
    r"(?i)\b([A-T]\d{1,2}|left|right (side|corner|edge)|the right"
    r"|top|bottom|upper|lower)\b|[左右上下]"
)
MOST_DOTS = 1500


def whole(row: Row) -> replies.Problem:
    """A showing may flip or recolour the problem only where its text would stay true."""
    tree = json.loads(row["tree"])
    text = " ".join([row["prompt"], row["chapter"], *(move[-1] for move in tree)])
    freedoms = {"may_recolour": not _COLOURS.search(text), "may_flip": not _PLACES.search(text)}
    return replies.Problem.model_validate(row | {"tree": tree} | freedoms)


def standing(student: Student) -> replies.Standing:
    rating = student.rating.mean
    nearest = grade(min(HIGHEST, max(0, round(rating))))
    return replies.Standing(rank=student.rank, rating=round(rating, 2), grade=nearest)


def books(shelf: Shelf, student: Student) -> list[replies.Book]:
    rows = [shelf.rows[place] for place in np.flatnonzero(shelf.visible(student.user))]
    sizes = Counter(row["title"] for row in rows)
    tried = Counter(row["title"] for row in rows if row["id"] in student.results)
    terms = {row["title"]: row["terms"] for row in reversed(rows)}
    return [
        replies.Book(title=title, terms=terms[title], problems=size, tried=tried[title])
        for title, size in sizes.items()
    ]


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


def progress(shelf: Shelf, student: Student, now: float) -> replies.Progress:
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
    missed = [(name, tried[name]) for name in reversed(student.cards)]
    return replies.Progress(
        **dict(standing(student)),
        dots=[
            (row["x"], row["y"], row["region"], round(float(w), 2))
            for row, w in zip(rows, weakness, strict=True)
        ],
        regions=sorted(regions, key=lambda each: each.weakness),
        ratings=[(each.at, round(each.rating, 2), each.solved) for each in student.rated],
        due=len(student.due(now)),
        misses=[
            replies.Miss(**shelf.rows[place], due=student.cards[name].due.timestamp())
            for name, place in missed[:60]
            if place is not None
        ],
    )
