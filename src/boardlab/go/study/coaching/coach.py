"""Chooses a user's next problem, and says why."""

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.errors import Refused

CANDIDATES = 400
LEVEL_SPREAD = 2.0
"""Candidates are those nearest the user's rating, give or take this many ranks."""
WEAK = -0.15


def _unseen(shelf: Shelf, student: Student, among: Array) -> Array:
    unseen = among.copy()
    places = (shelf.place(problem, student.user) for problem in student.results)
    unseen[[place for place in places if place is not None]] = False
    return unseen


def next_in_book(shelf: Shelf, student: Student, title: str, after: int | None) -> tuple[int, str]:
    """The problem that follows `after`, or else the book's first untried one."""
    in_book = shelf.visible(student.user) & (shelf.titles == title)
    places = np.flatnonzero(in_book)
    if not len(places):
        raise Refused(404, "There is no such book.")
    if after is not None and in_book[after]:
        number = (int(np.searchsorted(places, after)) + 1) % len(places)
    else:
        number = int(_unseen(shelf, student, in_book)[places].argmax())
    return int(places[number]), f"Number {number + 1} of {len(places)} in {title}."


def at_random(shelf: Shelf, student: Student, rng: np.random.Generator) -> tuple[int, str]:
    visible = shelf.visible(student.user)
    unseen = _unseen(shelf, student, visible)
    return int(rng.choice(np.flatnonzero(unseen if unseen.any() else visible))), "Picked at random."


def for_weakness(
    shelf: Shelf,
    student: Student,
    now: float,
    rng: np.random.Generator,
    after: int | None,
    region: int | None,
) -> tuple[int, str]:
    """A review that is due, or else Thompson sampling among new problems at the user's level."""
    among = shelf.visible(student.user)
    if region is not None:
        among &= shelf.regions == region
    if after is not None and among.sum() > 1:
        among[after] = False
    for problem in student.due(now):
        if (place := shelf.place(problem, student.user)) is not None and among[place]:
            return place, "You missed this one before, and it is due for review."
    among &= shelf.has_answer
    unseen = _unseen(shelf, student, among)
    places = np.flatnonzero(unseen if unseen.any() else among)
    if not len(places):
        raise Refused(404, "There is no problem with an answer there.")
    distance = np.abs(shelf.ranks[places] - student.rating.mean)
    in_reach = np.flatnonzero(distance <= distance.min() + 2 * LEVEL_SPREAD)
    places = places[rng.choice(in_reach, min(CANDIDATES, len(in_reach)), replace=False)]
    chosen, weakness = student.weakness(shelf).choose(shelf.vectors[places], rng)
    chance = float(expit(student.rating.logit(shelf.ranks[places[chosen]]) + weakness))
    if not unseen.any():
        why = "You have tried everything here, so this is one to practise again"
    elif weakness < WEAK:
        why = "You have missed problems like this one"
    elif region is not None:
        why = "From the region that you are drilling"
    else:
        why = "Exploring: there is little sign yet of how you do on this kind"
    return int(
        places[chosen]
    ), f"{why}. Your chance: about {min(95, max(5, 5 * round(chance * 20)))}%."
