"""A quick look through a game, for turns at which the fate of some stones may hang on one move."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go import captures, tasks
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.reader import locating
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.proofs import exact
from boardlab.go.record import Move
from boardlab.go.rules import Colour, Position, bit, chains, largest_chain, other

FEWEST_STONES = 4
"""A group needs this many stones to be worth a look.

Taking fewer is a capture, and not life and death.
"""
OPENING = 10
"""A board with fewer stones than this is not looked at."""
LEAST_SWING = 0.4
SMALL_ROOM = 7
LEAST_LOSS = 0.4
"""How far a move and its reply must lower the player's ownership of a group, to be a suspect."""
LOST = -0.15
"""The ownership must end below this."""

Turn = tuple[Position, Move, Position]
Evaluators = Callable[[Window], Evaluator]
"""It gives the same evaluator for the same window, so that two scans share their work."""


class Suspect(NamedTuple):
    turn: int
    """This is the turn's place in the game."""
    stones: int
    is_missed: bool
    """Whether the move that was played seems to lose the fight."""
    method: Literal["search", "capture", "enclosure", "loss"]
    """How it is to be checked."""
    swing: float = 1.0


def by_ownership(
    evaluator_of: Evaluators, turns: Sequence[Turn], sides: set[Colour]
) -> Iterator[Suspect]:
    """Yield the stones near the last move that the network gives to whoever plays next."""
    for index in range(1, len(turns)):
        before, move, _ = turns[index]
        last_point = turns[index - 1][1].point or move.point
        if move.colour in sides and last_point and _may_be_a_problem(before):
            evaluate = evaluator_of(locating.tile_at(last_point, before.size))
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
        if locating.mean_over(swing, stones) < LEAST_SWING:
            continue
        if captures.liberties(before, stones).bit_count() in (2, 3):
            found[stones, "capture"] = None
        group = tasks.group_of(before, stones)
        if group.bit_count() >= FEWEST_STONES and locating.mean_over(swing, group) >= LEAST_SWING:
            found[group, "search"] = None
    for stones, method in found:
        is_missed = locating.mean_over(ownership(after, opponent), stones) > 0
        yield Suspect(index, stones, is_missed, method, locating.mean_over(swing, stones))


def by_hindsight(
    evaluator_of: Evaluators, turns: Sequence[Turn], sides: set[Colour]
) -> Iterator[Suspect]:
    """Yield the groups that a move, or the reply to it, seems to hand to the opponent."""
    for index, (before, move, after) in enumerate(turns):
        if move.colour not in sides or not _may_be_a_problem(before):
            continue
        replies = [each for each in turns[index + 1 : index + 2] if each[1].colour != move.colour]
        played = [move.point, *(reply.point for _, reply, _ in replies)]
        later = [View(after, other(move.colour)), *(View(end, move.colour) for *_, end in replies)]
        losses: dict[int, float] = {}
        for tile in dict.fromkeys(locating.tile_at(p, before.size) for p in played if p):
            losses |= _losses(evaluator_of(tile), View(before, move.colour), later)
        for group, loss in losses.items():
            yield Suspect(index, group, True, "loss", loss)


def _losses(evaluate: Evaluator, start: View, later: Sequence[View]) -> dict[int, float]:
    """Return how far the first mover's ownership falls, for each group that is lost."""
    owned = [locating.ownership(evaluate, view, start.mover) for view in (start, *later)]
    losses = {}
    for group in locating.groups_in(start.position, evaluate.window):
        main_chain = largest_chain(group) & evaluate.window.area
        if group.bit_count() >= FEWEST_STONES and main_chain:
            first, *then = (locating.mean_over(each, main_chain) for each in owned)
            if min(then) < min(LOST, first - LEAST_LOSS):
                losses[group] = first - min(then)
    return losses


def _may_be_a_problem(position: Position) -> bool:
    """A problem cannot hold a ko ban."""
    return not position.ko and (position.black | position.white).bit_count() >= OPENING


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
