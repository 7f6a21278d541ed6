"""Choosing problems, recording attempts, and showing progress."""

import time
from typing import Literal

import numpy as np
from fastapi import APIRouter
from pydantic import BaseModel

from boardlab.go.study.coaching import coach
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import App, User, place_of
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
    shelf, rng = study.catalogue.shelf, np.random.default_rng()
    last = shelf.place(after, user)
    with study.history.lock(user):
        student = study.history.student(user)
        if mode == "book":
            place, why = coach.next_in_book(shelf, student, book or shelf.titles[last or 0], last)
        elif mode == "random":
            place, why = coach.at_random(shelf, student, rng)
        else:
            place, why = coach.for_weakness(shelf, student, time.time(), rng, last, region)
    return replies.Choice(id=shelf.rows[place]["id"], why=why)


@api.get("/problems/{problem}")
def show(problem: str, study: App, user: User) -> replies.Problem:
    shelf = study.catalogue.shelf
    return views.whole(shelf.rows[place_of(shelf, problem, user)])


class Attempt(BaseModel):
    key: Key
    problem: ProblemId
    solved: bool


@api.post("/attempts")
def attempt(given: Attempt, study: App, user: User) -> replies.Recorded:
    shelf = study.catalogue.shelf
    row = shelf.rows[place_of(shelf, given.problem, user)]
    rank = row["rank"] if row["has_answer"] else None
    counted = study.history.attempt(user, given.key, given.problem, given.solved, rank)
    return replies.Recorded(**dict(views.standing(study.history.student(user))), counted=counted)


@api.get("/books")
def books(study: App, user: User) -> list[replies.Book]:
    return views.books(study.catalogue.shelf, study.history.student(user))


@api.get("/progress")
def progress(study: App, user: User) -> replies.Progress:
    shelf = study.catalogue.shelf
    with study.history.lock(user):
        return views.progress(shelf, study.history.student(user), time.time())
