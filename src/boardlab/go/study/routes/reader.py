"""What the reader makes of a line of play."""

import asyncio
from collections import defaultdict
from concurrent.futures import Future
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from boardlab.go.formats import columns
from boardlab.go.record import ROOT, Record, from_sgf_point, sgf_point
from boardlab.go.rules import IllegalMove, other
from boardlab.go.study.background.reading import Moves, Reply
from boardlab.go.study.errors import Refused
from boardlab.go.study.routes.context import NO_READER, App, User, place_of

MOST_MOVES = 199

api = APIRouter()


class Played(BaseModel):
    moves: Annotated[
        list[Annotated[str, Field(pattern=r"^([a-s]{2})?$")]], Field(max_length=MOST_MOVES)
    ]
    """In turn, the solver's first and last. With none, the reader gives its own answer."""


def _check(record: Record, moves: Moves) -> None:
    """Only a recorded move may retake a ko at once, or be suicide."""
    position, colour, reached = record.start, record.to_play, {ROOT}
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


def _asked(problem: str, given: Played, study: App, user: User) -> Future[Reply]:
    if study.reading is None:
        raise Refused(409, NO_READER)
    shelf, moves = study.catalogue.shelf(user), tuple(map(from_sgf_point, given.moves))
    record = columns.problem(shelf.rows[place_of(shelf, problem, user)])
    if moves and len(moves) % 2 == 0:
        raise Refused(400, "The last move must be the solver's.")
    _check(record, moves)
    return study.reading.ask(record, moves, user)


@api.post("/problems/{problem}/reading")
async def read(asked: Annotated[Future[Reply], Depends(_asked)]) -> Reply:
    """It waits without a thread, and others may be waiting for the same reply."""
    return await asyncio.shield(asyncio.wrap_future(asked))
