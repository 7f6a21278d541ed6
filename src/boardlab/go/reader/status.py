"""What becomes of a group with best play: it lives, it dies, or there is a ko or a seki.

A small enclosed group's status is proved, and so is any life with two eyes that is simple enough.
Any other is found by playing the fight out, with a short search for each move, until the group's
fate is plain or it hangs on a ko.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from boardlab.go import tasks
from boardlab.go.encodings.views import View, after
from boardlab.go.reader import locating
from boardlab.go.reader.fate import PLAIN, Group
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.proofs import benson, exact, seki
from boardlab.go.reader.proofs.zones import Prover
from boardlab.go.reader.search import Search
from boardlab.go.reader.stakes import Stakes
from boardlab.go.record import NAMES, coordinate, sgf_point
from boardlab.go.rules import Colour, Point, Position, chains, largest_chain, other, points

VISITS = 12
MOST_MOVES = 10
"""The fight is played out for this many moves beyond the line that is given."""
PROOF_POSITIONS = 5000
OUTRIGHT = 0.6
"""A side that gets this value without taking the ko has no need of it."""
KO_SWING = 0.8
"""The group's ownership must differ by this much between the two winners of a ko."""
SAME_FATE = 0.5
"""A chain shares the group's fate if their ownership is this close."""

Outcome = Literal["lives", "dies", "ko", "seki"]
_WORTH_TO_OWNER: dict[Outcome, int] = {"lives": 1, "seki": 1, "ko": 0, "dies": -1}
_PROVED: dict[int, Outcome] = {exact.ALIVE: "lives", exact.KO: "ko", exact.DEAD: "dies"}


class Status(NamedTuple):
    group: Group
    stones: int
    """The group's main chain and the others that share its fate, in the starting position."""
    outcome: Outcome
    is_sure: bool
    is_proved: bool = False
    """Whether every line was read, within a relevance zone or within a safe wall."""
    takes_first: Colour | None = None
    """In a ko, the side that captures first, so that the other must find the first threat."""
    is_at_hand: bool = False
    """Whether a ko has just been taken, or will be by the next move."""

    def worth(self, side: Colour) -> int:
        """Return 1 if `side` gets its way outright, 0 for a ko and -1 if it fails."""
        return _WORTH_TO_OWNER[self.outcome] * (1 if side == self.group.colour else -1)

    def is_only_ko(self, best: "Status | None", side: Colour) -> bool:
        """Say whether this is a ko where `best` shows that `side` could do without one."""
        return self.outcome == "ko" and best is not None and best.is_sure and best.worth(side) > 0

    def as_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "colour": self.group.colour,
            "group": list(map(sgf_point, points(self.stones))),
            "takes_first": self.takes_first,
            "sure": self.is_sure,
            "proved": self.is_proved,
        }

    def sentence(self, size: int) -> str:
        place = coordinate(next(points(self.group.stones)), size)
        result = {"ko": "is in a ko", "seki": "lives in seki"}.get(self.outcome, self.outcome)
        taker = f", which {NAMES[self.takes_first]} takes first" if self.takes_first else ""
        return f"{NAMES[self.group.colour]}'s group at {place} {result}{taker}"


def read(
    fight: FightReader,
    group: Group,
    played: Sequence[Point | None],
    expected: Sequence[Point | None] = (),
) -> Status | None:
    """Return a group's status after some moves. `expected` is how a search would go on from there.

    A reader that knows no ownership gives a status only from an exact search. One that does may
    overrule a proved ko, since a proof takes a bent four in the corner for one.
    """
    listed = _by_proof(fight, group, played)
    if listed and listed.is_proved and listed.outcome != "ko":
        return listed
    line = fight.views([*played, *expected])[len(played) :]
    if _is_proved_alive(line[0], group):
        stones = tasks.group_of(fight.view.position, group.stones)
        if fight.knows_ownership:
            stones = _PlayOut(fight, group).sharing_its_fate(line[0])
        return Status(group, stones, "lives", is_sure=True, is_proved=True)
    if not fight.knows_ownership:
        return listed
    reached = _PlayOut(fight, group).status(line)
    return listed if listed and listed.outcome == reached.outcome else reached


