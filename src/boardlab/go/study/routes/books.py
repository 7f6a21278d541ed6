"""The books on offer, and putting right those that were added."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from boardlab.core.web.context import User
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import App
from boardlab.go.study.uploads.folders import MAX_TITLE

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]

api = APIRouter()


@api.get("/books")
def books(study: App, user: User) -> list[replies.Book]:
    return views.books(study.catalogue.shelf(user), study.history.student(user), study.owners(user))


class Share(BaseModel):
    """The part of a book that the user added, which is all that they can change."""

    names: list[str]
    others: int
    """How many of the book's problems would be left without that part."""


@api.get("/books/own")
def own_part(book: str, study: App, user: User) -> Share:
    shared = study.catalogue.shelf(user).bookcase.book(book, SHARED)
    others = sum(not (each.is_import and SHARED in study.owners(user)) for each in shared)
    return Share(names=list(study.books(user).names(book).values()), others=others)


class Renaming(BaseModel):
    book: str
    title: Title


@api.patch("/books")
def rename(given: Renaming, study: App, user: User) -> None:
    study.books(user).rename(given.book, given.title, study.catalogue.indexed_titles())


@api.delete("/books")
def remove(book: str, study: App, user: User, problem: str | None = None) -> None:
    """Remove a book, or only one of its problems."""
    own = study.books(user)
    own.remove(book, None if problem is None else [own.find(book, problem)])
