"""A user's own games: `offered` until they say who they were, then `waiting`, then `read`."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from boardlab.go.study.errors import Refused
from boardlab.go.study.storage.accounts import folded
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.database import Database
from boardlab.go.study.uploads.contents import NewGame

BOOK = "My games"


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def offer(self, owner: int, games: Iterable[NewGame]) -> None:
        """A game that was read before is offered again, in case the wrong name was given."""
        self._database.write(
            "INSERT INTO games (owner, digest, name, black, white, result, record) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET state = 'offered', error = '', "
            "(name, black, white) = (excluded.name, excluded.black, excluded.white) "
            "WHERE state != 'waiting'",
            [(owner, *game) for game in games],
        )

    def of(self, owner: int) -> list[sqlite3.Row]:
        query = "SELECT id, name, black, white, result, state, colour, error FROM games"
        return self._database.rows(f"{query} WHERE owner = ? ORDER BY id DESC", owner)

    def get(self, owner: int, game: int) -> dict[str, Any]:
        found = self._database.rows("SELECT * FROM games WHERE owner = ? AND id = ?", owner, game)
        if not found:
            raise Refused(404, "There is no such game.")
        return dict(found[0]) | {"record": json.loads(found[0]["record"])}

    def claim_name(self, owner: int, player: str) -> int:
        """Queue every offered game in which `player` took part; the result is how many."""
        sides = [
            (colour, game["id"])
            for game in self.of(owner)
            for colour, name in (("B", game["black"]), ("W", game["white"]))
            if folded(name) == folded(player)
        ]
        return self.claim(owner, sides)

    def claim(self, owner: int, sides: Iterable[tuple[str, int]]) -> int:
        """Queue offered games, each given as the user's colour and its id."""
        return self._database.write(
            "UPDATE games SET state = 'waiting', colour = ? "
            "WHERE id = ? AND owner = ? AND state = 'offered'",
            [(*side, owner) for side in sides],
        )

    def next_of_each_owner(self) -> list[tuple[int, int]]:
        query = "SELECT owner, min(id) FROM games WHERE state = 'waiting' GROUP BY owner"
        return [(owner, game) for owner, game in self._database.rows(query)]

    def finish(self, game: int, error: str = "") -> bool:
        """False if the game was removed meanwhile."""
        query = "UPDATE games SET state = 'read', error = ? WHERE id = ?"
        return bool(self._database.write(query, [(error, game)]))

    def remove(self, owner: int, game: int) -> None:
        with self._database.transaction():
            self._database.write("DELETE FROM games WHERE owner = ? AND id = ?", [(owner, game)])
            Books(self._database, [owner]).remove_found_in(game)

    def remove_offered(self, owner: int) -> None:
        """One that was read before goes back to being read, since problems link to it."""
        with self._database.transaction():
            offered = "WHERE owner = ? AND state = 'offered'"
            self._database.write(f"DELETE FROM games {offered} AND colour ISNULL", [[owner]])
            self._database.write(f"UPDATE games SET state = 'read' {offered}", [[owner]])