def _is_proved_alive(view: View, group: Group) -> bool:
    """The prover's defender never passes, so a group that needs no move is asked about apart."""
    position, mover, _ = view
    if not (stones := group.stones & position.stones(group.colour)):
        return False
    if stones & benson.pass_alive(position, group.colour):
        return True
    return Prover(position, stones).lives(position, mover, PROOF_POSITIONS)


def _by_proof(fight: FightReader, group: Group, played: Sequence[Point | None]) -> Status | None:
    for proof in fight.proofs:
        is_about_it = largest_chain(proof.enclosure.group) & group.stones
        if is_about_it and (state := proof.follow(fight.state, played)):
            outcome = _PROVED[proof.result(state, group.colour)]
            if outcome == "lives" and proof.is_seki(state):
                outcome = "seki"
            taker = proof.takes_first(state) if outcome == "ko" else None
            is_proved = proof.enclosure.has_safe_wall(fight.view.position)
            return Status(group, proof.enclosure.group, outcome, True, is_proved, taker)
    return None


class _PlayOut:
    """Each value here is the ownership of the group's points, for the group's owner."""

    def __init__(self, fight: FightReader, group: Group) -> None:
        self._evaluate = fight.evaluate
        self._start = fight.view.position
        self._group = group
        self._stakes = Stakes.of_group(group.stones, fight.evaluate.window)

    def status(self, line: Sequence[View]) -> Status:
        if seki.holds(line, *self._group):
            return self._status(line[0], "seki")
        views: list[View] = []
        for view in itertools.chain(line, self._going_on(line[-1])):
            if self._hangs_on_ko(view):
                return self._status(view, "ko")._replace(is_at_hand=len(views) <= 1)
            views.append(view)
        if seki.holds(views[len(line) :], *self._group):
            return self._status(line[0], "seki")
        return self._status(views[-1], "lives" if self._best(views[-1])[1] > 0 else "dies")

    def _going_on(self, view: View) -> Iterator[View]:
        """Yield the positions of best play, until the fate is plain or both sides pass."""
        for _ in range(MOST_MOVES):
            if self._is_plain(view.position):
                return
            move, _ = self._best(view)
            if move is None and not view.last:
                return
            yield (view := after(view, move))

    def sharing_its_fate(self, end: View) -> int:
        """Return the group's chains that are as much their owner's at `end` as the main one is."""
        colour, main_chain = self._group
        owned = locating.ownership(self._evaluate, end, colour)
        fate = locating.mean_over(owned, main_chain)
        neighbours = chains(tasks.group_of(self._start, main_chain))
        return sum(c for c in neighbours if abs(locating.mean_over(owned, c) - fate) < SAME_FATE)

    def _status(self, end: View, outcome: Outcome) -> Status:
        is_sure = outcome in ("ko", "seki") or self._is_plain(end.position)
        taker = other(end.mover) if outcome == "ko" else None
        return Status(self._group, self.sharing_its_fate(end), outcome, is_sure, takes_first=taker)

    def _best(self, view: View) -> tuple[Point | None, float]:
        """Return the best move and its value. So short a search would seldom try a pass."""
        search = Search(self._evaluate, self._stakes, self._group.colour, view).run(VISITS)
        options = [
            (search.root.ranked()[0].move, search.value),
            (None, self._value(after(view, None))),
        ]
        choose = max if view.mover == self._group.colour else min
        return choose(options, key=lambda option: option[1])

    def _value(self, view: View) -> float:
        return self._stakes.value(self._evaluate(view), view.mover == self._group.colour)

    def _is_plain(self, position: Position) -> bool:
        values = [self._value(View(position._replace(ko=None), mover)) for mover in NAMES]
        return min(values) > PLAIN or max(values) < -PLAIN

    def _hangs_on_ko(self, taken: View) -> bool:
        """Say whether the last move took a ko whose winner decides the group's fate."""
        if not taken.position.ko:
            return False
        retaken = after(taken, next(points(taken.position.ko[1])), is_recorded=True)
        by_mover = {view.mover: view for view in (taken, retaken)}
        owner_banned = by_mover[self._group.colour]
        attacker_banned = by_mover[other(self._group.colour)]
        _, if_won = self._best(after(attacker_banned, None))
        _, if_lost = self._best(after(owner_banned, None))
        if if_won - if_lost < KO_SWING:
            return False
        return self._best(owner_banned)[1] < OUTRIGHT and self._best(attacker_banned)[1] > -OUTRIGHT
