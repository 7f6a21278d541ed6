"""Recognises a seki, which the network's ownership does not tell from a life or a fight.

Every line among the stones is read, but the wall round them is simply taken to be safe, and their
outside liberties are taken to be filled. So this is no proof.
"""

from collections.abc import Iterable
from itertools import islice

from boardlab.go.encodings.views import View
from boardlab.go.reader.proofs import exact
from boardlab.go.rules import Colour, Position, chain, chains, grow, other, without_liberties

MOST_EMPTY = 7
"""The stones of both sides may reach this many empty points."""
LARGEST_POCKET = 4
"""A larger stretch of empty points is the outside."""
MOST_LIBERTIES = 4
"""An attacker's chain with more is part of the wall."""
MOST_TRIES = 2


def holds(line: Iterable[View], defender: Colour, stones: int) -> bool:
    """Say whether some stones can be neither captured nor given two eyes, with best play.

    The first position of the line that is small enough decides. A search that is slow to pass may
    go on to fill a seki's liberties.
    """
    small = (
        (view.mover, *found)
        for view in line
        if (found := _shut_in(view.position, defender, stones))
    )
    for mover, position, enclosure in islice(small, MOST_TRIES):
        if proof := exact.Proof.of(position, enclosure):
            state = (position, mover)
            return proof.result(state, defender) == exact.ALIVE and proof.is_seki(state)
    return False


def _shut_in(
    position: Position, defender: Colour, stones: int
) -> tuple[Position, exact.Enclosure] | None:
    """Return the position with the outside liberties filled, and what is then left to play in.

    There is none unless some of the attacker's stones are shut in too.
    """
    own = position.stones(defender)
    rivals = position.stones(other(defender))
    empty = position.empty
    pockets = sum(each for each in chains(empty) if each.bit_count() <= LARGEST_POCKET)
    outside = empty ^ pockets
    inside = sum(
        each
        for each in chains(rivals)
        if not grow(each) & outside and (grow(each) & empty).bit_count() <= MOST_LIBERTIES
    )
    area = chain(stones & own, own | pockets | inside)
    if not area & inside or (area & empty).bit_count() > MOST_EMPTY:
        return None
    wall = rivals | (grow(area & own) & outside)
    black, white = (own, wall) if defender == "B" else (wall, own)
    filled = Position(position.size, black, white)
    if without_liberties(own, filled.empty) or without_liberties(wall, filled.empty):
        return None
    return filled, exact.Enclosure(defender, area, chain(stones & own, own))
