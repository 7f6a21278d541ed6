"""What a route is given: the app's state, the user, and an upload."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.errors import Refused
from boardlab.go.study.storage.accounts import Accounts
from boardlab.go.study.storage.catalogue import Catalogue
from boardlab.go.study.storage.database import LOCAL_USER, Database
from boardlab.go.study.storage.history import History

COOKIE = "boardlab_session"


class Study:
    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None = None
    ) -> None:
        self.history = History(database)
        self.catalogue = Catalogue(workspace, database, model)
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


def place_of(shelf: Shelf, problem: str, user: int) -> int:
    if (place := shelf.place(problem, user)) is None:
        raise Refused(404, "There is no such problem.")
    return place
