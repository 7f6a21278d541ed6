"""The routes for joining a club, logging in and out, and changing a password."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from boardlab.core.web.context import COOKIE, CurrentSite, User, Visitor, address_of
from boardlab.core.web.errors import Refused
from boardlab.core.web.site import Site
from boardlab.core.web.storage.accounts import SESSION_SECONDS, Accounts, Client, Login
from boardlab.core.web.turns import BY_ADDRESS, BY_MEMBER

DEVICE_COOKIE = "boardlab_device_"
"""The name of a device's cookie is this, followed by a member's number.

It logs nobody in, but gives this browser its own password tries.
"""
DEVICE_SECONDS = 365 * 24 * 3600

api = APIRouter()


Password = Annotated[str, Field(min_length=8, max_length=200)]


def _accounts(site: Site) -> Accounts:
    if site.accounts is None:
        raise Refused(404, "This server has no accounts.")
    return site.accounts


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
def register(given: Newcomer, request: Request, response: Response, site: CurrentSite) -> None:
    login = _accounts(site).register(given.name, given.password, given.join_code)
    _keep(login, request, response)


@api.post("/account/login", dependencies=BY_ADDRESS)
def log_in(given: Credentials, request: Request, response: Response, site: CurrentSite) -> None:
    login = _accounts(site).log_in(given.name, given.password, _client(request))
    _keep(login, request, response)


class NewPassword(BaseModel):
    current_password: Annotated[str, Field(max_length=200)]
    new_password: Password


@api.put("/password", dependencies=BY_MEMBER)
def change_password(
    given: NewPassword, request: Request, response: Response, site: CurrentSite, user: User
) -> None:
    login = _accounts(site).change_password(user, given.current_password, given.new_password)
    _keep(login, request, response)


@api.delete("/session")
def leave(request: Request, response: Response, site: CurrentSite, _: Visitor) -> None:
    if site.accounts:
        site.accounts.log_out(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)
