"""Problems and progress as the JSON that the page draws."""

import json
import re
from collections import Counter
from typing import Any

import numpy as np

from boardlab.go.formats.problems import HIGHEST, grade
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.coaching.student import Student

_CARD = (
    "id",
    "name",
    "title",
    "chapter",
    "grade",
    "rank_is_estimate",
    "size",
    "black",
    "white",
    "to_play",
)
_COLOURS = re.compile(r"(?i)\b(black|white)|[黑黒白흑백]|(?-i:\b[BW]\b)")
_PLACES = re.compile(
    r"(?i)\b([A-T]\d{1,2}|left|right (side|corner|edge)|the right"
    r"|top|bottom|upper|lower)\b|[左右上下]"
)
MOST_DOTS = 1500


def card(row: Row) -> Row:
    return {key: row[key] for key in _CARD}


def whole(row: Row) -> Row:
    """A showing may flip or recolour the problem only where its text would stay true."""
    tree = json.loads(row["tree"])
    text = " ".join([row["prompt"], row["chapter"], *(move[-1] for move in tree)])
    return card(row) | {
        **{key: row[key] for key in ("prompt", "terms", "also_in", "has_answer")},
        "tree": tree,
        "may_recolour": not _COLOURS.search(text),
        "may_flip": not _PLACES.search(text),
    }


def standing(student: Student) -> Row:
    rating = student.rating.mean
    return {
        "rank": student.rank,
        "rating": round(rating, 2),
        "grade": grade(min(HIGHEST, max(0, round(rating)))),
    }


def books(shelf: Shelf, student: Student) -> list[Row]:
    found: dict[str, Row] = {}
    for place in np.flatnonzero(shelf.visible(student.user)):
        row = shelf.rows[place]
        book = found.setdefault(
            row["title"], {"title": row["title"], "terms": row["terms"], "problems": 0, "tried": 0}
        )
        book["problems"] += 1
        book["tried"] += row["id"] in student.results
    return list(found.values())


def progress(shelf: Shelf, student: Student, now: float) -> dict[str, Any]:
    visible = np.flatnonzero(shelf.visible(student.user))
    places = visible[:: 1 + len(visible) // MOST_DOTS]
    weakness, _ = student.weakness(shelf).at(shelf.vectors[places])
    rows = [shelf.rows[place] for place in places]
    tried = {name: shelf.place(name, student.user) for name in student.results}
    tries = Counter(shelf.rows[place]["region"] for place in tried.values() if place is not None)
    regions = []
    for region in np.unique(shelf.regions[places]).tolist():
        inside = np.flatnonzero(shelf.regions[places] == region)
        at = np.array([(rows[i]["x"], rows[i]["y"]) for i in inside])
        middle = rows[inside[np.abs(at - at.mean(0)).sum(1).argmin()]]
        label = Counter(rows[i]["chapter"] or rows[i]["title"] for i in inside).most_common(1)[0][0]
        about = {"region": region, "label": label, "tried": tries[region], "example": card(middle)}
        regions.append(
            about
            | {
                "x": at[:, 0].mean(),
                "y": at[:, 1].mean(),
                "weakness": float(weakness[inside].mean()),
            }
        )
    missed = [(name, tried[name]) for name in reversed(student.cards)]
    return standing(student) | {
        "dots": [
            (row["x"], row["y"], row["region"], round(float(w), 2))
            for row, w in zip(rows, weakness, strict=True)
        ],
        "regions": sorted(regions, key=lambda each: each["weakness"]),
        "ratings": [(each.at, round(each.rating, 2), each.solved) for each in student.rated],
        "due": len(student.due(now)),
        "misses": [
            card(shelf.rows[place]) | {"due": student.cards[name].due.timestamp()}
            for name, place in missed[:60]
            if place is not None
        ],
    }
