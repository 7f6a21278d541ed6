"""The reader's answer to a move, worked out in other processes and remembered."""

import threading
from collections import OrderedDict, defaultdict
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import Point
from boardlab.go.study.background import processes
from boardlab.go.study.errors import Refused

SOLVING_VISITS = 150
REMEMBERED = 20_000
MOST_WAITING = 4
"""For each member, so that nobody waits behind more than this many of another's questions."""
Moves = tuple[Point | None, ...]


class Reply(BaseModel):
    verdict: Literal["works", "fails", "unsure"]
    line: list[str]
    """How the reader would go on, from its own next move. A pass is empty."""
    settled: bool = False
    is_ko: bool = False
    reason: str = ""
    """Why there is no line."""


class Reading:
    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._workers = processes.Workers(min(4, cores()), niceness=5)
        self._replies: OrderedDict[tuple[Record, Moves], Future[Reply]] = OrderedDict()
        self._waiting: dict[int, set[Future[Reply]]] = defaultdict(set)
        self._lock, self._is_warm = threading.Lock(), False

    def warm_up(self) -> None:
        """Start a worker while the user is still thinking."""
        if not self._is_warm:
            self._is_warm = True
            self._workers.submit(_load, self._workspace)

    def ask(self, problem: Record, moves: Moves, user: int) -> Future[Reply]:
        """The verdict on `moves`, or with none the answer. The same question is read once."""
        question = (replace(problem, tree=(), prompt=""), moves)
        with self._lock:
            reply = self._replies.pop(question, None)
            if reply is None or (reply.done() and reply.exception()):
                waiting = {each for each in self._waiting[user] if not each.done()}
                if len(waiting) >= MOST_WAITING:
                    message = "The reader is busy with your other moves. Try again in a moment."
                    raise Refused(429, message)
                reply = self._workers.submit(_read, self._workspace, *question)
                self._waiting[user] = waiting | {reply}
            self._replies[question] = reply
            if len(self._replies) > REMEMBERED:
                self._replies.popitem(last=False)
        return reply


def _load(workspace: Path) -> None:
    processes.reader(workspace)


def _read(workspace: Path, problem: Record, moves: Moves) -> Reply:
    reader = processes.reader(workspace)
    if not moves:
        solution = reader.solve(problem, SOLVING_VISITS)
        if solution.move is None:
            return _no_line(solution.reason or "passing is best")
        line = list(map(sgf_point, solution.line))
        return Reply(verdict="works" if solution.sure else "unsure", line=line)
    try:
        found = reader.follow(problem, moves)
    except BoardlabError as error:
        return _no_line(str(error))
    return Reply(
        verdict=("works" if found.works else "fails") if found.sure else "unsure",
        line=list(map(sgf_point, found.line or [None])),
        settled=found.settled,
        is_ko=found.is_ko,
    )


def _no_line(reason: str) -> Reply:
    return Reply(verdict="unsure", line=[], reason=f"No answer: {reason}.")
