"""What a position comes to: a side's best move, and the status of the group that it decides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.reader import status
from boardlab.go.reader.fate import Group, Referee
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader, Solution, Verdict
from boardlab.go.reader.status import Status
from boardlab.go.reader.variations import Variation, tree_of
from boardlab.go.record import NAMES, Record, coordinate
from boardlab.go.rules import Colour, Point, Position, bit, chain, other

SETTLED = "the group's status is the same whoever plays first"


class BestPlay(NamedTuple):
    solution: Solution
    status: Status | None
    """What becomes of the group at stake, if there is one."""


class Try(NamedTuple):
    verdict: Verdict
    status: Status | None = None
    is_only_ko: bool = False
    """Whether it fails because it makes a ko where the best move needs none."""


def group_at(position: Position, point: Point | None) -> Group:
    """Return the chain that a user points at."""
    if point is None or not all(0 <= line < position.size for line in point):
        raise BoardlabError("it is not a point of the board")
    for colour in NAMES:
        if stones := chain(bit(point) & position.stones(colour), position.stones(colour)):
            return Group(colour, stones)
    raise BoardlabError(f"there is no stone at {coordinate(point, position.size)}")


def fight_for(
    reader: Reader, record: Record, group: Group | None, window: Window | None = None
) -> FightReader:
    """Return the fight for a group, or with none the fight that the reader finds in the window."""
    if group is None:
        return reader.fight(record, window)
    view = View(record.start, record.to_play)
    return FightReader(reader.network, reader.knows_ownership, view, group=group.stones)


def best_play(
    reader: Reader, fight: FightReader, group: Group | None = None, visits: int | None = None
) -> BestPlay:
    """Return the mover's answer and its result. A given group may turn out to be settled."""
    solution = reader.answer(fight, visits)
    if group is None:
        at_stake = _decided_by(fight, solution) if solution.move else None
        reached = at_stake and _after(fight, at_stake, solution.line)
        return BestPlay(solution, reached and _beside(reached, fight.solver, works=True))
    unanswered = status.read(fight, group, [None])
    if not solution.move:
        return BestPlay(solution, status.read(fight, group, []))
    answered = _after(fight, group, solution.line)
    if answered and unanswered and _changes_nothing(fight.solver, answered, unanswered):
        return BestPlay(Solution(None, reason=SETTLED), unanswered)
    return BestPlay(solution, answered)


def for_either_side(
    reader: Reader,
    record: Record,
    group: Group | None = None,
    window: Window | None = None,
    visits: int | None = None,
) -> dict[Colour, BestPlay]:
    """Return what each side can do by playing first, the side to play first of all.

    With no group given, that side's answer chooses the group, and the other's is about the same.
    """
    mover = record.to_play
    first = best_play(reader, fight_for(reader, record, group, window), group, visits)
    group = first.status.group if first.status else group
    passed = Record(record.start, other(mover))
    second = best_play(reader, fight_for(reader, passed, group, window), group, visits)
    if first.status and second.status and _changes_nothing(mover, first.status, second.status):
        first = second = BestPlay(Solution(None, reason=SETTLED), second.status)
    return {mover: first, other(mover): second}


def of_try(
    reader: Reader, fight: FightReader, best: BestPlay, point: Point | None, visits: int | None
) -> Try:
    """Judge a first move beside the best one."""
    verdict = reader.judge(fight, [point], visits)
    if best.status is None:
        return Try(verdict)
    if point == best.solution.move:
        return Try(verdict, best.status)
    tried = status.read(fight, best.status.group, [point], verdict.line)
    return weighed(verdict, tried, best.status, fight.solver, best.solution.sure)


def weighed(
    verdict: Verdict, tried: Status | None, best: Status | None, solver: Colour, is_best_sure: bool
) -> Try:
    """Set the search's verdict on a move against the status that it leads to.

    A ko fails if the best move needs none, though not surely if the search likes the move and the
    ko is still some way off. Otherwise the verdict stands, and a status against it is in doubt.
    """
    if tried is None:
        return Try(verdict)
    if tried.is_only_ko(best, solver):
        is_plainly_ko = tried.is_proved or tried.is_at_hand or not verdict.works
        sure = (is_best_sure and is_plainly_ko) or (verdict.sure and not verdict.works)
        chance = min(verdict.chance, 1 - verdict.chance)
        failed = replace(verdict, works=False, sure=sure, chance=chance, settled=True, is_ko=True)
        return Try(failed, tried, is_only_ko=True)
    is_ko = tried.outcome == "ko"
    return Try(replace(verdict, is_ko=is_ko), _beside(tried, solver, verdict.works))


def _beside(reached: Status, solver: Colour, works: bool) -> Status:
    """Return a status, in doubt if it goes against what the search made of the move."""
    is_contrary = reached.worth(solver) == (-1 if works else 1) and not reached.is_proved
    return reached._replace(is_sure=False) if is_contrary else reached


def _decided_by(fight: FightReader, solution: Solution) -> Group | None:
    """The reader's own line stands in for the recorded answer, which is never looked at."""
    tree = tree_of(fight.solver, [Variation(solution.line, is_right=True)])
    return Referee(fight, Record(fight.view.position, fight.solver, tree)).likeliest_group


def _after(fight: FightReader, group: Group, line: Sequence[Point | None]) -> Status | None:
    return status.read(fight, group, line[:1], line[1:])


def _changes_nothing(solver: Colour, answered: Status, unanswered: Status) -> bool:
    is_same = (answered.outcome, answered.takes_first) == (
        unanswered.outcome,
        unanswered.takes_first,
    )
    is_worse = answered.worth(solver) < unanswered.worth(solver)
    return answered.is_sure and unanswered.is_sure and (is_same or is_worse)
