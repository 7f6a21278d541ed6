"""One player's drills, their answers, and when each drill is due again.

A drill belongs to a game, and is asked if it is of the owner's side. Its schedule belongs to its
key, so it outlasts a new review of that game, and a word that is missed twice is one drill.
"""

import json
from datetime import UTC, datetime
from typing import Any, get_args

import fsrs
from pydantic import BaseModel

from boardlab.core.web import repetition
from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.study.results import AnagramDrill, DrillKind, PositionDrill

_OWN = """
    scrabble_games AS games
    JOIN scrabble_drills AS drills ON drills.game = games.id AND drills.player = games.player
    LEFT JOIN scrabble_cards AS cards ON cards.user = owner AND cards.key = drills.key
    WHERE owner = ?1"""
_DISTINCT = f"""
    SELECT drills.id, kind, due, total(cost) AS cost, max(cost) FROM {_OWN} GROUP BY drills.key"""
"""Beside `max`, SQLite takes the id of the row that has the maximum."""


class Drill(BaseModel):
    id: int
    game: int
    key: str
    due: float | None
    """It is None until the drill has been answered."""
    details: PositionDrill | AnagramDrill


class Counts(BaseModel):
    new: int = 0
    due: int = 0
    later: int = 0
    next_due: float | None = None
    """This is when the first of the later ones is due."""


class Drills:
    def __init__(self, database: Database, user: int) -> None:
        self._database = database
        self._user = user

    def counts(self, now: float) -> dict[DrillKind, Counts]:
        query = f"""
            SELECT kind, count(*) FILTER (WHERE due IS NULL) AS new,
                count(*) FILTER (WHERE due <= ?2) AS due, count(*) FILTER (WHERE due > ?2) AS later,
                min(due) FILTER (WHERE due > ?2) AS next_due
            FROM ({_DISTINCT}) GROUP BY kind"""
        found = {row["kind"]: Counts(**row) for row in self._database.rows(query, self._user, now)}
        return {kind: found.get(kind, Counts()) for kind in get_args(DrillKind)}

    def next(self, kind: DrillKind, now: float, skipped: int) -> Drill | None:
        """Those that are due come first, the longest waiting first, and then the costliest new."""
        query = f"""SELECT id FROM ({_DISTINCT}) WHERE kind = ?2 AND ifnull(due, 0) <= ?3
            ORDER BY due NULLS LAST, cost DESC, id LIMIT 1 OFFSET ?4"""
        rows = self._database.rows(query, self._user, kind, now, skipped)
        return self.get(rows[0]["id"]) if rows else None

    def get(self, number: int) -> Drill:
        query = f"SELECT drills.*, due FROM {_OWN} AND drills.id = ?2"
        for row in self._database.rows(query, self._user, number):
            return Drill(**dict(row) | {"details": json.loads(row["details"])})
        raise Refused(
            404, "There is no such drill. Its game may have been removed or reviewed again."
        )

    def every(self) -> list[Drill]:
        query = f"SELECT id FROM ({_DISTINCT}) ORDER BY kind, cost DESC"
        return [self.get(number) for (number,) in self._database.rows(query, self._user)]

    def answer(self, key: str, token: str, answer: str, is_right: bool, now: float) -> float:
        """Keep an answer, and return when its drill is due again.

        An answer that is sent twice has one `token`. One to a drill that is not due is practice.
        Neither changes the schedule.
        """
        when = datetime.fromtimestamp(now, UTC)
        with self._database.transaction():
            query = "SELECT card FROM scrabble_cards WHERE user = ? AND key = ?"
            rows = self._database.rows(query, self._user, key)
            card = (
                fsrs.Card.from_dict(json.loads(rows[0][0])) if rows else repetition.new_card(when)
            )
            query = "INSERT OR IGNORE INTO scrabble_answers VALUES (?, ?, ?, ?, ?, ?)"
            row = (self._user, token, key, answer, is_right, now)
            if card.due <= when and self._database.write(query, [row]):
                card = repetition.reviewed(card, is_right, when)
                kept = (self._user, key, card.due.timestamp(), json.dumps(card.to_dict()))
                self._database.write("REPLACE INTO scrabble_cards VALUES (?, ?, ?, ?)", [kept])
        return card.due.timestamp()

    def answers(self) -> list[dict[str, Any]]:
        query = "SELECT key, answer, is_right, at FROM scrabble_answers WHERE user = ? ORDER BY at"
        rows = self._database.rows(query, self._user)
        return [dict(row) | {"is_right": bool(row["is_right"])} for row in rows]

    def tally(self) -> tuple[int, int]:
        """Count the answers, and those that were right."""
        query = "SELECT count(*), total(is_right) FROM scrabble_answers WHERE user = ?"
        answered, right = self._database.rows(query, self._user)[0]
        return answered, int(right)
