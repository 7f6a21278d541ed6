"""The web app, put together from each game's routes and pages, and its guard."""

import mimetypes
import sqlite3
from collections.abc import AsyncIterator, Collection
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager
from functools import partial
from importlib import resources
from pathlib import Path

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web import account_routes, home
from boardlab.core.web.errors import Refused, in_words
from boardlab.core.web.guard import Guard
from boardlab.core.web.site import Site

SHARED = Path(str(resources.files("boardlab.core.web"))) / "static"
THREADS = 4

# Windows takes types from its registry, where a script may be plain text. Browsers then refuse it.
mimetypes.add_type("text/javascript", ".js")


async def _explain(_: Request, error: Exception) -> Response:
    """Say what is wrong, without echoing the input, which may be a password."""
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        field = next(part for part in reversed(fault["loc"]) if isinstance(part, str))
        return JSONResponse({"detail": f"The {field.replace('_', ' ')} {in_words(fault)}."}, 422)
    if isinstance(error, sqlite3.OperationalError):
        return JSONResponse({"detail": f"Nothing was saved: {error}."}, 503)
    if isinstance(error, BrokenExecutor):
        return JSONResponse({"detail": "The server's worker stopped. Try again."}, 503)
    return JSONResponse({"detail": str(error)}, error.status if isinstance(error, Refused) else 400)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    """With many threads, a request that calls NumPy often keeps losing its turn at the GIL."""
    to_thread.current_default_thread_limiter().total_tokens = THREADS
    with app.state.site.working():
        yield


def _page(path: Path, _: Request) -> Response:
    return FileResponse(path)


def create(site: Site, hosts: Collection[str] = ()) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_lifespan)
    app.state.site = site
    app.include_router(account_routes.api, prefix="/api")
    app.include_router(home.page)
    app.mount("/shared", StaticFiles(directory=SHARED))
    for part in site.parts.values():
        for router in part.routers:
            app.include_router(router, prefix="/api")
        app.mount(part.static_url, StaticFiles(directory=part.static))
        for page in part.pages:
            app.add_route(page, partial(_page, part.static / "index.html"))
    for kind in (BoardlabError, RequestValidationError, sqlite3.OperationalError, BrokenExecutor):
        app.add_exception_handler(kind, _explain)
    uploads = [path for part in site.parts.values() for path in part.uploads]
    app.add_middleware(Guard, hosts=hosts, uploads=uploads)
    return app
