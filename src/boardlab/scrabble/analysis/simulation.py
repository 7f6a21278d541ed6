"""Monte Carlo simulation: which of some moves wins most often, over the tiles that are unseen.

Every move meets the same draws, so their differences are far less noisy than their means. The moves
race in rounds, and one is dropped once it is clearly behind. The work is counted in static moves,
so results repeat.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.draws import Dealer
from boardlab.scrabble.analysis.endgame.memory import Memory, memory
from boardlab.scrabble.analysis.position import POINT, Outcome, Position
from boardlab.scrabble.analysis.rollouts import NEAR_THE_END, Start, roll_out
from boardlab.scrabble.engine.engine import Engine, Move, as_array, counts
from boardlab.scrabble.engine.position import SQUARE, survey

ROUND = 48
"""The race is looked at after every so many draws."""
LATE_ROUND = 24
"""Near the end a draw costs far more, so the race is looked at after this many."""
DROPPED = 2.5
"""A move leaves the race when it trails by this many standard errors."""
WORSE = 2.0
"""A move is called worse when it trails by this many standard errors."""
MEASURED = 5.0
"""The move played stays in until it trails by this many, so that its loss is well measured."""
FIRST_SCREENING = 4
"""Screening gives each move this many draws, and then twice as many to the best third."""
_WORTH = np.array([1, POINT])


class _Race(NamedTuple):
    dealer: Dealer
    draws: int
    """The number of draws in each round."""
    starts: dict[Move, Start]
    results: dict[Move, Array]
    """The win and the spread of each draw so far."""
    played: Move | None


class Simulator:
    """It serves one caller at a time, and gives the same result on any number of `threads`.

    `by_left` is `WinChances.by_lead`. The rack must be full, and the bag not empty.
    """

    def __init__(self, engine: Engine, by_left: Array, threads: int = 1) -> None:
        self._engine = engine
        self._by_left = by_left
        self._memories = [memory(12) for _ in range(min(threads, ROUND))]
        self.moves_played = 0
        """The number of moves in all its rollouts.

        A call of the solver counts as the moves that it is worth.
        """

    def screen(self, position: Position, moves: Sequence[Move], wanted: int) -> list[Move]:
        """Narrow many moves down to the `wanted` few, by rough rollouts and successive halving."""
        dealer = Dealer(position)
        starts = [self._start(position, move) for move in moves]
        alive: Array = np.arange(len(moves))
        totals = np.zeros(len(moves))
        draws = FIRST_SCREENING
        while len(alive) > wanted:
            results = self._round([starts[at] for at in alive], dealer.deal(draws), is_rough=True)
            totals[alive] += results.sum(1) @ _WORTH
            alive = alive[np.argsort(-totals[alive], kind="stable")][: max(wanted, len(alive) // 3)]
            draws *= 2
        return [moves[at] for at in alive]

    def simulate(
        self, position: Position, moves: Sequence[Move], effort: int, played: Move | None = None
    ) -> list[Outcome]:
        """Race the moves for about `effort` static moves, and return them with the best first.

        The leader of a race is partly lucky. So before it can put `played` in the wrong, those two
        alone race as long again.
        """
        race = _Race(
            Dealer(position),
            LATE_ROUND if position.bag <= NEAR_THE_END else ROUND,
            {move: self._start(position, move) for move in moves},
            {move: np.empty((0, 2)) for move in moves},
            played,
        )
        leader, *others = self._run(race, list(race.starts), effort)
        if played and played in others:
            self._run(race, [leader, played], effort)
        return _compared(race.results)

    def _run(self, race: _Race, alive: list[Move], effort: int) -> list[Move]:
        """Add to the results of some moves, and return those still in the race, the best first."""
        until = self.moves_played + effort
        results = race.results
        while len(orders := race.dealer.deal(race.draws)):
            drawn = self._round([race.starts[move] for move in alive], orders, is_rough=False)
            for move, more in zip(alive, drawn, strict=True):
                results[move] = np.concatenate([results[move], more])
            alive.sort(key=lambda move: -results[move].mean(0) @ _WORTH)
            leader = results[alive[0]]
            limits = {move: MEASURED if move == race.played else DROPPED for move in alive}
            alive = [move for move in alive if not _trails(results[move], leader, limits[move])]
            if len(alive) == 1 or self.moves_played >= until:
                break
        return alive

    def _round(self, starts: list[Start], orders: Array, is_rough: bool) -> Array:
        """Return the win and the spread, by start and order."""
        shared = (self._engine.lexicon, self._engine.leaves, self._by_left)

        def share(own: Memory, some: Array) -> tuple[Array, int]:
            found = np.empty((len(starts), len(some), 2))
            work = 0
            for start, rows in zip(starts, found, strict=True):
                work += roll_out(*shared, own, start, some, is_rough, rows)
            return found, work

        threads = len(self._memories)
        with ThreadPoolExecutor(threads) as pool:
            shares = list(pool.map(share, self._memories, np.array_split(orders, threads)))
        self.moves_played += sum(work for _, work in shares)
        return np.concatenate([found for found, _ in shares], axis=1)

    def _start(self, position: Position, move: Move) -> Start:
        play = position.play(move)
        lines = np.zeros((30, 17), SQUARE)
        survey(self._engine.lexicon.edges, as_array(play.board if play else position.board), lines)
        return Start(
            lines,
            rack=counts(position.rack),
            taken=counts(play.tiles if play else move.move[1:]),
            is_exchange=not play,
            lead=position.lead + move.points,
            scoreless=0 if play else position.scoreless + 1,
        )


def _trails(results: Array, leader: Array, standard_errors: float) -> bool:
    gaps = (leader[: len(results)] - results) @ _WORTH
    noise = gaps.std(ddof=1) / np.sqrt(len(gaps)) if len(gaps) > 1 else 0
    return bool(gaps.mean() > standard_errors * noise)


def _compared(results: dict[Move, Array]) -> list[Outcome]:
    """A move that was dropped is set against the best on its own draws."""
    best = max(results.values(), key=lambda each: (len(each), each.mean(0) @ _WORTH))
    first: list[Outcome] = []
    others: list[Outcome] = []
    for move, own in results.items():
        win, spread = best.mean(0) + (own - best[: len(own)]).mean(0)
        outcome = Outcome(move, float(np.clip(win, 0, 1)), float(spread), _trails(own, best, WORSE))
        (first if own is best else others).append(outcome)
    return first + sorted(others, key=lambda outcome: -outcome.worth)
