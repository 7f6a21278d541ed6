"""One player's games, and their reviews.

A game is `waiting` until it is `reviewed`, or has `failed`. Those that wait are the queue of the
background work, so a restart loses none.
"""

import json
import time
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.review.identity import plain_name
from boardlab.scrabble.study.records import NewGame, Stored
from boardlab.scrabble.study.results import Review, ReviewedGame
from boardlab.scrabble.study.storage.players import Players, WordChoice

MOST_GAMES = 5000
MOST_NAMES = 12
"""This many of the names in a player's games are offered as their own."""

_LISTED = """
    SELECT games.*, losses.points / nullif(losses.turns, 0) AS lost_per_turn
    FROM scrabble_games AS games LEFT JOIN scrabble_losses AS losses
        ON losses.game = games.id AND losses.player = games.player
    WHERE owner = ?"""
_OUTDATED = """
    owner = ?1 AND state = 'reviewed'
    AND reviewed_with != coalesce(?2, nullif(lexicon, ''), ?3)"""
"""The values are the owner, the digest of their own list and their lexicon, as `WordChoice.key`."""


class StoredGame(BaseModel):
    id: int
    name: str
    day: str
    is_dated: bool
    """If the record gives no date, `day` is when the game was added."""
    first: str
    second: str
    first_score: int
    second_score: int
    is_finished: bool
    lexicon: str
    player: str | None
    """The owner's nickname in this game, if they played in it."""
    state: Literal["waiting", "reviewed", "failed"]
    error: str
    lost_per_turn: float | None


class GameLosses(NamedTuple):
    day: str
    is_dated: bool
    turns: int
    by_kind: dict[str, float]


class Task(NamedTuple):
    owner: int
    game: int


def next_of_each_owner(database: Database) -> list[Task]:
    """Return one waiting game of each player: the latest of those that were queued last."""
    owners = database.rows("SELECT DISTINCT owner FROM scrabble_games WHERE state = 'waiting'")
    query = """
        SELECT owner, id FROM scrabble_games WHERE state = 'waiting' AND owner = ?
        ORDER BY queued DESC, day DESC, id LIMIT 1"""
    return [Task(*row) for (owner,) in owners for row in database.rows(query, owner)]


def _own_name(players: Iterable[str], names: Iterable[str]) -> str | None:
    wanted = set(map(plain_name, names))
    return next((name for name in players if plain_name(name) in wanted), None)


