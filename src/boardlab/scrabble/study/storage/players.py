"""What a player says once: the names that are theirs, and the words that they play with."""

import json
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from boardlab.core.web.storage.database import Database


class OwnList(BaseModel, frozen=True):
    name: str
    digest: str
    size: int


class Player(BaseModel):
    names: list[str] = []
    lexicon: str = ""
    """It serves for the games that name none."""
    word_list: OwnList | None = None
    """It serves for every game."""


class WordChoice(NamedTuple):
    """A player's words, in a form that is cheap to send to another process."""

    database: Path
    lexicon: str
    own: OwnList | None

    def key(self, named: str) -> str:
        """Return what changes with the words that a game of the `named` lexicon is judged by."""
        return self.own.digest if self.own else named or self.lexicon


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, user: int) -> Player:
        player = Player()
        for row in self._database.rows("SELECT * FROM scrabble_players WHERE user = ?", user):
            player.names = json.loads(row["names"])
            player.lexicon = row["lexicon"]
        query = "SELECT name, digest, size FROM scrabble_word_lists WHERE user = ?"
        for row in self._database.rows(query, user):
            player.word_list = OwnList(**row)
        return player

    def words(self, user: int) -> WordChoice:
        player = self.get(user)
        return WordChoice(self._database.path, player.lexicon, player.word_list)

    def put(self, user: int, names: list[str], lexicon: str) -> None:
        row = (user, json.dumps(names), lexicon)
        self._database.write("REPLACE INTO scrabble_players VALUES (?, ?, ?)", [row])

    def put_word_list(self, user: int, own: OwnList, gzipped: bytes) -> None:
        row = (user, own.name, own.digest, own.size, gzipped)
        self._database.write("REPLACE INTO scrabble_word_lists VALUES (?, ?, ?, ?, ?)", [row])

    def remove_word_list(self, user: int) -> None:
        self._database.write("DELETE FROM scrabble_word_lists WHERE user = ?", [[user]])

    def gzipped_words(self, own: OwnList) -> bytes | None:
        """Return a list's words, a line each, unless it has been removed meanwhile."""
        query = "SELECT words FROM scrabble_word_lists WHERE digest = ? LIMIT 1"
        return next((row["words"] for row in self._database.rows(query, own.digest)), None)
