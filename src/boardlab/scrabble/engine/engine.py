"""The move generator, for Python callers."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import BLANK, divide, other_rack
from boardlab.scrabble.engine.search import OPENING_PENALTY, all_moves, workspace


class Move(NamedTuple):
    location: str
    move: str
    """The tiles, with dots for the letters played through. An exchange is `-` and its tiles."""
    points: int
    equity: float
    """The points and the worth of the tiles kept, with no simulation."""
    tiles: int
    common: bool


PASS = Move("", "-", 0, 0.0, 0, True)


def counts(rack: str) -> Array:
    if len(rack) > rules.RACK_SIZE:
        raise ValueError(f"{rack} has more than {rules.RACK_SIZE} tiles")
    return np.bincount([rules.TILES.index(tile) for tile in rack], minlength=27).astype(np.int64)


def part(rack: str, tiles: str) -> int:
    """Return the number that a compiled move has for these tiles of the rack."""
    return int(counts(tiles) @ np.cumprod([1, *counts(rack)[:-1] + 1]))


class Engine:
    """It lists and values plays for one thread, since it reuses its scratch memory."""

    def __init__(self, lexicon: Lexicon, leaves: Array) -> None:
        self.lexicon = lexicon
        self.leaves = leaves
        self._work = workspace()

    def plays(self, board: bytes, rack: str, top: int | None = None) -> list[Move]:
        """Return every legal play, or the `top` few, by equity."""
        moves = self.raw_plays(board, rack)
        return [self.describe(board, move) for move in moves[:top]]

    def raw_plays(self, board: bytes, rack: str) -> Array:
        """Return every legal play as a `search.MOVE` record, by equity."""
        found = all_moves(self.lexicon, self.leaves, as_array(board), counts(rack), self._work)
        moves = self._work.moves[:found]
        return moves.take(np.argsort(-moves["equity"], kind="stable"))

    def best(self, board: bytes, rack: str) -> Move | None:
        found = best_move(self.lexicon, self.leaves, as_array(board), counts(rack), self._work)
        return self.describe(board, self._work.moves[0]) if found else None

    def exchanges(self, board: bytes, rack: str) -> list[Move]:
        """Return every exchange by equity, if the bag has the seven tiles needed."""
        if rules.bag_size(board) < rules.RACK_SIZE:
            return []
        moves = [
            Move("", f"-{tiles}", 0, worth, len(tiles), True)
            for tiles, worth in self.worths(board, rack).items()
            if tiles
        ]
        return sorted(moves, key=lambda move: -move.equity)

    def worths(self, board: bytes, rack: str) -> dict[str, float]:
        """Return the value of the leave after using each part of the rack, by its tiles."""
        held = counts(rack)
        work = self._work
        total = divide(
            self.leaves, held, other_rack(as_array(board), held), work.strides, work.parts
        )
        parts = [""]
        for tile, count in zip(rules.TILES, held.tolist(), strict=True):
            parts += [part + tile * times for times in range(1, count + 1) for part in parts]
        return dict(zip(parts, work.parts["worth"][:total].tolist(), strict=True))

    @staticmethod
    def describe(board: bytes, move: np.void) -> Move:
        equity, _, points, _, _, count, _, common = move.item()
        return Move(*spelled(board, move), points, equity, count, bool(common))


def spelled(board: bytes, move: np.void) -> tuple[str, str]:
    """Return a compiled move's location, and its tiles with dots for the letters played through."""
    tiles = int(move["tiles"])
    line = int(move["line"])
    first = int(move["first"])
    down = line >= rules.SIZE
    squares = range(line - 15, 225, 15) if down else range(line * 15, line * 15 + 15)
    text = ""
    for square in squares[first - 1 :]:
        if board[square]:
            text += "."
        elif tiles:
            text += chr(64 + (tiles & (BLANK | 31)))
            tiles >>= 8
        else:
            break
    return rules.location(squares[first - 1], down), text


def as_array(board: bytes) -> Array:
    return np.frombuffer(board, np.uint8).copy()


def opening_penalty(before: bytes, after: bytes) -> float:
    """Return what an opening play loses for putting vowels beside double-letter squares."""
    if before != rules.EMPTY:
        return 0.0
    exposed = (rules.CENTRE + steps * way for steps in (-5, -1, 1, 5) for way in (1, rules.SIZE))
    return OPENING_PENALTY * sum(chr(after[square]) in "AEIOUaeiou" for square in exposed)
