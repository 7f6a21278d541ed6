"""The step `label`: what a line that was read out teaches about its positions.

A position's value is a mix of its own search and of all that came after it, as in TD(λ).
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from boardlab.go.encodings.reading.arrays import Example
from boardlab.go.encodings.reading.lessons import Lesson
from boardlab.go.encodings.views import View, after
from boardlab.go.learning.lines import Choice, Line
from boardlab.go.rules import IllegalMove, Point

HINDSIGHT = 0.85
"""λ: the weight of what came after a position, against that of its own search."""
CONFIRMED = 0.4
"""A move is taught as right if hindsight gives it this value."""
LEAST_VISITS = 5
LEAST_VALUE = 0.5
"""A move that was not played is labelled if it had those visits, and a value this far from 0."""
WEIGHT_WHEN_OPEN = 0.3
"""The weight of a line that never became plain, whose labels are little more than guesses."""
WEIGHT_ASIDE = 0.6
WEIGHT_WHEN_PLAIN = 0.5
NEAR_THE_BEST = 0.25


def _chance(value: float) -> float:
    return (1 + value) / 2


def _moves(choices: list[Choice]) -> tuple[tuple[Point, float], ...]:
    """Share the policy among the moves that are nearly as good as the best, by their visits."""
    best = choices[0]
    good = {
        each.move: each.visits**2
        for each in choices
        if each.move and each.value > best.value - NEAR_THE_BEST
    }
    total = sum(good.values())
    return tuple((move, share / total) for move, share in good.items()) if best.move else ()


def _aside(view: View, choices: list[Choice]) -> Iterator[Lesson]:
    """Yield the positions after the other moves that the search looked into."""
    for choice in choices[1:]:
        if choice.visits >= LEAST_VISITS and abs(choice.value) >= LEAST_VALUE:
            with suppress(IllegalMove):
                yield Lesson(after(view, choice.move), WEIGHT_ASIDE, _chance(-choice.value), None)


def lessons(line: Line) -> list[Lesson]:
    """Of a line that still goes against the book, only the book's word on its start is kept."""
    start, winner = line.start
    if line.goes_against_the_book:
        return [Lesson(start, 1.0, float(winner == start.mover), None)]
    views = list(accumulate((choices[0].move for choices in line.searches), after, initial=start))
    ending = views.pop()
    value = line.result if ending.mover == start.mover else -line.result
    taught = []
    for view, choices in zip(reversed(views), reversed(line.searches), strict=True):
        searched = choices[0].value
        value = HINDSIGHT * -value + (1 - HINDSIGHT) * searched
        is_known = winner is not None and view is start
        wins = float(winner == view.mover) if is_known else _chance(value)
        moves = _moves(choices) if value >= CONFIRMED else ()
        weight = WEIGHT_WHEN_PLAIN if value * searched > 0.85 else 1.0
        weight *= 1 if abs(line.result) == 1 else WEIGHT_WHEN_OPEN
        taught += [Lesson(view, weight, wins, ending, moves), *_aside(view, choices)]
    return taught


def examples(line: Line) -> list[Example]:
    window = line.window
    return [Example(lesson, window) for lesson in lessons(line)]
