"""The move generator, for Python callers."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import BLANK, divide
from boardlab.scrabble.engine.search import OPENING_PENALTY, all_moves, workspace


class Move(NamedTuple):
    location: str
    move: str
    """With dots for the letters played through; an exchange is `-` and its tiles."""
    points: int
    equity: float
    """Static: the points and the worth of the tiles kept, with no simulation."""
    tiles: int
    common: bool


def counts(rack: str) -> Array:
    if len(rack) > rules.RACK_SIZE:
        raise ValueError(f"{rack} has more than {rules.RACK_SIZE} tiles")
    return np.bincount([rules.TILES.index(tile) for tile in rack], minlength=27).astype(np.int64)


class Engine:
    """For one thread: it reuses its scratch memory."""

    def __init__(self, lexicon: Lexicon, leaves: Array) -> None:
        self.lexicon, self.leaves = lexicon, leaves
        self._work = workspace()

    def plays(self, board: bytes, rack: str, top: int | None = None) -> list[Move]:
        """Every legal play, or the `top` few, by equity."""
        moves = self.raw_plays(board, rack)
        return [self.describe(board, move) for move in moves[:top]]

    def raw_plays(self, board: bytes, rack: str) -> Array:
        """Every legal play as a `search.MOVE` record, by equity."""
        found = all_moves(self.lexicon, self.leaves, _array(board), counts(rack), self._work)
        moves = self._work.moves[:found]
        return moves[np.argsort(-moves["equity"], kind="stable")]

    def best(self, board: bytes, rack: str) -> Move | None:
        found = best_move(self.lexicon, self.leaves, _array(board), counts(rack), self._work)
        return self.describe(board, self._work.moves[0]) if found else None

    def exchanges(self, board: bytes, rack: str) -> list[Move]:
        """Every exchange by equity, if the bag has the seven tiles that the rules ask for."""
        if rules.bag_size(board) < rules.RACK_SIZE:
            return []
        moves = [
            Move("", f"-{tiles}", 0, worth, len(tiles), True)
            for tiles, worth in self.worths(board, rack).items()
            if tiles
        ]
        return sorted(moves, key=lambda move: -move.equity)

    def worths(self, board: bytes, rack: str) -> dict[str, float]:
        """What equity adds to the points for using each part of the rack, its tiles sorted."""
        held, work = counts(rack), self._work
        total = divide(self.leaves, _array(board), held, work.strides, work.parts)
        return {
            "".join(
                rules.TILES[tile] * (index // work.strides[tile] % (held[tile] + 1))
                for tile in np.flatnonzero(held)
            ): float(work.parts[index]["worth"])
            for index in range(total)
        }

    @staticmethod
    def describe(board: bytes, move: np.void) -> Move:
        equity, tiles, points, line, first, count, _, common = move.item()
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
        where = rules.location(squares[first - 1], down)
        return Move(where, text, points, equity, count, bool(common))


def _array(board: bytes) -> Array:
    return np.frombuffer(board, np.uint8).copy()


def opening_penalty(before: bytes, after: bytes) -> float:
    """What equity takes off a play for its vowels beside double-letter squares, if it opens."""
    if before != rules.EMPTY:
        return 0.0
    exposed = (rules.CENTRE + steps * way for steps in (-5, -1, 1, 5) for way in (1, rules.SIZE))
    return OPENING_PENALTY * sum(chr(after[square]) in "AEIOUaeiou" for square in exposed)
