"""Logging in and out, and who the user is."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from boardlab.go.study.errors import Refused
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import COOKIE, App, Study, User, Visitor, address_of
from boardlab.go.study.routes.turns import BY_ADDRESS, BY_MEMBER
from boardlab.go.study.storage.accounts import SESSION_SECONDS, Accounts, Client, Login
from boardlab.go.study.storage.history import Rank

DEVICE_COOKIE = "boardlab_device_"
"""With a member's number. It logs nobody in, but gives this browser its own password tries."""
DEVICE_SECONDS = 365 * 24 * 3600

api = APIRouter()


Password = Annotated[str, Field(min_length=8, max_length=200)]


def _accounts(study: Study) -> Accounts:
    if study.accounts is None:
        raise Refused(404, "This server has no accounts.")
    return study.accounts


def _client(request: Request) -> Client:
    devices = [token for name, token in request.cookies.items() if name.startswith(DEVICE_COOKIE)]
    return Client(address_of(request), devices)


def _keep(login: Login, request: Request, response: Response) -> None:
    """A proxy may not say that the page came by HTTPS, but the browser's Origin does."""
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    set_cookie = partial(response.set_cookie, httponly=True, samesite="lax", secure=secure)
    set_cookie(COOKIE, login.session, SESSION_SECONDS)
    set_cookie(f"{DEVICE_COOKIE}{login.user}", login.device, DEVICE_SECONDS, path="/api/account")


class Credentials(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    password: Password


class Newcomer(Credentials):
    join_code: Annotated[str, Field(max_length=100)] = ""


@api.post("/account/register", dependencies=BY_ADDRESS)
def register(given: Newcomer, request: Request, response: Response, study: App) -> None:
    login = _accounts(study).register(given.name, given.password, given.join_code)
    _keep(login, request, response)


@api.post("/account/login", dependencies=BY_ADDRESS)
def log_in(given: Credentials, request: Request, response: Response, study: App) -> None:
    login = _accounts(study).log_in(given.name, given.password, _client(request))
    _keep(login, request, response)


class NewPassword(BaseModel):
    current_password: Annotated[str, Field(max_length=200)]
    new_password: Password


@api.put("/password", dependencies=BY_MEMBER)
def change_password(
    given: NewPassword, request: Request, response: Response, study: App, user: User
) -> None:
    login = _accounts(study).change_password(user, given.current_password, given.new_password)
    _keep(login, request, response)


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
        profile=library.embedder.folder.profile,
        views=library.views,
        models=study.models,
        downloads=study.book_fetcher.status,
    )


class NewRank(BaseModel):
    rank: Rank


@api.put("/me")
def set_rank(given: NewRank, study: App, user: User) -> replies.Member:
    study.history.set_rank(user, given.rank)
    return me(study, user)
