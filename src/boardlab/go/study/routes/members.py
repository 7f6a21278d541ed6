"""Logging in and out, and who the user is."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from boardlab.go.study.errors import Refused
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import COOKIE, App, Study, User, Visitor
from boardlab.go.study.storage.accounts import SESSION_SECONDS, Accounts
from boardlab.go.study.storage.history import Rank

api = APIRouter()


Password = Annotated[str, Field(min_length=8, max_length=200)]


def _accounts(study: Study) -> Accounts:
    if study.accounts is None:
        raise Refused(404, "This server has no accounts.")
    return study.accounts


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _keep(token: str, request: Request, response: Response) -> None:
    """A proxy may not say that the page came by HTTPS, but the browser's Origin does."""
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        COOKIE, token, SESSION_SECONDS, httponly=True, samesite="lax", secure=secure
    )


class Credentials(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    password: Password


@api.post("/account/{action}")
def enter(
    action: Literal["login", "register"],
    given: Credentials,
    request: Request,
    response: Response,
    study: App,
) -> None:
    accounts = _accounts(study)
    start = accounts.log_in if action == "login" else accounts.register
    _keep(start(given.name, given.password, _address(request)), request, response)


class NewPassword(BaseModel):
    current_password: Annotated[str, Field(max_length=200)]
    new_password: Password


@api.put("/password")
def change_password(
    given: NewPassword, request: Request, response: Response, study: App, user: User
) -> None:
    passwords = (given.current_password, given.new_password)
    _keep(_accounts(study).change_password(user, *passwords, _address(request)), request, response)


@api.delete("/session")
def leave(request: Request, response: Response, study: App, _: Visitor) -> None:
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
        has_reader=study.reading is not None,
    )


class NewRank(BaseModel):
    rank: Rank


@api.put("/me")
def set_rank(given: NewRank, study: App, user: User) -> replies.Member:
    study.history.set_rank(user, given.rank)
    return me(study, user)
