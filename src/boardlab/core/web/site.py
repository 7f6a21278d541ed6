"""The state of a running app: its database, its accounts, and each game's part."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol

from fastapi import APIRouter

from boardlab.core.base.games import GAMES
from boardlab.core.web import processes
from boardlab.core.web.rounds import Rounds
from boardlab.core.web.storage import settings
from boardlab.core.web.storage.accounts import Accounts
from boardlab.core.web.storage.database import Database


class Part(Protocol):
    """One game's part of the app. Its description's `app` names the class."""

    title: str
    summary: str
    """A sentence for the home page, on what a player can do here."""
    routers: Sequence[APIRouter]
    """They are served under `/api`."""
    uploads: Sequence[str]
    """The paths of the routes that take a large body."""
    static: Path
    """The folder of its scripts and styles. Its `index.html` answers for each of `pages`."""
    static_url: str
    pages: Sequence[str]
    """The first of them is where the game opens."""
    models: str
    """A sentence that says which models answer."""
    queues: Sequence[Rounds[Any]]

    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None
    ) -> None: ...

    def start(self) -> None:
        """Begin any background work that is not in `queues`."""

    def reload(self) -> None:
        """Drop all that was worked out from the database, as a backup has been restored."""


class Site:
    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None = None
    ) -> None:
        self.database = database
        self.accounts = Accounts(database) if club else None
        self._restoration = settings.get(database, settings.RESTORATION)
        self._reloading = threading.Lock()
        self.parts: Mapping[str, Part] = {
            name: resolve_name(game.app)(workspace, database, club, model)
            for name, game in GAMES.items()
            if game.app
        }
        self._queues = [queue for part in self.parts.values() for queue in part.queues]

    def name_of(self, user: int) -> str:
        return self.database.rows("SELECT name FROM users WHERE id = ?", user)[0][0]

    def is_outdated(self) -> bool:
        """Say whether a backup has been restored since the app last read the database."""
        return settings.get(self.database, settings.RESTORATION) != self._restoration

    def reload(self) -> None:
        with self._reloading:
            restoration = settings.get(self.database, settings.RESTORATION)
            if restoration == self._restoration:
                return
            for part in self.parts.values():
                part.reload()
            self._restoration = restoration
        for queue in self._queues:
            queue.wake()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Run the background work, which goes on from where the last run left it."""
        for queue in self._queues:
            queue.start()
        for part in self.parts.values():
            part.start()
        yield
        for queue in self._queues:
            queue.stop()
        processes.stop_all()
        while not all(queue.has_ended(1) for queue in self._queues):
            processes.stop_all()  # A step that had just begun has started another worker.