class Games:
    def __init__(self, database: Database, owner: int) -> None:
        self._database = database
        self._owner = owner

    def add(self, games: Sequence[NewGame]) -> list[int]:
        """Add the games that are not there yet, all or none, and return their ids."""
        with self._database.transaction():
            names = Players(self._database).get(self._owner).names
            queued = time.time()
            added = []
            for game in games:
                if self.id_of(game) is None:
                    added.append(self._insert(game, _own_name(game.players, names), queued))
            if self.count() > MOST_GAMES:
                raise Refused(
                    413, f"A player may keep {MOST_GAMES:,} games, so none of these was added."
                )
        return added

    def put(self, game: NewGame, player: str | None) -> int:
        """Add one game. Another record of the same game gives way to this one."""
        with self._database.transaction():
            number = self.id_of(game)
            if number is not None and self.record(number) != game.gcg:
                self.remove(number)
                number = None
            if number is None:
                (number,) = self.add([game])
            if player is not None:
                self.set_player(number, player)
        return number

    def _insert(self, game: NewGame, player: str | None, queued: float) -> int:
        number = self._database.insert(
            """INSERT INTO scrabble_games (
                owner, digest, name, day, is_dated, first, second, first_score, second_score,
                is_finished, lexicon, player, queued, is_player_given
            ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, false)""",
            *(self._owner, game.digest, game.name),
            *(game.day or date.today().isoformat(), game.day is not None),
            *(*game.players, *game.scores, game.is_finished, game.lexicon, player, queued),
        )
        self._database.write("INSERT INTO scrabble_records VALUES (?, ?)", [(number, game.gcg)])
        return number

    def id_of(self, game: NewGame) -> int | None:
        query = "SELECT id FROM scrabble_games WHERE owner = ? AND digest = ?"
        return next((row[0] for row in self._database.rows(query, self._owner, game.digest)), None)

    def count(self, state: str | None = None) -> int:
        query = "SELECT count(*) FROM scrabble_games WHERE owner = ? AND state = ifnull(?, state)"
        return self._database.rows(query, self._owner, state)[0][0]

    def latest(self, most: int, skipped: int = 0, search: str = "") -> list[StoredGame]:
        """Return the latest games, of those whose file or players' names hold `search`."""
        query = f"""{_LISTED} AND instr(lower(name || ' ' || first || ' ' || second), lower(?))
            ORDER BY day DESC, id DESC LIMIT ? OFFSET ?"""
        rows = self._database.rows(query, self._owner, search, most, skipped)
        return [StoredGame(**row) for row in rows]

    def get(self, number: int) -> StoredGame:
        for row in self._database.rows(f"{_LISTED} AND id = ?", self._owner, number):
            return StoredGame(**row)
        raise Refused(404, "There is no such game. It may have been removed.")

    def record(self, number: int) -> str | None:
        query = """SELECT gcg FROM scrabble_records JOIN scrabble_games ON id = game
            WHERE owner = ? AND id = ?"""
        return next((row[0] for row in self._database.rows(query, self._owner, number)), None)

    def stored(self, number: int) -> Stored:
        return Stored(self.get(number).name, self.record(number) or "")

    def own_records(self, most: int = MOST_GAMES) -> list[tuple[str, str]]:
        """Return the GCG text of the latest games that the owner played in, with their nickname."""
        query = """SELECT gcg, player FROM scrabble_records JOIN scrabble_games ON id = game
            WHERE owner = ? AND player NOT NULL ORDER BY day DESC, id DESC LIMIT ?"""
        return [(gcg, player) for gcg, player in self._database.rows(query, self._owner, most)]

    def review(self, number: int) -> Review | None:
        query = """SELECT review FROM scrabble_reviews JOIN scrabble_games ON id = game
            WHERE owner = ? AND id = ?"""
        rows = self._database.rows(query, self._owner, number)
        return Review.model_validate_json(rows[0][0]) if rows else None

    def losses(self) -> list[GameLosses]:
        """Return what the owner lost in each of their games that has a judged turn, by day."""
        query = """SELECT day, is_dated, turns, by_kind FROM scrabble_games AS games
            JOIN scrabble_losses AS losses ON game = id AND losses.player = games.player
            WHERE owner = ? AND turns > 0 ORDER BY day, id"""
        return [
            GameLosses(day, bool(is_dated), turns, json.loads(by_kind))
            for day, is_dated, turns, by_kind in self._database.rows(query, self._owner)
        ]

    def remove(self, number: int) -> None:
        """Its review and its drills go with it. The answers that were given are kept."""
        query = "DELETE FROM scrabble_games WHERE owner = ? AND id = ?"
        self._database.write(query, [(self._owner, number)])

    def unclaimed_names(self) -> list[tuple[str, int]]:
        """Count the commonest names in the games that have none of the owner's."""
        query = """
            WITH games AS (
                SELECT first, second FROM scrabble_games
                WHERE owner = ? AND player IS NULL AND NOT is_player_given
            )
            SELECT first, count(*) FROM (SELECT first FROM games UNION ALL SELECT second FROM games)
            WHERE first != '' GROUP BY lower(replace(first, '_', ' '))
            ORDER BY 2 DESC, 1 LIMIT ?"""
        return [
            (name, count) for name, count in self._database.rows(query, self._owner, MOST_NAMES)
        ]

    def follow_names(self, names: Sequence[str]) -> None:
        """Find the owner by these names in each game, unless their side of it was given."""
        with self._database.transaction():
            query = """SELECT id, first, second FROM scrabble_games
                WHERE owner = ? AND NOT is_player_given"""
            games = self._database.rows(query, self._owner)
            rows = [(_own_name(players, names), number) for number, *players in games]
            self._database.write("UPDATE scrabble_games SET player = ? WHERE id = ?", rows)

    def set_player(self, number: int, player: str | None) -> None:
        game = self.get(number)
        if player not in (None, game.first, game.second):
            raise Refused(422, f"{player} did not play in this game.")
        query = "UPDATE scrabble_games SET player = ?, is_player_given = true WHERE id = ?"
        self._database.write(query, [(player, number)])

    def queue(self, number: int) -> None:
        """Have a game that is not reviewed yet, or whose review failed, taken next."""
        query = """UPDATE scrabble_games SET state = 'waiting', error = '', queued = ?
            WHERE owner = ? AND id = ? AND state != 'reviewed'"""
        self._database.write(query, [(time.time(), self._owner, number)])

    def count_outdated(self, words: WordChoice) -> int:
        """Count the games that were reviewed with other words than they would be now."""
        query = f"SELECT count(*) FROM scrabble_games WHERE {_OUTDATED}"
        return self._database.rows(query, *self._outdated(words))[0][0]

    def queue_outdated(self, words: WordChoice) -> None:
        query = f"UPDATE scrabble_games SET state = 'waiting' WHERE {_OUTDATED}"
        self._database.write(query, [self._outdated(words)])

    def _outdated(self, words: WordChoice) -> tuple[int, str | None, str]:
        return self._owner, words.own.digest if words.own else None, words.lexicon

    def keep_review(self, number: int, record: str, words: str, found: ReviewedGame) -> None:
        """Keep a review, unless its record is no longer there, as after a backup is restored."""
        write = self._database.write
        with self._database.transaction():
            if self.record(number) != record:
                return
            for table in ("scrabble_reviews", "scrabble_losses", "scrabble_drills"):
                write(f"DELETE FROM {table} WHERE game = ?", [[number]])
            review = found.review.model_dump_json()
            write("INSERT INTO scrabble_reviews VALUES (?, ?)", [(number, review)])
            losses = [
                (number, own.player, own.turns, sum(own.by_kind.values()), json.dumps(own.by_kind))
                for own in found.losses
            ]
            write("INSERT INTO scrabble_losses VALUES (?, ?, ?, ?, ?)", losses)
            drills = [
                (number, new.player, new.kind, new.key, new.cost, new.details.model_dump_json())
                for new in found.drills
            ]
            write("INSERT INTO scrabble_drills VALUES (NULL, ?, ?, ?, ?, ?, ?)", drills)
            query = "UPDATE scrabble_games SET state = 'reviewed', reviewed_with = ? WHERE id = ?"
            write(query, [(words, number)])

    def fail(self, number: int, error: str) -> None:
        query = "UPDATE scrabble_games SET state = 'failed', error = ? WHERE owner = ? AND id = ?"
        self._database.write(query, [(error, self._owner, number)])
