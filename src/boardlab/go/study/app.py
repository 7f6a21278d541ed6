"""The web app's routes. They serve its own page, and are not a public interface."""

import tempfile
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal

import numpy as np
from anyio import to_thread
from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StringConstraints

from boardlab.core.archives import Member, members
from boardlab.core.base.errors import BoardlabError
from boardlab.go.formats import columns, sgf
from boardlab.go.record import Record, from_sgf_point
from boardlab.go.rules import whole_board, without_liberties
from boardlab.go.search import fight_around
from boardlab.go.study import coach, views
from boardlab.go.study.accounts import SESSION_SECONDS, Accounts, Refused
from boardlab.go.study.catalogue import Catalogue, Row, Shelf
from boardlab.go.study.database import LOCAL_USER, Database
from boardlab.go.study.guard import Guard
from boardlab.go.study.history import History, Key, ProblemId, Rank

STATIC = Path(str(files("boardlab.go.study"))) / "static"
COOKIE = "boardlab_session"
SIMILAR, THREADS = 6, 4
MAX_EXPANDED_BYTES = 128 << 20

View = Literal["blend", "shape", "technique"]
Stones = Annotated[str, Field(pattern=r"^([a-s]{2}){0,361}$")]


class Study:
    def __init__(self, workspace: Path, database: Database, club: bool) -> None:
        self.database, self.history = database, History(database)
        self.catalogue = Catalogue(workspace, database)
        self.accounts = Accounts(database) if club else None


async def _study(request: Request) -> Study:
    return request.app.state.study


App = Annotated[Study, Depends(_study)]


async def _user(request: Request, study: App) -> int:
    user = study.accounts.user(request.cookies.get(COOKIE, "")) if study.accounts else LOCAL_USER
    if user is None:
        raise Refused(401, "Log in first.")
    return user


async def _body(request: Request) -> bytes:
    return await request.body()


User = Annotated[int, Depends(_user)]
Upload = Annotated[bytes, Depends(_body)]
api = APIRouter(prefix="/api")


def _place(shelf: Shelf, problem: str, user: int) -> int:
    if (place := shelf.place(problem, user)) is None:
        raise Refused(404, "There is no such problem.")
    return place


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
def me(study: App, user: User) -> Row:
    library = study.catalogue.library
    name = study.database.rows("SELECT name FROM users WHERE id = ?", user)[0][0]
    about = {"name": name, "profile": library.index.profile, "views": library.views}
    return about | views.standing(study.history.student(user))


class NewRank(BaseModel):
    rank: Rank


@api.put("/me")
def set_rank(given: NewRank, study: App, user: User) -> Row:
    study.history.set_rank(user, given.rank)
    return me(study, user)


@api.get("/next")
def next_problem(
    study: App,
    user: User,
    mode: Literal["weak", "book", "random"] = "weak",
    after: str = "",
    book: str | None = None,
    region: int | None = None,
) -> Row:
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
    return {"id": shelf.rows[place]["id"], "why": why}


@api.get("/problems/{problem}")
def show(problem: str, study: App, user: User) -> Row:
    shelf = study.catalogue.shelf
    return views.whole(shelf.rows[_place(shelf, problem, user)])


def _matches(
    study: Study, shelf: Shelf, vector: Any, view: str, allowed: Any, top: int
) -> list[Row]:
    places, cosines = shelf.nearest(vector, view, allowed, top)
    chances = study.catalogue.library.embedder.chance_alike(cosines, view)
    return [
        views.card(shelf.rows[place]) | {"similarity": float(cosine), "chance": float(chance)}
        for place, cosine, chance in zip(places, cosines, chances, strict=True)
    ]


@api.get("/problems/{problem}/similar")
def similar(problem: str, study: App, user: User, by: View = "blend") -> list[Row]:
    shelf = study.catalogue.shelf
    place, allowed = _place(shelf, problem, user), shelf.visible(user)
    allowed[place] = False
    by = by if by in shelf.views else "blend"
    votes = study.history.votes_on(user, problem)
    found = _matches(study, shelf, shelf.views[by][place], by, allowed, SIMILAR)
    return [match | {"vote": votes.get(match["id"], 0)} for match in found]


class Attempt(BaseModel):
    key: Key
    problem: ProblemId
    solved: bool


