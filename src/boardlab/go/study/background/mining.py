"""Goes through the games that wait, one at a time, for the moments that their owner missed."""

from pathlib import Path
from typing import Any

from boardlab.core.web import processes
from boardlab.core.web.rounds import Rounds
from boardlab.core.web.storage import settings
from boardlab.core.web.storage.database import Database
from boardlab.go.formats import columns, record_files
from boardlab.go.reader.mining import moments
from boardlab.go.record import sgf_point
from boardlab.go.study.background import models
from boardlab.go.study.storage import vectors
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.games import BOOK, Games
from boardlab.go.study.storage.history import History
from boardlab.go.study.uploads.contents import NewProblem, new_problem
from boardlab.go.study.uploads.summary import Summary

Task = tuple[int, int]
"""An owner, and one of their games."""


class Miner:
    def __init__(
        self, workspace: Path, model: str | None, database: Database, history: History
    ) -> None:
        self._models = (workspace, model)
        self._database = database
        self._history = history
        self._games = Games(database)
        self._worker = processes.Workers(niceness=10)
        self.rounds = Rounds(self._games.next_of_each_owner, self._step, self._fail)

    def _step(self, task: Task) -> None:
        owner = task[0]
        game = self._games.get(*task)
        restoration = settings.get(self._database, settings.RESTORATION)
        found = self._worker.submit(_missed, *self._models, game).result()
        if settings.get(self._database, settings.RESTORATION) != restoration:
            return  # The game's number may now be another's.
        books = Books(self._database, [owner])
        with self._history.changing(owner):
            if self._games.finish(game["id"], colour=game["colour"]):
                books.remove_found_in(game["id"])
                books.add(found.values(), Summary())
                problems = {new.problem for new in found.values()}
                self._games.keep_misses(owner, game["digest"], problems)
                for move, new in found.items():
                    self._history.miss_in_game(owner, game["digest"], move, new.problem)

    def _fail(self, task: Task, error: str) -> None:
        self._games.finish(task[1], error)


def _missed(workspace: Path, model: str | None, game: dict[str, Any]) -> dict[int, NewProblem]:
    """Return the problems that the owner missed in a game, by the number of the move.

    The sides go by their colours, as a game may name nobody.
    """
    entry = record_files.Entry(game["name"], columns.game(game["record"]), {"PB": "B", "PW": "W"})
    missed = moments.mine(models.reader(workspace, model), entry, game["colour"], is_review=True)
    problems = [
        new_problem(
            moment.record,
            BOOK,
            name=f"{game['name']}, move {moment.move}",
            chapter=moment.kind,
            rank=moment.rank,
            rank_is_estimate=True,
            origin={"game": game["id"], "move": moment.move, "played": sgf_point(moment.played)},
        )
        for moment in missed
    ]
    embedded = vectors.embedded(models.embedder(workspace, model), problems)
    return {moment.move: problem for moment, problem in zip(missed, embedded, strict=True)}
