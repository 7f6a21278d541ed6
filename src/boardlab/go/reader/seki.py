"""Recognises a seki, which the network's ownership does not tell from a life or a fight.

Every line among the stones is read, but the wall round them is simply taken to be safe. So this is
no proof.
"""

from collections.abc import Iterable
from itertools import islice

from boardlab.go.encodings.views import View
from boardlab.go.reader import exact
from boardlab.go.rules import Colour, Position, chain, chains, grow, other

MOST_EMPTY = 7
"""The stones of both sides may reach this many empty points."""
LARGEST_EYE = 2
MOST_TRIES = 2


def holds(line: Iterable[View], defender: Colour, stones: int) -> bool:
    """Say whether some stones can be neither captured nor given two eyes, with best play.

    The first position of the line that is small enough decides. A search that is slow to pass may
    go on to fill a seki's liberties.
    """
    enclosed = ((view, _enclosure(view.position, defender, stones)) for view in line)
    small = ((view, enclosure) for view, enclosure in enclosed if enclosure)
    for view, enclosure in islice(small, MOST_TRIES):
        if proof := exact.Proof.of(view.position, enclosure):
            state = (view.position._replace(ko=None), view.mover)
            return proof.result(state, defender) == exact.ALIVE and proof.is_seki(state)
    return False


def _enclosure(position: Position, defender: Colour, stones: int) -> exact.Enclosure | None:
    """An attacker's chain is inside if it has no liberty but the defender's and one small eye."""
    own = position.stones(defender)
    rivals = position.stones(other(defender))
    empty = position.empty
    region = chain(stones & own, own | empty)
    inside = 0
    for each in chains(rivals, grow(region & empty)):
        eye = chain(grow(each) & empty & ~region, empty)
        if eye.bit_count() <= LARGEST_EYE:
            inside |= each | eye
    area = chain(region, own | empty | inside)
    if not inside or (area & empty).bit_count() > MOST_EMPTY:
        return None
    return exact.Enclosure(defender, area, chain(stones & own, own))
