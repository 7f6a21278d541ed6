"""The state of Scrabble's part of the app, which each of its routes is given as `study: App`."""

from pathlib import Path
from typing import Annotated, cast

from fastapi import Depends

from boardlab.core.io.model_search import PACKAGED
from boardlab.core.web import processes
from boardlab.core.web.context import CurrentSite
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.study import records
from boardlab.scrabble.study.background import tasks
from boardlab.scrabble.study.background.play_tasks import Thinkers
from boardlab.scrabble.study.background.review_queue import ReviewQueue
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.storage.games import Games
from boardlab.scrabble.study.storage.players import Players

PREFIX = "/scrabble"
"""Every router has this prefix, below `/api`."""


class Study:
    def __init__(
        self, workspace: Path, database: Database, club: bool, model: str | None = None
    ) -> None:
        """A model's name is that of one of Go's, unless it asks for the packaged ones."""
        self.database = database
        self.source = Source(workspace, model if model == PACKAGED else None)
        self.models = f"Scrabble's model: {self.source.folder().description}."
        self.players = Players(database)
        self.reviews = ReviewQueue(self.source, database)
        self.analysts = processes.Workers(2, niceness=5)
        """They answer a player who is waiting. With two, one long search holds up nobody."""
        self.judge = processes.Workers()
        """It only looks words up, so that never waits behind a search."""
        self.helpers = processes.Workers(2, niceness=5)
        """They do the slow work that needs no engine, such as reading an upload."""
        self._is_warm = False
        self.thinkers = Thinkers()
        self.queues = [self.reviews.rounds]

    def games(self, user: int) -> Games:
        return Games(self.database, user)

    def add_game(self, user: int, name: str, text: str, player: str | None = None) -> int:
        """Put a game into My games, have it reviewed next, and return its id.

        `text` is its GCG record, and `player` is the user's nickname in it. Without one, they are
        found by their names. An earlier record of the same game is replaced.
        """
        number = self.games(user).put(records.checked(gcg.of_text(name, text)), player)
        self.reviews.rounds.wake()
        return number

    def warm_up(self, user: int) -> None:
        """Have the workers load the engine, while the first player finds their way to a board."""
        if not self._is_warm:
            self._is_warm = True
            words = self.players.words(user)
            self.judge.submit(tasks.check_words, self.source, words, None, "", [])
            self.analysts.submit(tasks.warm_up, self.source, words)

    def start(self) -> None:
        """Nothing begins until a player opens Scrabble."""

    def reload(self) -> None:
        """Nothing from the database is kept in memory."""


async def _study(site: CurrentSite) -> Study:
    return cast(Study, site.parts["scrabble"])


App = Annotated[Study, Depends(_study)]
