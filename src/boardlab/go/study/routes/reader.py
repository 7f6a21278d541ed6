"""What the reader makes of a line of play, or of a position that a user has set up."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.context import User
from boardlab.core.web.errors import Refused
from boardlab.core.web.rounds import MOST_TRIES
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.formats import columns
from boardlab.go.reader.assessment import group_at
from boardlab.go.record import ROOT, Record, from_sgf_point, sgf_point
from boardlab.go.rules import IllegalMove, bit, other
from boardlab.go.similarity.queries import REACH
from boardlab.go.study.background import assessing
from boardlab.go.study.background.assessing import Ending, FirstMove
from boardlab.go.study.background.reading import GroupFate, Moves, Reply, reply_to
from boardlab.go.study.routes.context import App, place_of
from boardlab.go.study.routes.set_up import PointOrNone, SetUp
from boardlab.go.study.storage.history import Key

MOST_MOVES = 199

T = TypeVar("T")
Question = Callable[[], Future[T]]
"""A question for the reader, which is put by calling it."""

api = APIRouter()


class Played(BaseModel):
    moves: Annotated[list[PointOrNone], Field(max_length=MOST_MOVES)]
    """The moves in turn, the solver's first."""
    key: Key | None = None
    """The key of a try that has no result yet. Of the tries that ask, only the first is rated."""


class Asked(SetUp):
    group: PointOrNone = ""
    """A stone of the group to read. With none, the reader finds the fight."""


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


def _question(
    work: Callable[..., T], problem: str, given: Played, study: App, user: User
) -> Question[T]:
    shelf = study.catalogue.shelf(user)
    moves = tuple(map(from_sgf_point, given.moves))
    record = columns.problem(shelf.rows[place_of(shelf, problem, user)])
    _check(record, moves)
    if given.key:
        study.history.begin(user, given.key, problem)
    return partial(study.reading.ask, work, (record, moves), user)


def _about_verdict(problem: str, given: Played, study: App, user: User) -> Question[Reply]:
    if given.moves and len(given.moves) % 2 == 0:
        raise Refused(400, "The last move must be the solver's.")
    return _question(reply_to, problem, given, study, user)


def _about_fate(problem: str, given: Played, study: App, user: User) -> Question[Reply]:
    if not given.moves or len(given.moves) % 2 == 1:
        raise Refused(400, "The last move must be the opponent's.")
    return _question(reply_to, problem, given, study, user)


def _about_ending(problem: str, given: Played, study: App, user: User) -> Question[Ending]:
    return _question(assessing.ending, problem, given, study, user)


def _about_position(given: Asked, study: App, user: User) -> Question[list[FirstMove]]:
    position = given.position()
    if not position.black | position.white:
        raise Refused(400, "There are no stones to read.")
    stone = from_sgf_point(given.group)
    try:
        group = group_at(position, stone) if stone else None
    except BoardlabError as error:
        raise Refused(400, f"That names no group: {error}.") from None
    around = from_sgf_point(given.around)
    if around and max(around) >= position.size:
        raise Refused(400, "That point is not on the board.")
    window = Window.around(bit(around), position.size, REACH) if around else None
    question = (Record(position, given.to_play), group, window)
    return partial(study.reading.ask, assessing.first_moves, question, user)


@retry(
    retry=retry_if_exception_type(BrokenExecutor), stop=stop_after_attempt(MOST_TRIES), reraise=True
)
async def _reply_to(question: Question[T]) -> T:
    """It waits without a thread, and others may be waiting for the same reply.

    If the worker is killed, the question goes to a new one.
    """
    asked = await run_in_threadpool(question)
    return await asyncio.shield(asyncio.wrap_future(asked))


@api.post("/problems/{problem}/reading")
async def read(question: Annotated[Question[Reply], Depends(_about_verdict)]) -> Reply:
    """Return the verdict on the solver's last move.

    With no moves, the reader gives its own answer.
    """
    return await _reply_to(question)


@api.post("/problems/{problem}/fate")
async def fate(question: Annotated[Question[Reply], Depends(_about_fate)]) -> GroupFate | None:
    """Return what has become of the group after the opponent's last move, if that is plain."""
    return (await _reply_to(question)).fate


@api.post("/problems/{problem}/ending")
async def ending(question: Annotated[Question[Ending], Depends(_about_ending)]) -> Ending:
    """Return what becomes of the group after these moves, with best play."""
    return await _reply_to(question)


@api.post("/assessment")
async def assess(
    question: Annotated[Question[list[FirstMove]], Depends(_about_position)],
) -> list[FirstMove]:
    """Return each side's best move in a position, and what becomes of the group after it."""
    return await _reply_to(question)
