"""Chooses a user's next problem, and says why."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.web.errors import Refused
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.coaching.weakness import weakest

CANDIDATES = 400
REACH = 4
"""Candidates are within this many ranks of the grade nearest the user's rating."""
WEAK = -0.15
WINDOW = 10
"""Neither a region of the map nor a weak spot gets over half of this many problems in a row."""
MISSES_IN_A_ROW = 3


def next_in_book(shelf: Shelf, student: Student, title: str, after: str) -> tuple[str, str]:
    """Return the problem that follows `after`, or else the book's first untried one."""
    book = [listing.id for listing in shelf.bookcase.book(title, student.user)]
    if not book:
        raise Refused(404, "There is no such book.")
    if after in book:
        number = (book.index(after) + 1) % len(book)
    else:
        number = next((n for n, problem in enumerate(book) if problem not in student.results), 0)
    return book[number], f"Number {number + 1} of {len(book)} in {title}."


def at_random(
    shelf: Shelf, student: Student, rng: np.random.Generator, after: int | None = None
) -> tuple[int, str]:
    if after is not None:
        student.see(shelf.rows[after]["id"])
    candidates, _ = _freshest(shelf, student, shelf.visible(student.user))
    place = int(rng.choice(np.flatnonzero(candidates)))
    student.see(shelf.rows[place]["id"])
    return place, "Picked at random."


def for_weakness(
    shelf: Shelf,
    student: Student,
    now: float,
    rng: np.random.Generator,
    after: int | None,
    region: int | None,
) -> tuple[int, str]:
    """Return a review that is due, or else a new problem.

    `region` is one that the user chose to drill.
    """
    among = shelf.visible(student.user)
    if after is not None:
        student.pass_over(shelf.rows[after]["id"], now)
    if region is None:
        resting = _like_recent_misses(shelf, student)
        varied = ~resting & ~_in_crowded_regions(shelf, student)
    else:
        among &= shelf.regions == region
        resting = np.zeros_like(among)
        varied = among
    reviewable = _preferring(among, varied)
    due = (place for place in _places(shelf, student, student.to_review(now)) if reviewable[place])
    place = next(due, None)
    if place is None:
        candidates, is_new = _freshest(shelf, student, among & shelf.has_answer)
        needs_a_change = bool(resting.any())
        place, weakness = _choose(
            shelf, student, rng, _preferring(candidates, varied), needs_a_change
        )
        reason = _reason(is_new, needs_a_change, weakness, is_drill=region is not None)
        chance = float(expit(student.rating.logit(shelf.ranks[place]) + weakness))
        why = f"{reason}. Your chance: about {min(95, max(5, 5 * round(chance * 20)))}%."
    elif "origin" in shelf.rows[place] and shelf.rows[place]["id"] not in student.results:
        why = "You missed this in one of your games."
    else:
        why = "You missed this one before, and it is due for review."
    student.see(shelf.rows[place]["id"])
    return place, why


def _places(shelf: Shelf, student: Student, problems: Iterable[str]) -> list[int]:
    """Return the places of those problems that are on the shelf, in order."""
    places = (shelf.place(problem, student.user) for problem in problems)
    return [place for place in places if place is not None]


def _preferring(among: Array, wanted: Array) -> Array:
    """Return the wanted places of `among`, or all of it if it has none."""
    return among & wanted if (among & wanted).any() else among


def _freshest(shelf: Shelf, student: Student, among: Array) -> tuple[Array, bool]:
    """Return the problems that the user has never seen, or else the half that they saw longest ago.

    One that was skipped counts as seen. The second result says whether these are new ones.
    """
    last_seen = np.full(len(among), -1)
    seen = _places(shelf, student, [*student.cards, *student.results, *student.visit.seen])
    np.maximum.at(last_seen, np.array(seen, int), np.arange(len(seen)))
    if not among.any():
        raise Refused(404, "There is no problem with an answer there.")
    if (unseen := among & (last_seen < 0)).any():
        return unseen, True
    return among & (last_seen <= np.median(last_seen[among])), False


def _in_crowded_regions(shelf: Shelf, student: Student) -> Array:
    recent = _places(shelf, student, student.visit.seen[1 - WINDOW :])
    counts = Counter(shelf.regions[recent].tolist())
    return np.isin(shelf.regions, [region for region, n in counts.items() if 2 * n >= WINDOW])


def _like_recent_misses(shelf: Shelf, student: Student) -> Array:
    """Return after too many missed problems, the half of the shelf that is most like them; else
    none.

    A kind of problem may span several regions, so a limit on regions would not rest it.
    """
    recent = student.visit.seen[1 - WINDOW :]
    missed = [problem for problem in recent if problem in student.cards]
    is_run = len(missed) >= MISSES_IN_A_ROW and set(recent[-MISSES_IN_A_ROW:]) <= set(missed)
    places = _places(shelf, student, missed)
    if not places or not (is_run or 2 * len(missed) >= WINDOW):
        return np.zeros(len(shelf.rows), bool)
    likeness = shelf.vectors @ shelf.vectors[places].mean(0)
    return likeness > np.median(likeness[shelf.visible(student.user)])


def _choose(
    shelf: Shelf, student: Student, rng: np.random.Generator, among: Array, needs_a_change: bool
) -> tuple[int, float]:
    """Return a place at the user's level, by Thompson sampling, and their weakness there."""
    places = np.flatnonzero(among)
    distance = np.abs(shelf.ranks[places] - student.rating.mean)
    in_reach = places[distance <= distance.min() + REACH]
    places = rng.choice(in_reach, min(CANDIDATES, len(in_reach)), replace=False)
    mean, deviation = student.weakness(shelf).at(shelf.vectors[places])
    if needs_a_change:
        chosen = int(rng.choice(np.flatnonzero(mean >= np.median(mean))))
    else:
        chosen = weakest(mean, deviation, rng)
    return int(places[chosen]), float(mean[chosen])


def _reason(is_new: bool, needs_a_change: bool, weakness: float, is_drill: bool) -> str:
    if not is_new:
        return "You have seen everything here, so this one comes again"
    if needs_a_change:
        return "A change, after several that you missed"
    if weakness < WEAK:
        return "You have missed problems like this one"
    if is_drill:
        return "From the region that you are drilling"
    return "Exploring: there is little sign yet of how you do on this kind"
