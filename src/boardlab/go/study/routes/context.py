"""What a route is given: the app's state, the user, and an upload."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from boardlab.core.io.model_folder import ModelFolder
from boardlab.go.reader.reader import Reader
from boardlab.go.study.background import processes
from boardlab.go.study.background.book_fetching import BookFetcher
from boardlab.go.study.background.importing import Importer
from boardlab.go.study.background.mining import Miner
from boardlab.go.study.background.reading import ReaderQueue
from boardlab.go.study.background.rounds import Rounds
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.errors import Refused
from boardlab.go.study.storage import settings
from boardlab.go.study.storage.accounts import Accounts
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.catalogue import Catalogue
from boardlab.go.study.storage.database import LOCAL_USER, Database
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.history import History
from boardlab.go.study.storage.missed_problems import MissedProblems
from boardlab.go.study.storage.quota import Quota

COOKIE = "boardlab_session"
ACCOUNT_HEADER = "Boardlab-Account"
"""The name that a page was opened under, percent-encoded."""


class Study:
    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None = None
    ) -> None:
        self._database = database
        self._restoration = settings.get(database, settings.RESTORATION)
        self._reloading = threading.Lock()
        self.history, self.games = History(database), Games(database)
        self.catalogue = Catalogue(workspace, database, model)
        library = self.catalogue.library
        self.missed_problems = MissedProblems(database, library.passed_over)
        self.missed_problems.follow_index(library.index.problems)
        self.accounts = Accounts(database) if club else None
        self.importer = Importer(workspace, model, database)
        self.reading = ReaderQueue(workspace, model)
        self.miner = Miner(workspace, model, database, self.history)
        self.book_fetcher = BookFetcher(workspace, model, library, self._serve_new_books)
        self.models = _which(library.embedder.folder, Reader.beside(workspace, model).folder)

    def _serve_new_books(self) -> None:
        with self._reloading:
            self.catalogue.reload_index()
            self.missed_problems.follow_index(self.catalogue.library.index.problems)

    def owners(self, user: int) -> tuple[int, ...]:
        """Whose books a user may change. Someone who studies alone is the organiser too."""
        return (user,) if self.accounts else (user, SHARED)

    def books(self, user: int) -> Books:
        return Books(self._database, self.owners(user))

    def quota(self, user: int) -> Quota:
        return Quota(self._database, user)

    def is_outdated(self) -> bool:
        """Whether a backup has been restored since the app last read the database."""
        return settings.get(self._database, settings.RESTORATION) != self._restoration

    def reload(self) -> None:
        """Drop all that was worked out from the database before a backup was restored."""
        with self._reloading:
            restoration = settings.get(self._database, settings.RESTORATION)
            if restoration == self._restoration:
                return
            self.history.reload()
            self.missed_problems.follow_index(self.catalogue.library.index.problems)
            self.catalogue.reload()
            self._restoration = restoration
        for queue in self._queues():
            queue.wake()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Background work goes on from where the last run left it."""
        for queue in self._queues():
            queue.start()
        self.book_fetcher.start()
        yield
        for queue in self._queues():
            queue.stop()
        processes.stop_all()
        while not all(queue.has_ended(1) for queue in self._queues()):
            processes.stop_all()  # A step that had just begun has started another worker.

    def _queues(self) -> list[Rounds[Any]]:
        return [self.importer.rounds, self.miner.rounds]


def _which(embedder: ModelFolder, reader: ModelFolder) -> str:
    if embedder.path == reader.path:
        return f"Model: {reader.description}."
    return f"Likeness: {embedder.description}. Reading: {reader.description}."


async def _study(request: Request) -> Study:
    study: Study = request.app.state.study
    if study.is_outdated():
        await run_in_threadpool(study.reload)
    return study


def address_of(request: Request) -> str:
    """Behind a proxy on this machine, uvicorn takes the address from `X-Forwarded-For`."""
    return request.client.host if request.client else ""


App = Annotated[Study, Depends(_study)]


async def _visitor(request: Request, study: App) -> int | None:
    """Tabs share a cookie, so a page says whose it is. Other callers need not."""
    user = study.accounts.user(request.cookies.get(COOKIE, "")) if study.accounts else LOCAL_USER
    named = request.headers.get(ACCOUNT_HEADER)
    if user is not None and named is not None and unquote(named) != study.history.name(user):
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


def place_of(shelf: Shelf, problem: str, user: int) -> int:
    if (place := shelf.place(problem, user)) is None:
        raise Refused(404, "There is no such problem. It may have been removed from its book.")
    return place
