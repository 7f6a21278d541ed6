"""Drills: the next question, the grade of an answer, and the player's progress."""

import time
from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from boardlab.core.web.context import Id, User
from boardlab.core.web.turns import BY_MEMBER
from boardlab.scrabble.study import grading
from boardlab.scrabble.study.background import tasks
from boardlab.scrabble.study.results import AnagramDrill, DrillKind, Grade, PositionDrill, Progress
from boardlab.scrabble.study.routes.context import PREFIX, App, Study
from boardlab.scrabble.study.storage.drills import Counts, Drill, Drills
from boardlab.scrabble.study.storage.games import StoredGame

api = APIRouter(prefix=PREFIX)


class Question(BaseModel):
    """It gives nothing of the answer away. An anagram has only a `rack`, which is in order."""

    id: int
    game: StoredGame
    is_new: bool
    rack: str
    board: str | None = None
    lead: int | None = None
    known: str = ""


class Queue(BaseModel):
    counts: dict[DrillKind, Counts]
    question: Question | None


@api.get("/drills")
def queue(kind: DrillKind, study: App, user: User, skipped: Id = 0) -> Queue:
    drills = Drills(study.database, user)
    now = time.time()
    drill = drills.next(kind, now, skipped)
    question = _question(drill, study.games(user).get(drill.game)) if drill else None
    return Queue(counts=drills.counts(now), question=question)


def _question(drill: Drill, game: StoredGame) -> Question:
    details = drill.details
    if isinstance(details, AnagramDrill):
        shown = {"rack": "".join(sorted(details.word))}
    else:
        shown = details.model_dump(include={"rack", "board", "lead", "known"})
    return Question.model_validate(shown | {"id": drill.id, "game": game, "is_new": not drill.due})


class Answer(BaseModel):
    token: Annotated[str, Field(min_length=1, max_length=64)]
    """The page makes one up for each showing, so that an answer that is sent again counts once."""
    answer: Annotated[str, Field(max_length=100)] | None
    """None gives up."""


class Graded(Grade):
    solution: PositionDrill | AnagramDrill | None = None
    due: float | None = None


@api.post("/drills/{drill}/answer", dependencies=BY_MEMBER)
async def answer(drill: Id, given: Answer, study: App, user: User) -> Graded:
    """The answer is on disk when this returns. One that cannot be judged changes nothing."""
    drills = Drills(study.database, user)
    asked = drills.get(drill)
    grade = await _grade(study, user, asked, given.answer)
    if grade.is_right is None:
        return Graded(**dict(grade))
    due = await run_in_threadpool(
        drills.answer, asked.key, given.token, given.answer or "", grade.is_right, time.time()
    )
    return Graded(**dict(grade), solution=asked.details, due=due)


async def _grade(study: Study, user: int, drill: Drill, answer: str | None) -> Grade:
    if answer is None:
        return Grade(is_right=False, remark="")
    if isinstance(drill.details, AnagramDrill):
        return grading.of_anagram(drill.details, answer)
    if settled := grading.of_position(drill.details, answer):
        return settled
    game = study.games(user).stored(drill.game)
    words = study.players.words(user)
    return await study.analysts.run(tasks.grade, study.source, words, game, drill.details, answer)


class WholeProgress(Progress):
    counts: dict[DrillKind, Counts]
    answered: int
    right: int


@api.get("/progress", dependencies=BY_MEMBER)
async def progress(study: App, user: User) -> WholeProgress:
    losses = await study.helpers.run(tasks.progress, study.database.path, user)
    drills = Drills(study.database, user)
    counts = await run_in_threadpool(drills.counts, time.time())
    answered, right = drills.tally()
    return WholeProgress(**dict(losses), counts=counts, answered=answered, right=right)
