"""Finds the problems that are like a problem, or like a fight in a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.go.formats.sgf import Entry
from boardlab.go.record import Record
from boardlab.go.rules import Point, Position, bit, bits, chain, grow
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import Index, index_path

REACH = 4
"""How many lines from a move its fight extends, before it is carried on to a near edge."""


def fight_around(position: Position, point: Point) -> Position:
    """The stones near a point. Chains that run out of that area are followed for one more step."""
    spans = []
    for at in point:
        first, last = at - REACH, at + REACH + 1
        spans.append(
            range(first * (first > 1), last if last < position.size - 1 else position.size)
        )
    area = bits((row, column) for row in spans[0] for column in spans[1]) | bit(point)
    black, white = (chain(s & area, s & grow(area)) for s in (position.black, position.white))
    return Position(position.size, black, white)


def before_move(game: Record, number: int, played: int = 0) -> Record:
    """The fight that move `number` of the main line was played in, with its player to play.

    `played` moves of the game come before the record starts.
    """
    line = game.main_line()
    if not played < number <= (last := played + len(line)):
        raise BoardlabError(f"there is no move {number}: the main line has {last} moves")
    so_far = Record(game.start, game.to_play, tuple(line[: number - played]))
    position, (_, colour, point, *_), _ = list(so_far.replay())[-1]
    if point is None:
        raise BoardlabError(f"move {number} is a pass, so no fight goes with it")
    fight = fight_around(position, point)
    if not fight.black | fight.white:
        raise BoardlabError(f"there are no stones near move {number}")
    return Record(fight, colour)


def problem_in(entries: Sequence[Entry], move: int | None = None) -> Record:
    """What a search compares: a file's first problem, or the fight at `move` of its first game."""
    part = entries[0]
    name, record = part.name, part.record
    if move is not None:
        for later in entries[1:]:  # A game whose board is edited goes on in the next records.
            if not 0 < later.played < move:
                break
            part = later
        try:
            return before_move(part.record, move, part.played)
        except BoardlabError as error:
            raise BoardlabError(f"{part.name}: {error}") from None
    if not record.start.black or not record.start.white:
        moves = len(record.main_line())
        raise BoardlabError(f"{name} is a game of {moves} moves, not a problem: give --move N")
    return record


def require_stones(name: str, record: Record) -> Record:
    if not record.start.black | record.start.white:
        raise BoardlabError(f"{name} sets up no stones, so it is a game and not a problem")
    return record


@dataclass(frozen=True)
class Match:
    id: str
    similarity: float
    """The cosine."""
    chance: float
    """That the two are of one kind, as calibrated within a book."""
    problem: dict[str, Any]


class Library:
    """A workspace's index, with the model that made it."""

    def __init__(self, workspace: Path | str = ".") -> None:
        self.index = Index.load(index_path(Path(workspace)))
        self.embedder = Embedder(Path(workspace), self.index.model)
        self.views: list[str] = sorted(self.embedder.calibration["views"])

    def mix(self, blocks: Arrays, view: str) -> Array:
        vectors, adapter = self.embedder.mix(blocks, view), self.index.adapter
        return unit(vectors @ adapter) if view == "blend" and adapter is not None else vectors

    def embed(self, records: Sequence[Record], view: str = "blend") -> Array:
        return self.mix(self.embedder.blocks(records), view)

    def similar(self, record: Record, top: int = 5, view: str = "blend") -> list[Match]:
        cosines = self.mix(self.index.blocks, view) @ self.embed([record], view)[0]
        nearest = np.argsort(-cosines, kind="stable")[: top or None]
        cosines = cosines[nearest].clip(-1, 1)
        chances = self.embedder.chance_alike(cosines, view)
        found = zip((self.index.problems[row] for row in nearest), cosines, chances, strict=True)
        return [
            Match(row["id"], float(cosine), float(chance), row) for row, cosine, chance in found
        ]
