"""One member's games against the opponent. Each change is on disk before it is acknowledged."""

from typing import NamedTuple

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.study.sitting import Sitting

MOST_UNFINISHED = 20
KEPT_FINISHED = 10
"""Older games are only in My games."""
MOVED_ON = "The game has moved on, perhaps in another tab. Here it is as it stands."


class Stored(NamedTuple):
    id: int
    version: int
    """It rises with each change, so a move that was meant for another position is refused."""
    sitting: Sitting


class Sittings:
    def __init__(self, database: Database, owner: int) -> None:
        self._database = database
        self._owner = owner

    def add(self, sitting: Sitting) -> Stored:
        database = self._database
        with database.transaction():
            query = "SELECT count(*) FROM scrabble_sittings WHERE owner = ? AND NOT is_over"
            if database.rows(query, self._owner)[0][0] >= MOST_UNFINISHED:
                raise Refused(409, f"You have {MOST_UNFINISHED} games going. Finish or resign one.")
            query = """DELETE FROM scrabble_sittings WHERE id IN (
                SELECT id FROM scrabble_sittings WHERE owner = ? AND is_over
                ORDER BY id DESC LIMIT -1 OFFSET ?)"""
            database.write(query, [(self._owner, KEPT_FINISHED)])
            query = "INSERT INTO scrabble_sittings VALUES (NULL, ?, 0, false, ?)"
            return Stored(
                database.insert(query, self._owner, sitting.model_dump_json()), 0, sitting
            )

    def get(self, number: int) -> Stored:
        for stored in self._select("id = ?", number):
            return stored
        raise Refused(404, "There is no such game. If it was finished, it is in My games.")

    def unfinished(self) -> list[Stored]:
        return self._select("NOT is_over ORDER BY id DESC")

    def latest(self) -> Stored | None:
        return next(iter(self._select("true ORDER BY id DESC LIMIT 1")), None)

    def replace(self, stored: Stored, sitting: Sitting) -> Stored:
        """The change is refused if the game has had another since `stored` was read."""
        query = """UPDATE scrabble_sittings SET version = version + 1, is_over = ?, sitting = ?
            WHERE owner = ? AND id = ? AND version = ?"""
        changes = (sitting.game.is_over, sitting.model_dump_json())
        if not self._database.write(query, [(*changes, self._owner, stored.id, stored.version)]):
            raise Refused(409, MOVED_ON)
        return Stored(stored.id, stored.version + 1, sitting)

    def _select(self, condition: str, *values: int) -> list[Stored]:
        query = (
            f"SELECT id, version, sitting FROM scrabble_sittings WHERE owner = ? AND {condition}"
        )
        rows = self._database.rows(query, self._owner, *values)
        return [Stored(row[0], row[1], Sitting.model_validate_json(row[2])) for row in rows]
