"""Choosing problems, recording attempts, and showing progress."""

import time
from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter, Query
from pydantic import BaseModel

from boardlab.core.web.context import User
from boardlab.go.study.coaching import coach
from boardlab.go.study.routes import progress_view, replies, views
from boardlab.go.study.routes.context import App, place_of
from boardlab.go.study.storage.history import Key, ProblemId

api = APIRouter()


@api.get("/next")
def next_problem(
    study: App,
    user: User,
    mode: Literal["weak", "book", "random"] = "weak",
    after: str = "",
    book: str | None = None,
    region: int | None = None,
) -> replies.Choice:
    shelf = study.catalogue.shelf(user)
    rng = np.random.default_rng()
    last = shelf.place(after, user)
    with study.history.lock(user):
        student = study.history.student(user)
        if mode == "book":
            title = book or shelf.rows[last or 0]["title"]
            problem, why = coach.next_in_book(shelf, student, title, after)
            return replies.Choice(id=problem, why=why)
        if mode == "random":
            place, why = coach.at_random(shelf, student, rng, last)
        else:
            place, why = coach.for_weakness(shelf, student, time.time(), rng, last, region)
    return replies.Choice(id=shelf.rows[place]["id"], why=why)


@api.get("/problems/{problem}")
def show(problem: str, study: App, user: User, book: str | None = None) -> replies.Problem:
    """Return a problem, under the name that it has in `book` if it stands there."""
    shelf = study.catalogue.shelf(user)
    row = shelf.rows[place_of(shelf, problem, user)]
    study.reading.warm_up()
    return views.whole(row, shelf.bookcase.listings(problem, user), book, study.owners(user))


class Attempt(BaseModel):
    key: Key
    problem: ProblemId
    solved: bool
    rated: bool = True
    """This is false once the reader was unsure of a move, or a try was given up after asking it."""


@api.post("/attempts")
def attempt(given: Attempt, study: App, user: User) -> replies.Recorded:
    shelf = study.catalogue.shelf(user)
    history = study.history
    row = shelf.rows[place := place_of(shelf, given.problem, user)]
    can_be_rated = row["has_answer"] and not row.get("guess") and "origin" not in row
    if not given.solved:
        study.missed_problems.copy(user, given.problem)
    with history.lock(user):
        student = history.student(user)
        is_first = history.is_first_try(user, given.key, given.problem)
        is_rated = can_be_rated and given.rated and is_first
        rank = row["rank"] if is_rated else None
        weakness = student.weakness_at(shelf, place) if is_rated else 0
        counted = history.attempt(user, given.key, given.problem, given.solved, rank, weakness)
        return replies.Recorded(**dict(views.standing(student)), counted=counted)


@api.get("/progress")
def progress(study: App, user: User, misses: Annotated[int, Query(ge=0)] = 60) -> replies.Progress:
    shelf = study.catalogue.shelf(user)
    with study.history.lock(user):
        return progress_view.progress(shelf, study.history.student(user), time.time(), misses)
