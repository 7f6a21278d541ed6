"""Which group a problem is about, and whether its fate is plain yet.

A fate is plain when it is the same whoever plays next. That is proved where the group can make two
eyes against any attack, or is small and enclosed. Otherwise the network must be nearly certain of
it, and stay so through a search in which the loser plays first.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from boardlab.go import tasks
from boardlab.go.encodings.views import View, after
from boardlab.go.reader import locating
from boardlab.go.reader.fight import TOO_LARGE, FightReader
from boardlab.go.reader.proofs import exact
from boardlab.go.reader.proofs.zones import Prover
from boardlab.go.reader.search import Search
from boardlab.go.reader.stakes import Stakes
from boardlab.go.record import NAMES, Record
from boardlab.go.rules import (
    Colour,
    Point,
    Position,
    chains,
    largest_chain,
    other,
    points,
)

PLAIN = 0.75
"""How far from 0 the ownership of the group must be."""
LEAST_SWING = 0.4
"""How much of a chain's ownership, from 0 to 1, must hang on the answer for it to be at stake."""
SLIGHT_SWING = 0.1
VISITS = 32
PROOF_POSITIONS = 1000
MOST_ROOM = 12
"""A reader that knows no ownership takes an enclosed group with this much room to be at stake."""

Outcome = Literal["lives", "dead", "captured"]


class Group(NamedTuple):
    colour: Colour
    stones: int
    """This is the group's main chain, in the starting position."""


class Fate(NamedTuple):
    group: Group
    outcome: Outcome

    def favours(self, side: Colour) -> bool:
        return (self.outcome == "lives") == (self.group.colour == side)


def _groups(position: Position) -> list[Group]:
    return [Group(colour, each) for colour in NAMES for each in chains(position.stones(colour))]


def named_group(record: Record) -> Group | None:
    """Return the one that the problem's text names, as in "kill the group at C4"."""
    stones = tasks.named_chain(record)
    return Group("B" if stones & record.start.black else "W", stones) if stones else None


class Referee:
    def __init__(self, fight: FightReader, record: Record) -> None:
        self._fight = fight
        self._record = record

    def fate(self, played: Sequence[Point | None]) -> Fate | None:
        """Return the fate of the group at stake after these moves, or None while it is open."""
        if self.group is None:
            return None
        position = self._fight.views(played)[-1].position._replace(ko=None)
        outcome = _proved_outcome(position, self.group)
        if outcome is None and self._fight.knows_ownership:
            outcome = self._read_outcome(position, self.group)
        elif outcome is None and not self.group.stones & position.stones(self.group.colour):
            outcome = "captured"
        return Fate(self.group, outcome) if outcome else None

    @cached_property
    def group(self) -> Group | None:
        """The one that the text names, or that a proof is about, or that the answer decides."""
        fight = self._fight
        if fight.refusal == TOO_LARGE:
            return None
        if named := named_group(self._record):
            return named
        if fight.proof:
            return _main_chain(fight.proof.enclosure)
        if not fight.knows_ownership:
            enclosed = list(exact.enclosures(self._record.start, MOST_ROOM))
            return _main_chain(enclosed[0]) if len(enclosed) == 1 else None
        return self._changing_hands(self._answered()) or self._changing_hands(fight.view)

    @cached_property
    def likeliest_group(self) -> Group | None:
        """The group at stake, or else the one that comes nearest to being so."""
        if self.group or not self._fight.knows_ownership:
            return self.group
        return self._changing_hands(self._answered(), SLIGHT_SWING)

    def _answered(self) -> View:
        """Return where the recorded answer ends, or the start if there is none."""
        view = self._fight.view
        for move in next(iter(self._record.solution_lines()), []):
            view = after(view._replace(mover=move.colour), move.point, is_recorded=True)
        return view

    def _changing_hands(self, success: View, least: float = LEAST_SWING) -> Group | None:
        """Return the chain of which the solver owns most more at `success` than after a pass."""
        fight = self._fight
        passed = after(fight.view, None)
        won, lost = (
            locating.ownership(fight.evaluate, view, fight.solver) for view in (success, passed)
        )
        swing = (won - lost) / 2
        totals = {
            group: float(np.sum([swing[point] for point in points(group.stones)]))
            for group in _groups(self._record.start)
        }
        at_stake = [each for each in totals if totals[each] > least * each.stones.bit_count()]
        return max(at_stake, key=totals.__getitem__, default=None)

    def _read_outcome(self, position: Position, group: Group) -> Outcome | None:
        """Stones that were taken may be a sacrifice, so it is their points that are judged."""
        evaluate = self._fight.evaluate
        stakes = Stakes.of_group(group.stones, evaluate.window)
        values = [
            stakes.value(evaluate(View(position, mover)), is_solvers=mover == group.colour)
            for mover in NAMES
        ]
        is_alive = values[0] > 0
        sign = 1 if is_alive else -1
        if min(sign * value for value in values) < PLAIN:
            return None
        loser = other(group.colour) if is_alive else group.colour
        search = Search(evaluate, stakes, group.colour, View(position, loser)).run(VISITS)
        if sign * search.value < PLAIN:
            return None
        if is_alive:
            return "lives"
        return "dead" if group.stones & position.stones(group.colour) else "captured"


def _main_chain(enclosure: exact.Enclosure) -> Group:
    return Group(enclosure.defender, largest_chain(enclosure.group))


def _proved_outcome(position: Position, group: Group) -> Outcome | None:
    stones = group.stones & position.stones(group.colour)
    if stones and Prover(position, stones).lives(position, other(group.colour), PROOF_POSITIONS):
        return "lives"
    for enclosure in exact.enclosures(position):
        if _main_chain(enclosure).stones & stones and (
            proof := exact.Proof.of(position, enclosure)
        ):
            results = {proof.result((position, mover), group.colour) for mover in NAMES}
            if results == {exact.ALIVE}:
                return "lives"
            if results == {exact.DEAD}:
                return "dead"
    return None
