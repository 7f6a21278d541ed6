"""Chooses the moves that are worth a search."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import PASS, Engine, Move

LEADING = 12
WIDE = 240
_EQUIVALENTS = 4
"""The most leading plays with the same tiles, as a bingo with a blank would crowd out all else."""
_PASS_MATTERS_FROM = 3
"""After this many scoreless turns, a pass may be the way to end the game."""


def leading(engine: Engine, position: Position) -> list[Move]:
    """Return the best plays and exchanges by equity."""
    board = position.board
    rack = position.rack
    plays = engine.raw_plays(board, rack)
    if board == rules.EMPTY:  # Each opening down mirrors one across.
        plays = plays[plays["line"] < rules.SIZE]
    plays = plays[: 20 * LEADING]
    parts = plays["part"].tolist()
    varied = [at for at, part in enumerate(parts) if parts[:at].count(part) < _EQUIVALENTS]
    moves = [engine.describe(board, plays[at]) for at in varied[:LEADING]]
    moves += engine.exchanges(board, rack)[:2]
    moves = sorted(moves, key=lambda move: -move.equity)[:LEADING]
    if not moves or position.scoreless >= _PASS_MATTERS_FROM:
        moves.append(PASS)
    return moves


def wide(engine: Engine, position: Position) -> list[Move]:
    """Return plays of every sort, for the last turns, when equity says little.

    The best play of each part of the rack brings in the fishes, which keep tiles for a bingo. The
    best play in each place brings in the blocks and the set-ups.
    """
    plays = engine.raw_plays(position.board, position.rack)
    places = (plays["line"].astype(int) * 16 + plays["first"]) * 8 + plays["count"]
    by_equity = np.arange(len(plays))
    ordered = (by_equity[: WIDE // 4], _first_of_each(plays["part"]), _first_of_each(places))
    chosen = list(dict.fromkeys(np.concatenate([*ordered, by_equity]).tolist()))[:WIDE]
    return [engine.describe(position.board, plays[at]) for at in sorted(chosen)]


def _first_of_each(kinds: Array) -> Array:
    return np.sort(np.unique(kinds, return_index=True)[1])
