"""Recognises a seki, which the network's ownership does not tell from a life or a fight.

Every line among the stones is read, but the wall round them is simply taken to be safe. So this is
no proof.
"""

from boardlab.go.encodings.views import View
from boardlab.go.reader import exact
from boardlab.go.rules import Colour, Position, chain, chains, grow, other

MOST_EMPTY = 7
"""The stones of both sides may reach this many empty points."""


def holds(view: View, defender: Colour, stones: int) -> bool:
    """Say whether some stones can be neither captured nor given two eyes, with best play."""
    position = view.position._replace(ko=None)
    enclosure = _enclosure(position, defender, stones)
    proof = exact.Proof.of(position, enclosure) if enclosure else None
    state = (position, view.mover)
    return bool(proof and proof.result(state, defender) == exact.ALIVE and proof.is_seki(state))


def _enclosure(position: Position, defender: Colour, stones: int) -> exact.Enclosure | None:
    """The attacker's stones are inside if they have as little room as the defender's."""
    own = position.stones(defender)
    rivals = position.stones(other(defender))
    empty = position.empty
    region = chain(stones & own, own | empty)
    pockets = chains(rivals | empty, region)
    inside = sum(each for each in pockets if each & rivals and _is_cramped(each & empty))
    area = chain(region, own | empty | inside)
    if not grow(inside & rivals) & region & empty or not _is_cramped(area & empty):
        return None
    return exact.Enclosure(defender, area, chain(stones & own, own))


def _is_cramped(room: int) -> bool:
    return room.bit_count() <= MOST_EMPTY