@api.post("/attempts")
def attempt(given: Attempt, study: App, user: User) -> Row:
    shelf = study.catalogue.shelf
    row = shelf.rows[_place(shelf, given.problem, user)]
    rank = row["rank"] if row["has_answer"] else None
    counted = study.history.attempt(user, given.key, given.problem, given.solved, rank)
    return {"counted": counted} | views.standing(study.history.student(user))


class Vote(BaseModel):
    problem: ProblemId
    other: ProblemId
    vote: Literal[-1, 0, 1]


@api.put("/votes")
def vote(given: Vote, study: App, user: User) -> None:
    shelf = study.catalogue.shelf
    if _place(shelf, given.problem, user) == _place(shelf, given.other, user):
        raise Refused(400, "A vote compares two different problems.")
    study.history.vote(user, (given.problem, given.other), given.vote)


class Search(BaseModel):
    size: Annotated[int, Field(ge=2, le=19)]
    black: Stones
    white: Stones
    to_play: Literal["B", "W"]
    around: Annotated[str, Field(pattern=r"^([a-s]{2})?$")] = ""


@api.post("/search")
def search(given: Search, study: App, user: User) -> list[Row]:
    position = columns.start(given.model_dump())
    if position.black & position.white or (position.black | position.white) & ~whole_board(
        given.size
    ):
        raise Refused(400, "Those stones do not fit the board.")
    if any(without_liberties(position.stones(colour), position.empty) for colour in ("B", "W")):
        raise Refused(400, "Some of those stones have no liberties.")
    if point := from_sgf_point(given.around):
        position = fight_around(position, point)
    if not position.black | position.white:
        raise Refused(400, "There are no stones there to compare.")
    shelf, vector = (
        study.catalogue.shelf,
        study.catalogue.library.embed([Record(position, given.to_play)])[0],
    )
    return _matches(study, shelf, vector, "blend", shelf.visible(user), 2 * SIMILAR)


FileName = Annotated[str, Query(min_length=1, max_length=500)]


@api.post("/game")
def read_game(name: FileName, data: Upload, _: User) -> Row:
    return columns.game_row(sgf.read_checked(Member(name, data))[0].record)


@api.post("/import")
def import_problems(name: FileName, data: Upload, study: App, user: User) -> Any:
    """An SGF file, whose `name` may include its folders, or an archive of them."""
    book, *suffixes = PurePosixPath(name).name.lower().split(".")
    if not {"zip", "tar", "tgz"} & set(suffixes):
        return study.catalogue.add([Member(name, data)], user, "My problems")
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "upload.zip" if suffixes[-1] == "zip" else "upload.tar")
        archive.write_bytes(data)
        try:
            found = list(members(archive, (".sgf",), MAX_EXPANDED_BYTES))
        except BoardlabError as error:
            raise BoardlabError(str(error).replace(str(archive), name)) from None
    return study.catalogue.add(found, user, PurePosixPath(name).name[: len(book)] or "My problems")


@api.get("/books")
def books(study: App, user: User) -> list[Row]:
    return views.books(study.catalogue.shelf, study.history.student(user))


@api.get("/progress")
def progress(study: App, user: User) -> Row:
    shelf = study.catalogue.shelf
    with study.history.lock(user):
        return views.progress(shelf, study.history.student(user), time.time())


@api.get("/history")
def export_history(study: App, user: User) -> Response:
    download = {"Content-Disposition": 'attachment; filename="boardlab-history.json"'}
    return JSONResponse(study.history.export(user), headers=download)


@api.post("/history")
def import_history(data: Upload, study: App, user: User) -> dict[str, int]:
    return study.history.merge(user, data)


async def _explain(_: Request, error: Exception) -> Response:
    """Say what is wrong, without echoing the input, which may be a password."""
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return JSONResponse({"detail": f"{fault['loc'][-1]}: {fault['msg']}"}, 422)
    return JSONResponse({"detail": str(error)}, error.status if isinstance(error, Refused) else 400)


@asynccontextmanager
async def _few_threads(_: FastAPI) -> AsyncIterator[None]:
    """With many threads, a request that calls NumPy often keeps losing its turn at the GIL."""
    to_thread.current_default_thread_limiter().total_tokens = THREADS
    yield


def create(study: Study, hosts: Collection[str] = ()) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_few_threads)
    app.state.study = study
    app.include_router(api)
    app.mount("/static", StaticFiles(directory=STATIC))
    for page in ("/", "/problem/{problem}", "/search", "/progress", "/books"):
        app.add_route(page, lambda _: FileResponse(STATIC / "index.html"))
    for kind in (BoardlabError, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, hosts=hosts)
    return app
