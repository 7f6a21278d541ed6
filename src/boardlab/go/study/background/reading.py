"""The reader's answer to a move, worked out in other processes and remembered."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.core.web import processes
from boardlab.core.web.errors import Refused
from boardlab.go.formats import columns
from boardlab.go.reader import playout
from boardlab.go.reader.fate import Fate, Referee
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import Point, points
from boardlab.go.study.background import fights, models

SOLVING_VISITS = 150
REMEMBERED = 20_000
MOST_WAITING = 4
"""A member may have this many questions waiting, so that nobody waits behind more of them."""
Moves = tuple[Point | None, ...]
T = TypeVar("T")


class GroupFate(BaseModel):
    """What has become of the group that the problem is about."""

    point: str
    stones: str
    """Its main chain at the start, as a run of SGF points, of which `point` names it."""
    is_own: bool
    """Whether it is the solver's."""
    outcome: Literal["lives", "dead", "captured"]
    is_won: bool


class Reply(BaseModel):
    verdict: Literal["works", "fails", "unsure"]
    line: list[str]
    """How the reader would go on, from its own next move. A pass is empty."""
    settled: bool = False
    is_ko: bool = False
    reason: str = ""
    """The reason that there is no line, if there is none."""
    fate: GroupFate | None = None
    """The group's fate, once it is plain."""


class ReaderQueue:
    def __init__(self, workspace: Path, model: str | None) -> None:
        self._models = (workspace, model)
        self._workers = processes.Workers(min(4, cores()), niceness=5)
        self._replies: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._waiting: dict[int, set[Future[Any]]] = defaultdict(set)
        self._lock = threading.Lock()
        self._is_warm = False

    def warm_up(self) -> None:
        """Start a worker while the user is still thinking."""
        if not self._is_warm:
            self._is_warm = True
            self._workers.submit(_load, *self._models)

    def ask(self, work: Callable[..., T], question: tuple[Hashable, ...], user: int) -> Future[T]:
        """Have a worker call `work` with the workspace, the model's name and the question's parts.

        The same question is read once.
        """
        key = (work, question)
        with self._lock:
            reply = self._replies.pop(key, None)
            if reply is None or (reply.done() and reply.exception()):
                waiting = {each for each in self._waiting[user] if not each.done()}
                if len(waiting) >= MOST_WAITING:
                    message = "The reader is busy with your other moves. Try again in a moment."
                    raise Refused(429, message)
                reply = self._workers.submit(work, *self._models, *question)
                self._waiting[user] = waiting | {reply}
            self._replies[key] = reply
            if len(self._replies) > REMEMBERED:
                self._replies.popitem(last=False)
        return reply


def _load(workspace: Path, model: str | None) -> None:
    models.reader(workspace, model)


def reply_to(workspace: Path, model: str | None, problem: Record, moves: Moves) -> Reply:
    """Return the verdict on `moves`, or with none the answer."""
    reader = models.reader(workspace, model)
    fight = fights.of(workspace, model, problem)
    if not moves:
        solution = reader.answer(fight, SOLVING_VISITS)
        if solution.move is None:
            return _no_line(solution.reason or "passing is best")
        line = list(map(sgf_point, solution.line))
        return Reply(verdict="works" if solution.sure else "unsure", line=line)
    if len(moves) % 2 == 0:  # The opponent has moved, so there is no move to judge.
        fate = Referee(fight, problem).fate(moves)
        return Reply(verdict="unsure", line=[], fate=_described(fate, problem))
    try:
        found, fate = playout.respond(reader, fight, problem, moves)
    except BoardlabError as error:
        return _no_line(str(error))
    return Reply(
        verdict=("works" if found.works else "fails") if found.sure else "unsure",
        line=list(map(sgf_point, found.line or [None])),
        settled=found.settled,
        is_ko=found.is_ko,
        fate=_described(fate, problem),
    )


def _described(fate: Fate | None, problem: Record) -> GroupFate | None:
    if fate is None:
        return None
    return GroupFate(
        point=sgf_point(next(points(fate.group.stones))),
        stones=columns.run(fate.group.stones),
        is_own=fate.group.colour == problem.to_play,
        outcome=fate.outcome,
        is_won=fate.favours(problem.to_play),
    )


def _no_line(reason: str) -> Reply:
    return Reply(verdict="unsure", line=[], reason=f"No answer: {reason}.")
