"""The reader as the opponent in a problem that is being played out."""

from collections.abc import Sequence
from dataclasses import replace

from boardlab.go import tasks
from boardlab.go.encodings.views import View
from boardlab.go.reader.fate import Fate, Referee
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader, Verdict
from boardlab.go.record import Record
from boardlab.go.rules import Point


def fight_of(reader: Reader, record: Record) -> FightReader:
    """A whole board may hold several fights, so a group that the text names is the one at stake."""
    view = View(record.start, record.to_play)
    return FightReader(
        reader.network, reader.knows_ownership, view, group=tasks.marked_stones(record)
    )


def respond(
    reader: Reader, record: Record, played: Sequence[Point | None]
) -> tuple[Verdict, Fate | None]:
    """Return the verdict on the solver's last move, and the group's fate if it or the reply seals
    that.

    The search takes every position for a problem that has an answer, so it may call the best move
    of a lost fight right. A plain fate overrules it, and the verdict is then not a sure one.
    """
    fight = fight_of(reader, record)
    verdict = reader.judge(fight, played)
    referee = Referee(fight, record)
    fate = referee.fate(played)
    if not fate and verdict.reply:
        sealed = referee.fate([*played, verdict.reply])
        fate = sealed if sealed and not sealed.favours(record.to_play) else None
    if fate and fate.favours(record.to_play) != verdict.works:
        verdict = replace(verdict, works=not verdict.works, sure=False)
    return verdict, fate
