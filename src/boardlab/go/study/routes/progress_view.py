"""A user's map, rating and misses, as the JSON that the Progress page draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from boardlab.go.study.coaching.kinds import kind
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.routes import replies, views

MOST_DOTS = 1500
NAMING_MISSES = 20
"""How many of the latest misses in a region decide its name."""
NO_MISS = "Nothing missed here"


def progress(shelf: Shelf, student: Student, now: float, most_misses: int) -> replies.Progress:
    missed = _places(shelf, student, reversed(student.cards))
    visible = np.flatnonzero(shelf.visible(student.user))
    sample = visible[:: 1 + len(visible) // MOST_DOTS].tolist()
    places = sorted({*sample, *list(missed.values())[:MOST_DOTS]})
    weakness, _ = student.weakness(shelf).at(shelf.vectors[places])
    dots = [
        (row["x"], row["y"], row["region"], round(float(value), 2))
        for row, value in zip((shelf.rows[place] for place in places), weakness, strict=True)
    ]
    tried = _places(shelf, student, [*student.results, *student.cards])
    tried_in = _by_region(shelf, tried.values())
    missed_in = _by_region(shelf, missed.values())
    regions = [
        _region(
            rows,
            len(tried_in[region]),
            missed_in[region],
            float(weakness[shelf.regions[places] == region].mean()),
        )
        for region, rows in _by_region(shelf, places).items()
    ]
    regions.sort(key=lambda each: (not (each.missed and each.weakness < 0), each.weakness))
    return replies.Progress(
        **dict(views.standing(student)),
        dots=dots,
        regions=_numbered_apart(regions),
        ratings=[(each.at, round(each.rating, 2), each.solved) for each in student.rated],
        due=len(missed.keys() & student.due(now)),
        misses=[
            replies.Miss(**shelf.rows[place], due=student.cards[problem].due.timestamp())
            for problem, place in list(missed.items())[:most_misses]
        ],
        missed=len(missed),
        unavailable=len((student.cards.keys() & student.results.keys()) - missed.keys()),
    )


def _places(shelf: Shelf, student: Student, problems: Iterable[str]) -> dict[str, int]:
    """Return the place of each of these problems that is on the shelf."""
    placed = ((problem, shelf.place(problem, student.user)) for problem in problems)
    return {problem: place for problem, place in placed if place is not None}


def _by_region(shelf: Shelf, places: Iterable[int]) -> dict[int, list[Row]]:
    rows = defaultdict(list)
    for place in places:
        rows[shelf.rows[place]["region"]].append(shelf.rows[place])
    return rows


def _region(rows: list[Row], tried: int, misses: list[Row], weakness: float) -> replies.Region:
    """A region is named by what the user missed in it. `misses` has the latest first."""
    spots = np.array([(row["x"], row["y"]) for row in rows])
    middle = spots.mean(0)
    if misses:
        kinds = [kind(row) for row in misses[:NAMING_MISSES]]
        ((label, _),) = Counter(kinds).most_common(1)
        example = misses[kinds.index(label)]
    else:
        label = NO_MISS
        example = rows[np.abs(spots - middle).sum(1).argmin()]
    return replies.Region(
        region=example["region"],
        label=label,
        tried=tried,
        missed=len(misses),
        example=replies.Card(**example),
        x=middle[0],
        y=middle[1],
        weakness=weakness,
    )


def _numbered_apart(regions: list[replies.Region]) -> list[replies.Region]:
    """The second region with misses of one kind gets "(2)" after it."""
    counts: Counter[str] = Counter()
    for region in regions:
        counts[region.label] += 1
        if region.missed and counts[region.label] > 1:
            region.label += f" ({counts[region.label]})"
    return regions
