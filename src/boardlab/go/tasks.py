"""The sentence that sets a mined problem's task, and the stones that such a sentence marks.

The marks are kept in the text alone, so they survive any SGF editor and a screen reader says them.
"""

import re
from typing import Literal

from boardlab.go.record import NAMES, Record, coordinate
from boardlab.go.rules import Colour, Position, chain, chains, grow, largest_chain, points

Kind = Literal["Live", "Kill", "Capture", "Ladder", "Net", "Connect"]
LIFE_AND_DEATH = ("Live", "Kill")

_AIMS: dict[Kind, str] = {
    "Live": "save",
    "Kill": "kill",
    "Capture": "capture",
    "Ladder": "capture",
    "Net": "capture",
    "Connect": "connect",
}
_NAMED = re.compile(r"\b(marked group|marked stones?|group) at ([A-T]\d{1,2})\b")


def prompt(kind: Kind, position: Position, solver: Colour, stones: int) -> str:
    noun = "stone" if stones.bit_count() == 1 else "stones"
    if kind in LIFE_AND_DEATH:
        noun = "group"
    place = coordinate(next(points(largest_chain(stones))), position.size)
    ending = " to safety" if kind == "Connect" else ""
    return f"{NAMES[solver]} to play and {_AIMS[kind]} the marked {noun} at {place}{ending}."


def group_of(position: Position, stones: int) -> int:
    """Return some stones of one colour, with every chain that shares liberties with them."""
    own = position.black if stones & position.black else position.white
    while True:
        shared_liberties = grow(stones) & position.empty
        wider = chain(stones | (grow(shared_liberties) & own), own)
        if wider == stones:
            return stones
        stones = wider


def named_chain(record: Record) -> int:
    """Return the chain that the text names, as in "kill the group at C4", or else 0."""
    start = record.start
    places = {place for _, place in _NAMED.findall(record.prompt)}
    if len(places) != 1:
        return 0
    for stones in (*chains(start.black), *chains(start.white)):
        if any(coordinate(point, start.size) in places for point in points(stones)):
            return stones
    return 0


def marked_stones(record: Record) -> int:
    """Return the stones at stake, if the text names any."""
    named = named_chain(record)
    is_group = "marked group" in record.prompt
    return group_of(record.start, named) if named and is_group else named
