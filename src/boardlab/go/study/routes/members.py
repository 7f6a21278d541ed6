"""Logging in and out, and who the user is."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from boardlab.go.study.errors import Refused
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import COOKIE, App, User
from boardlab.go.study.storage.accounts import SESSION_SECONDS
from boardlab.go.study.storage.history import Rank

api = APIRouter()


class Credentials(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    password: Annotated[str, Field(min_length=8, max_length=200)]


@api.post("/account/{action}")
def enter(
    action: Literal["login", "register"],
    given: Credentials,
    request: Request,
    response: Response,
    study: App,
) -> None:
    if study.accounts is None:
        raise Refused(404, "This server has no accounts.")
    start = study.accounts.log_in if action == "login" else study.accounts.register
    token = start(given.name, given.password, request.client.host if request.client else "")
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, token, SESSION_SECONDS, httponly=True, samesite="lax", secure=secure
    )


@api.delete("/session")
def leave(request: Request, response: Response, study: App) -> None:
    if study.accounts:
        study.accounts.log_out(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)


@api.get("/me")
def me(study: App, user: User) -> replies.Member:
    library = study.catalogue.library
    return replies.Member(
        **dict(views.standing(study.history.student(user))),
        name=study.history.name(user),
        profile=library.profile,
        views=library.views,
    )


class NewRank(BaseModel):
    rank: Rank


@api.put("/me")
def set_rank(given: NewRank, study: App, user: User) -> replies.Member:
    study.history.set_rank(user, given.rank)
    return me(study, user)
