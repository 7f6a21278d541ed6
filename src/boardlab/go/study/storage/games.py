"""A user's own games: `offered` until they say who they were, then `waiting`, then `read`.

What the reader finds in a game is a problem among the user's books and a miss in their history.
Both go when the user changes sides, takes a claim back or removes the game, so those calls belong
within `History.changing`.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.accounts import folded
from boardlab.core.web.storage.database import Database
from boardlab.go.study.coaching.student import FROM_GAME
from boardlab.go.study.storage.books import Books
from boardlab.go.study.uploads.contents import NewGame

BOOK = "My games"
_PLAYER = {"B": "black", "W": "white"}


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def offer(self, owner: int, games: Iterable[NewGame]) -> None:
        """A game that is here already is offered again, in case the wrong name was given."""
        self._database.write(
            "INSERT INTO games (owner, digest, name, black, white, result, record) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET state = 'offered', error = '', "
            "(name, black, white) = (excluded.name, excluded.black, excluded.white)",
            [(owner, *game) for game in games],
        )

    def of(self, owner: int) -> list[sqlite3.Row]:
        query = "SELECT id, digest, name, black, white, result, state, colour, error FROM games"
        return self._database.rows(f"{query} WHERE owner = ? ORDER BY id DESC", owner)

    def get(self, owner: int, game: int) -> dict[str, Any]:
        found = self._database.rows("SELECT * FROM games WHERE owner = ? AND id = ?", owner, game)
        if not found:
            raise Refused(404, "There is no such game.")
        return dict(found[0]) | {"record": json.loads(found[0]["record"])}

    def found(self, owner: int) -> dict[str, set[str]]:
        """Return the problems found in each game, by its digest, even those removed since."""
        query = "SELECT key, problem FROM attempts WHERE user = ? AND key GLOB ?"
        problems = defaultdict(set)
        for key, problem in self._database.rows(query, owner, f"{FROM_GAME}*"):
            digest, _, _ = key.removeprefix(FROM_GAME).partition("-")
            problems[digest].add(problem)
        return problems

    def claim_name(self, owner: int, player: str) -> int:
        """Queue every offered game in which `player` took part, and return how many there were."""
        count = 0
        with self._database.transaction():
            for game in self._offered(owner):
                sides = [side for side in _PLAYER if _is_played_by(game, side, player)]
                if sides:
                    self.claim(owner, game["id"], sides[0])
                    count += 1
        return count

    def claim(self, owner: int, game: int, colour: str) -> None:
        """Queue a game, whatever its state, to be read from this side."""
        with self._database.transaction():
            stored = self.get(owner, game)
            if stored["colour"] not in (None, colour):
                self._forget_findings(owner, game, stored["digest"])
            query = "UPDATE games SET state = 'waiting', colour = ?, error = '' WHERE id = ?"
            self._database.write(query, [(colour, game)])

    def disown_name(self, owner: int, player: str) -> int:
        """Offer again every game that is claimed as `player`; the result is how many."""
        query = "UPDATE games SET state = 'offered', colour = NULL, error = '' WHERE id = ?"
        with self._database.transaction():
            claimed = (game for game in self.of(owner) if game["colour"])
            games = [game for game in claimed if _is_played_by(game, game["colour"], player)]
            for game in games:
                self._forget_findings(owner, game["id"], game["digest"])
            return self._database.write(query, [[game["id"]] for game in games])

    def next_of_each_owner(self) -> list[tuple[int, int]]:
        query = "SELECT owner, min(id) FROM games WHERE state = 'waiting' GROUP BY owner"
        return [(owner, game) for owner, game in self._database.rows(query)]

    def finish(self, game: int, error: str = "", colour: str | None = None) -> bool:
        """Mark a game as read.

        Return false if it has changed, and no longer waits to be read as `colour`.
        """
        query = (
            "UPDATE games SET state = 'read', error = ? "
            "WHERE id = ? AND state = 'waiting' AND colour = ifnull(?, colour)"
        )
        return bool(self._database.write(query, [(error, game, colour)]))

    def keep_misses(self, owner: int, digest: str, problems: Collection[str]) -> None:
        """Drop a game's other misses, which an earlier reader found and this one does not."""
        query = "DELETE FROM attempts WHERE user = ? AND key GLOB ? AND problem = ?"
        withdrawn = self.found(owner)[digest].difference(problems)
        self._database.write(query, [(owner, f"{FROM_GAME}{digest}-*", each) for each in withdrawn])

    def remove(self, owner: int, game: int) -> None:
        query = "DELETE FROM games WHERE owner = ? AND id = ? RETURNING digest, colour"
        with self._database.transaction():
            for digest, colour in self._database.rows(query, owner, game):
                if colour:
                    self._forget_findings(owner, game, digest)

    def remove_offered(self, owner: int) -> None:
        with self._database.transaction():
            for game in self._offered(owner):
                self.remove(owner, game["id"])

    def _offered(self, owner: int) -> list[sqlite3.Row]:
        return [game for game in self.of(owner) if game["state"] == "offered"]

    def _forget_findings(self, owner: int, game: int, digest: str) -> None:
        Books(self._database, [owner]).remove_found_in(game)
        query = "DELETE FROM attempts WHERE user = ? AND key GLOB ?"
        self._database.write(query, [(owner, f"{FROM_GAME}{digest}-*")])


def _is_played_by(game: sqlite3.Row, colour: str, player: str) -> bool:
    return folded(game[_PLAYER[colour]]) == folded(player)
