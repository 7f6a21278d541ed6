"""Monte Carlo simulation: which of some moves wins most often, over the tiles that are unseen.

Every move meets the same draws, so their differences are far less noisy than their means. A move
is dropped once it is clearly behind. The work is counted in static moves, so results repeat.
"""

import json
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame.memory import Memory, memory
from boardlab.scrabble.analysis.rollouts import roll_out
from boardlab.scrabble.engine.cache import cached
from boardlab.scrabble.engine.engine import PASS, Engine, Move, as_array, counts
from boardlab.scrabble.engine.position import SQUARE, survey

CANDIDATES, EFFORT, ROUND = 12, 14_000, 48
CLEAR = 2.5
"""The standard errors by which a move must trail, to be worse and not just unlucky."""
WORTH = np.array([1, 0.0005])
"""Of a win and of a point of spread, which decides once the game is as good as won or lost."""
_EQUIVALENTS = 4
"""The most candidates with the same tiles, as a bingo with a blank would crowd out all else."""
_Start = tuple[Array, Array, Array, bool, int]


class Simulated(NamedTuple):
    move: Move
    win_chance: float
    spread: float
    """The lead that it is expected to leave, with the worth of the tiles kept."""
    draws: int
    is_worse: bool
    """Than the first, beyond the noise."""


def candidates(engine: Engine, board: bytes, rack: str) -> list[Move]:
    """The leading plays and exchanges by equity."""
    plays = engine.raw_plays(board, rack)
    if board == rules.EMPTY:  # Each opening down mirrors one across.
        plays = plays[plays["line"] < rules.SIZE]
    plays = plays[: 20 * CANDIDATES]
    parts = plays["part"].tolist()
    varied = [at for at, part in enumerate(parts) if parts[:at].count(part) < _EQUIVALENTS]
    moves = [engine.describe(board, plays[at]) for at in varied[:CANDIDATES]]
    moves += engine.exchanges(board, rack)[:2]
    return sorted(moves, key=lambda move: -move.equity)[:CANDIDATES] or [PASS]


class Simulator:
    """For one caller at a time, whose draws it shares among `threads` with the same result.

    `by_left` is from `win_chance.lines`, and `digest` stands for the words.
    """

    def __init__(
        self, engine: Engine, by_left: Array, digest: bytes | None = None, threads: int = 1
    ) -> None:
        self._engine, self._by_left = engine, by_left
        self._memories = [memory(12) for _ in range(min(threads, ROUND))]
        self._key = digest and [digest, by_left.tobytes(), b"%d" % zlib.crc32(engine.leaves.data)]
        self.moves_played = 0
        """In all its rollouts. A call of the solver counts as the moves that it is worth."""

    def simulate(
        self, board: bytes, rack: str, lead: int, moves: Sequence[Move], effort: int = EFFORT
    ) -> list[Simulated]:
        """The best first. The rack must be full and the bag not empty. A `digest` caches it."""
        question = json.dumps([board.hex(), rack, lead, [move[:3] for move in moves], effort])
        seed = zlib.crc32(board + rack.encode())

        def run() -> dict[str, Array]:
            return {"rows": _compared(self._race(board, rack, lead, moves, effort, seed))}

        key = self._key and [*self._key, question.encode()]
        rows = (cached(key, run, "simulations") if key else run())["rows"].tolist()
        return [
            Simulated(moves[int(at)], min(1, max(0, win)), spread, int(draws), bool(is_worse))
            for at, win, spread, draws, is_worse in rows
        ]

    def _race(
        self, board: bytes, rack: str, lead: int, moves: Sequence[Move], effort: int, seed: int
    ) -> list[Array]:
        """For each move, the wins and spreads of as many draws as it took part in."""
        rng, until = np.random.default_rng(seed), self.moves_played + effort
        unseen = np.tile(
            [rules.TILES.index(tile) for tile in rules.unseen(board, rack)], (ROUND, 1)
        )
        starts = [self._start(board, rack, lead, move) for move in moves]
        results, alive = [np.empty((0, 2))] * len(moves), list(range(len(moves)))
        while True:
            orders = rng.permuted(unseen, axis=1)[:, : rules.tiles_left(board) - len(rack)].copy()
            drawn = self._round([starts[at] for at in alive], orders)
            for at, more in zip(alive, drawn, strict=True):
                results[at] = np.concatenate([results[at], more])
            leader = max((results[at] for at in alive), key=lambda each: each.mean(0) @ WORTH)
            alive = [at for at in alive if not _is_behind(results[at], leader)]
            if len(alive) == 1 or self.moves_played >= until:
                return results

    def _round(self, starts: list[_Start], orders: Array) -> Array:
        """The win and the spread, by start and order."""
        shared = (self._engine.lexicon, self._engine.leaves, self._by_left)

        def share(own: Memory, some: Array) -> tuple[Array, int]:
            found = np.empty((len(starts), len(some), 2))
            pairs = zip(starts, found, strict=True)
            return found, sum(roll_out(*shared, own, start, some, rows) for start, rows in pairs)

        threads = len(self._memories)
        with ThreadPoolExecutor(threads) as pool:
            shares = list(pool.map(share, self._memories, np.array_split(orders, threads)))
        self.moves_played += sum(work for _, work in shares)
        return np.concatenate([found for found, _ in shares], axis=1)

    def _start(self, board: bytes, rack: str, lead: int, move: Move) -> _Start:
        play = rules.play(board, move.location, move.move) if move.location else None
        lines = np.zeros((30, 17), SQUARE)
        survey(self._engine.lexicon.edges, as_array(play.board if play else board), lines)
        taken = counts(play.tiles if play else move.move[1:])
        return lines, counts(rack), taken, not play, lead + move.points


def _is_behind(results: Array, leader: Array) -> bool:
    gaps = (leader[: len(results)] - results) @ WORTH
    return bool(gaps.mean() > CLEAR * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _compared(results: list[Array]) -> Array:
    """Rows as `Simulated` has them. A dropped move is set against the best on its own draws."""
    best = max(results, key=lambda each: (len(each), each.mean(0) @ WORTH))
    rows = [
        (at, *best.mean(0) + (each - best[: len(each)]).mean(0), len(each), _is_behind(each, best))
        for at, each in enumerate(results)
    ]
    return np.array(sorted(rows, key=lambda r: (results[r[0]] is not best, -WORTH @ r[1:3])))
