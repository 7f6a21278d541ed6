"""A quick look through a game for turns at which a group's life may hang on one move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.reader import exact
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.record import Move
from boardlab.go.rules import Colour, Position, bit, bits, chain, chains, grow, other, points

FEWEST_STONES = 4
"""In a group. Taking fewer is a capture, and not life and death."""
OPENING = 10
"""A board with fewer stones than this is not looked at."""
LEAST_SWING = 0.4
SMALL_ROOM = 7

Turn = tuple[Position, Move, Position]


class Suspect(NamedTuple):
    turn: int
    """Its place among the turns."""
    group: int
    is_missed: bool
    """Whether the move that was played seems to lose the fight."""
    swing: float = 1.0
    is_proved: bool = False


def _mean(values: Array, stones: int) -> float:
    return float(np.mean([values[point] for point in points(stones)]))


def by_ownership(network: Network, turns: Sequence[Turn], sides: set[Colour]) -> Iterator[Suspect]:
    """Groups that the network gives to whoever plays next."""
    evaluate = Evaluator(network, Window.around(0, turns[0][0].size))
    for index, (before, move, after) in enumerate(turns):
        if (
            move.colour not in sides
            or before.ko
            or (before.black | before.white).bit_count() < OPENING
        ):
            continue
        first = evaluate(View(before, move.colour)).ownership
        passed = evaluate(View(before, other(move.colour))).ownership
        swung = np.argwhere((first + passed > 2 * LEAST_SWING) & (first > 0) & (passed > 0))
        unsettled = bits((row, column) for row, column in swung.tolist())
        groups = [
            chain(near & stones & unsettled, stones)
            for stones in (before.black, before.white)
            for near in chains(grow(stones & unsettled) & (stones | before.empty))
        ]
        group = max(groups, key=int.bit_count, default=0)
        if group.bit_count() >= FEWEST_STONES:
            next_view = evaluate(View(after, other(move.colour)))
            is_missed = _mean(next_view.ownership, group) > 0
            yield Suspect(index, group, is_missed, _mean(first + passed, group) / 2)


def by_proof(turns: Sequence[Turn], sides: set[Colour]) -> Iterator[Suspect]:
    """Small enclosed groups that live or die outright by who plays next."""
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
                yield Suspect(index, each.group, played not in proof.best(state), is_proved=True)
