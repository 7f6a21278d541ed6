"""The state of Go's part of the app, which each of its routes is given."""

import threading
from pathlib import Path
from typing import Annotated, cast

from fastapi import Depends

from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.web.context import CurrentSite
from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.go.reader.reader import Reader
from boardlab.go.study.background.book_fetching import BookFetcher
from boardlab.go.study.background.importing import Importer
from boardlab.go.study.background.mining import Miner
from boardlab.go.study.background.reading import ReaderQueue
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.catalogue import Catalogue
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.history import History
from boardlab.go.study.storage.missed_problems import MissedProblems
from boardlab.go.study.storage.quota import Quota


class Study:
    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None = None
    ) -> None:
        self._database = database
        self._is_club = club
        self._reloading = threading.Lock()
        self.history = History(database)
        self.games = Games(database)
        self.catalogue = Catalogue(workspace, database, model)
        library = self.catalogue.library
        self.missed_problems = MissedProblems(database, library.passed_over)
        self.missed_problems.follow_index(library.index.problems)
        self.importer = Importer(workspace, model, database)
        self.reading = ReaderQueue(workspace, model)
        self.miner = Miner(workspace, model, database, self.history)
        self.book_fetcher = BookFetcher(workspace, model, library, self._serve_new_books)
        self.models = _which(library.embedder.folder, Reader.beside(workspace, model).folder)
        self.queues = [self.importer.rounds, self.miner.rounds]
        _ = self.catalogue.shelf(SHARED).sketches  # The first request should not wait for these.

    def _serve_new_books(self) -> None:
        with self._reloading:
            self.catalogue.reload_index()
            self.missed_problems.follow_index(self.catalogue.library.index.problems)

    def owners(self, user: int) -> tuple[int, ...]:
        """Return whose books a user may change. Someone who studies alone is the organiser too."""
        return (user,) if self._is_club else (user, SHARED)

    def books(self, user: int) -> Books:
        return Books(self._database, self.owners(user))

    def quota(self, user: int) -> Quota:
        return Quota(self._database, user)

    def start(self) -> None:
        self.book_fetcher.start()

    def reload(self) -> None:
        with self._reloading:
            self.history.reload()
            self.missed_problems.follow_index(self.catalogue.library.index.problems)
            self.catalogue.reload()


def _which(embedder: ModelFolder, reader: ModelFolder) -> str:
    if embedder.path == reader.path:
        return f"Model: {reader.description}."
    return f"Likeness: {embedder.description}. Reading: {reader.description}."


async def _study(site: CurrentSite) -> Study:
    return cast(Study, site.parts["go"])


App = Annotated[Study, Depends(_study)]


def place_of(shelf: Shelf, problem: str, user: int) -> int:
    if (place := shelf.place(problem, user)) is None:
        raise Refused(404, "There is no such problem. It may have been removed from its book.")
    return place
