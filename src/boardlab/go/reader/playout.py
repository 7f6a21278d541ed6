"""The reader as the opponent in a problem that is being played out."""

from collections.abc import Sequence
from dataclasses import replace

from boardlab.go import tasks
from boardlab.go.encodings.views import View
from boardlab.go.reader import locating, status
from boardlab.go.reader.assessment import weighed
from boardlab.go.reader.fate import Fate, Referee
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader, Verdict
from boardlab.go.reader.status import Status
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import Point, bits, grow, whole_board

VISITS = 300
"""A student is waiting, so a verdict reads less far than one of `go solve` does."""
MOST_LINES = 6
"""This many of the book's correct lines are read, to see whether any of them is a ko."""


def fight_of(reader: Reader, record: Record) -> FightReader:
    """A whole board may hold several fights.

    The one at stake is for the group that the text names, or else where the recorded answer lies.
    """
    start = record.start
    group = tasks.marked_stones(record)
    answer = bits(filter(None, record.solutions()))
    window = None
    if reader.knows_ownership and answer and not group and locating.fills_the_board(start):
        window = locating.window_on(grow(answer) & whole_board(start.size), start.size)
    view = View(start, record.to_play)
    return FightReader(reader.network, reader.knows_ownership, view, window, group)


def respond(
    reader: Reader, fight: FightReader, record: Record, played: Sequence[Point | None]
) -> tuple[Verdict, Fate | None]:
    """Return the verdict on the solver's last move, and the group's fate if it or the reply seals
    that.

    The search takes every position for a problem that has an answer, so it may call the best move
    of a lost fight right. A plain fate overrules it, and the verdict is then not a sure one. A move
    that makes a ko fails if the recorded answer needs none.

    A `fight` that was used for earlier moves gives the same result sooner.
    """
    verdict = reader.judge(fight, played, VISITS)
    referee = Referee(fight, record)
    fate = referee.fate(played)
    if not fate and verdict.reply:
        sealed = referee.fate([*played, verdict.reply])
        fate = sealed if sealed and not sealed.favours(record.to_play) else None
    if fate and fate.favours(record.to_play) != verdict.works:
        verdict = replace(verdict, works=not verdict.works, sure=False)
    if fate or not referee.group:
        return verdict, fate
    reached = status.read(fight, referee.group, played, verdict.line)
    recorded = _of_the_book(fight, record, reached)
    return weighed(verdict, reached, recorded, record.to_play, not record.guess).verdict, None


def ending(
    fight: FightReader, record: Record, played: Sequence[Point | None]
) -> tuple[Status | None, bool]:
    """Return the group's status after a line, and whether that is a ko that the book avoids."""
    group = Referee(fight, record).likeliest_group
    reached = group and status.read(fight, group, played)
    recorded = _of_the_book(fight, record, reached)
    return reached, bool(reached and reached.is_only_ko(recorded, record.to_play))


def _of_the_book(fight: FightReader, record: Record, reached: Status | None) -> Status | None:
    """Return the worst status that a recorded answer ends in. Only a ko needs comparing with it."""
    if reached is None or reached.outcome != "ko":
        return None
    lines = ([move.point for move in line] for line in _right_lines(record)[:MOST_LINES])
    endings = (status.read(fight, reached.group, line[:1], line[1:]) for line in lines)
    known = [each for each in endings if each and each.worth(record.to_play) >= 0]
    return min(known, key=lambda each: (each.worth(record.to_play), not each.is_sure), default=None)


def _right_lines(record: Record) -> list[list[Move]]:
    """Return the correct lines in which the sides take turns, each from the start to its end."""
    lines: dict[int, list[Move]] = {ROOT: []}
    for index, move in enumerate(record.tree):
        if move.right and move.parent in lines:
            before = lines[move.parent]
            if (move.colour == record.to_play) == (len(before) % 2 == 0):
                lines[index] = [*before, move]
    inner = {record.tree[index].parent for index in lines if index != ROOT}
    return [line for index, line in lines.items() if line and index not in inner]
