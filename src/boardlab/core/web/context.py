"""What any route can ask to be given: the app's state, the user, and an upload."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from boardlab.core.web.errors import Refused
from boardlab.core.web.site import Site
from boardlab.core.web.storage.database import LOCAL_USER

COOKIE = "boardlab_session"
ACCOUNT_HEADER = "Boardlab-Account"
"""The name that a page was opened under, percent-encoded."""


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    if site.is_outdated():
        await run_in_threadpool(site.reload)
    return site


def address_of(request: Request) -> str:
    """Behind a proxy on this machine, uvicorn takes the address from `X-Forwarded-For`."""
    return request.client.host if request.client else ""


CurrentSite = Annotated[Site, Depends(_site)]


async def _visitor(request: Request, site: CurrentSite) -> int | None:
    """Tabs share a cookie, so a page says whose it is. Other callers need not."""
    user = site.accounts.user(request.cookies.get(COOKIE, "")) if site.accounts else LOCAL_USER
    named = request.headers.get(ACCOUNT_HEADER)
    if user is not None and named is not None and unquote(named) != site.name_of(user):
        raise Refused(412, "This page was opened under another account. Nothing was changed.")
    return user


Visitor = Annotated[int | None, Depends(_visitor)]


async def _user(visitor: Visitor) -> int:
    if visitor is None:
        raise Refused(401, "Log in first.")
    return visitor


async def _body(request: Request) -> bytes:
    return await request.body()


Id = Annotated[int, Field(ge=0, le=1 << 53)]
User = Annotated[int, Depends(_user)]
Upload = Annotated[bytes, Depends(_body)]
