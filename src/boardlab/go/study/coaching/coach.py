"""Chooses a user's next problem, and says why."""

from collections import Counter

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.coaching.weakness import weakest
from boardlab.go.study.errors import Refused

CANDIDATES = 400
REACH = 4
"""Candidates are within this many ranks of the grade nearest the user's rating."""
WEAK = -0.15
WINDOW = 10
"""No region of the map gets over half of this many problems in a row."""
MISSES_IN_A_ROW = 3
"""A kind may span several regions, so after this many misses the next is of another kind."""


def _unseen(shelf: Shelf, student: Student, among: Array) -> Array:
    unseen = among.copy()
    places = (shelf.place(problem, student.user) for problem in (*student.results, *student.cards))
    unseen[[place for place in places if place is not None]] = False
    return unseen


def next_in_book(shelf: Shelf, student: Student, title: str, after: str) -> tuple[str, str]:
    """The problem that follows `after`, or else the book's first untried one."""
    book = [listing.id for listing in shelf.bookcase.book(title, student.user)]
    if not book:
        raise Refused(404, "There is no such book.")
    if after in book:
        number = (book.index(after) + 1) % len(book)
    else:
        number = next((n for n, problem in enumerate(book) if problem not in student.results), 0)
    return book[number], f"Number {number + 1} of {len(book)} in {title}."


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
    """A review that is due, or else a new problem. `region` is one that the user chose to drill."""
    among = shelf.visible(student.user)
    if region is not None:
        among &= shelf.regions == region
    if after is not None:
        student.pass_over(shelf.rows[after]["id"], now)
        among[after] &= among.sum() == 1
    if region is None and (varied := among & ~_overserved(shelf, student))[shelf.has_answer].any():
        among = varied
    reviews = (shelf.place(problem, student.user) for problem in student.to_review(now))
    place = next((place for place in reviews if place is not None and among[place]), None)
    if place is None:
        place, why = _new(shelf, student, rng, among & shelf.has_answer, region is not None)
    elif "origin" in shelf.rows[place] and shelf.rows[place]["id"] not in student.results:
        why = "You missed this in one of your games."
    else:
        why = "You missed this one before, and it is due for review."
    student.see(shelf.rows[place]["id"])
    return place, why


def _overserved(shelf: Shelf, student: Student) -> Array:
    places = (shelf.place(problem, student.user) for problem in student.seen[1 - WINDOW :])
    counts = Counter(shelf.regions[place] for place in places if place is not None)
    return np.isin(shelf.regions, [region for region, n in counts.items() if 2 * n >= WINDOW])


def _new(
    shelf: Shelf, student: Student, rng: np.random.Generator, among: Array, is_drill: bool
) -> tuple[int, str]:
    """Thompson sampling among the untried problems at the user's level."""
    unseen = _unseen(shelf, student, among)
    places = np.flatnonzero(unseen if unseen.any() else among)
    if not len(places):
        raise Refused(404, "There is no problem with an answer there.")
    distance = np.abs(shelf.ranks[places] - student.rating.mean)
    in_reach = places[distance <= distance.min() + REACH]
    places = rng.choice(in_reach, min(CANDIDATES, len(in_reach)), replace=False)
    mean, deviation = student.weakness(shelf).at(shelf.vectors[places])
    latest = [each.solved for each in student.rated[-MISSES_IN_A_ROW:]]
    needs_a_change = not is_drill and latest == [False] * MISSES_IN_A_ROW
    if needs_a_change:
        chosen = int(rng.choice(np.flatnonzero(mean >= np.median(mean))))
    else:
        chosen = weakest(mean, deviation, rng)
    weakness = mean[chosen]
    chance = float(expit(student.rating.logit(shelf.ranks[places[chosen]]) + weakness))
    if not unseen.any():
        why = "You have tried everything here, so this is one to practise again"
    elif needs_a_change:
        why = "A change, after a run of misses"
    elif weakness < WEAK:
        why = "You have missed problems like this one"
    elif is_drill:
        why = "From the region that you are drilling"
    else:
        why = "Exploring: there is little sign yet of how you do on this kind"
    percent = min(95, max(5, 5 * round(chance * 20)))
    return int(places[chosen]), f"{why}. Your chance: about {percent}%."
