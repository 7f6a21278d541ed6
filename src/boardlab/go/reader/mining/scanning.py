"""A quick look through a game, for turns at which the fate of some stones may hang on one move."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.go import captures, tasks
from boardlab.go.encodings.reading.windows import HEIGHT, Window
from boardlab.go.encodings.views import View
from boardlab.go.reader import exact
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.record import Move
from boardlab.go.rules import Colour, Point, Position, bit, chains, other, points

FEWEST_STONES = 4
"""A group needs this many stones to be worth a look.

Taking fewer is a capture, and not life and death.
"""
OPENING = 10
"""A board with fewer stones than this is not looked at."""
LEAST_SWING = 0.4
SMALL_ROOM = 7

Turn = tuple[Position, Move, Position]


class Suspect(NamedTuple):
    turn: int
    """This is the turn's place in the game."""
    stones: int
    is_missed: bool
    """Whether the move that was played seems to lose the fight."""
    method: Literal["search", "capture", "enclosure"]
    """How it is to be checked."""
    swing: float = 1.0


def _mean(values: Array, stones: int) -> float:
    return float(np.mean([values[point] for point in points(stones)]))


def _window_at(point: Point, size: int) -> Window:
    """A large board is seen through nine overlapping windows, of the size that the reader knows."""
    if size <= HEIGHT + 2:
        return Window.around(0, size)
    starts = (0, (size - HEIGHT) // 2, size - HEIGHT)
    top, left = (min(starts, key=lambda start: abs(start + HEIGHT // 2 - at)) for at in point)
    return Window(range(top, top + HEIGHT), range(left, left + HEIGHT), size)


def by_ownership(network: Network, turns: Sequence[Turn], sides: set[Colour]) -> Iterator[Suspect]:
    """Yield the stones near the last move that the network gives to whoever plays next."""
    evaluator_of = cache(lambda window: Evaluator(network, window))
    for index in range(1, len(turns)):
        before, move, _ = turns[index]
        last_point = turns[index - 1][1].point or move.point
        is_opening = (before.black | before.white).bit_count() < OPENING
        if move.colour in sides and last_point and not (before.ko or is_opening):
            evaluate = evaluator_of(_window_at(last_point, before.size))
            yield from _unsettled(evaluate, index, turns[index])


def _unsettled(evaluate: Evaluator, index: int, turn: Turn) -> Iterator[Suspect]:
    before, move, after = turn
    window = evaluate.window
    opponent = other(move.colour)

    def ownership(position: Position, mover: Colour) -> Array:
        return window.on_board(evaluate(View(position, mover)).ownership)

    first = ownership(before, move.colour)
    passed = ownership(before, opponent)
    swing = np.where((first > 0) & (passed > 0), (first + passed) / 2, 0)
    found: dict[tuple[int, Literal["search", "capture"]], None] = {}
    for stones in (*chains(before.black, window.area), *chains(before.white, window.area)):
        if _mean(swing, stones) < LEAST_SWING:
            continue
        if captures.liberties(before, stones).bit_count() in (2, 3):
            found[stones, "capture"] = None
        group = tasks.group_of(before, stones)
        if group.bit_count() >= FEWEST_STONES and _mean(swing, group) >= LEAST_SWING:
            found[group, "search"] = None
    for stones, method in found:
        is_missed = _mean(ownership(after, opponent), stones) > 0
        yield Suspect(index, stones, is_missed, method, _mean(swing, stones))


def by_proof(turns: Sequence[Turn], sides: set[Colour]) -> Iterator[Suspect]:
    """Yield the small enclosed groups that live or die outright by who plays next."""
    decided: dict[tuple[object, ...], bool] = {}
    for index, (before, move, _) in enumerate(turns):
        if move.colour not in sides or before.ko:
            continue
        state = (before, move.colour)
        for each in exact.enclosures(before, SMALL_ROOM):
            shape = (each, (before.black | before.white) & each.area)
            if each.group.bit_count() < FEWEST_STONES or not decided.get(shape, True):
                continue
            proof = exact.Proof.of(before, each)
            decided[shape] = bool(proof) and all(
                proof.result((before, side), side) > 0 for side in ("B", "W") if proof
            )
            if proof and decided[shape]:
                played = move.point if move.point and bit(move.point) & each.area else None
                yield Suspect(index, each.group, played not in proof.best(state), "enclosure")
