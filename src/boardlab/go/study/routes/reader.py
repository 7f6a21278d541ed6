"""What the reader makes of a line of play."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from boardlab.core.web.context import User
from boardlab.core.web.errors import Refused
from boardlab.core.web.rounds import MOST_TRIES
from boardlab.go.formats import columns
from boardlab.go.record import ROOT, Record, from_sgf_point, sgf_point
from boardlab.go.rules import IllegalMove, other
from boardlab.go.study.background.reading import GroupFate, Moves, Reply
from boardlab.go.study.routes.context import App, place_of
from boardlab.go.study.storage.history import Key

MOST_MOVES = 199

Question = Callable[[], Future[Reply]]
"""A question for the reader, which is put by calling it."""

api = APIRouter()


class Played(BaseModel):
    moves: Annotated[
        list[Annotated[str, Field(pattern=r"^([a-s]{2})?$")]], Field(max_length=MOST_MOVES)
    ]
    """The moves in turn, the solver's first."""
    key: Key | None = None
    """The key of a try that has no result yet. Of the tries that ask, only the first is rated."""


def _check(record: Record, moves: Moves) -> None:
    """Only a recorded move may retake a ko at once, or be suicide."""
    position = record.start
    colour = record.to_play
    reached = {ROOT}
    recorded = defaultdict(set)
    for index, move in enumerate(record.tree):
        recorded[move[:3]].add(index)
    for number, point in enumerate(moves, 1):
        reached = {index for parent in reached for index in recorded[parent, colour, point]}
        try:
            position = (position.replay if reached else position.play)(colour, point)
        except IllegalMove as error:
            fault = f"move {number}, {colour}[{sgf_point(point)}], is illegal: {error}"
            raise Refused(400, f"That cannot be played: {fault}.") from None
        colour = other(colour)


def _question(problem: str, given: Played, study: App, user: User) -> Question:
    shelf = study.catalogue.shelf(user)
    moves = tuple(map(from_sgf_point, given.moves))
    record = columns.problem(shelf.rows[place_of(shelf, problem, user)])
    _check(record, moves)
    if given.key:
        study.history.begin(user, given.key, problem)
    return partial(study.reading.ask, record, moves, user)


def _about_verdict(problem: str, given: Played, study: App, user: User) -> Question:
    if given.moves and len(given.moves) % 2 == 0:
        raise Refused(400, "The last move must be the solver's.")
    return _question(problem, given, study, user)


def _about_fate(problem: str, given: Played, study: App, user: User) -> Question:
    if not given.moves or len(given.moves) % 2 == 1:
        raise Refused(400, "The last move must be the opponent's.")
    return _question(problem, given, study, user)


@retry(
    retry=retry_if_exception_type(BrokenExecutor), stop=stop_after_attempt(MOST_TRIES), reraise=True
)
async def _reply_to(question: Question) -> Reply:
    """It waits without a thread, and others may be waiting for the same reply.

    If the worker is killed, the question goes to a new one.
    """
    asked = await run_in_threadpool(question)
    return await asyncio.shield(asyncio.wrap_future(asked))


@api.post("/problems/{problem}/reading")
async def read(question: Annotated[Question, Depends(_about_verdict)]) -> Reply:
    """Return the verdict on the solver's last move.

    With no moves, the reader gives its own answer.
    """
    return await _reply_to(question)


@api.post("/problems/{problem}/fate")
async def fate(question: Annotated[Question, Depends(_about_fate)]) -> GroupFate | None:
    """Return what has become of the group after the opponent's last move, if that is plain."""
    return (await _reply_to(question)).fate
