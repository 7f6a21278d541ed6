"""The books on offer, and putting right those that were added."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import App, User
from boardlab.go.study.uploads.folders import MAX_TITLE

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]

api = APIRouter()


@api.get("/books")
def books(study: App, user: User) -> list[replies.Book]:
    return views.books(study.catalogue.shelf(user), study.history.student(user), study.owners(user))


class Renaming(BaseModel):
    book: str
    title: Title


@api.patch("/books")
def rename(given: Renaming, study: App, user: User) -> None:
    study.books(user).rename(given.book, given.title)


@api.delete("/books")
def remove(book: str, study: App, user: User, problem: str | None = None) -> None:
    """The book, or only one of its problems."""
    own = study.books(user)
    own.remove(book, None if problem is None else [own.find(book, problem)])
