"""Ranks a position's moves by the search that suits its bag, and remembers the result."""

import json
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis import candidates, pre_endgame
from boardlab.scrabble.analysis.endgame import ranking
from boardlab.scrabble.analysis.endgame.solver import NODES, Solver
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.analysis.simulation import Simulator
from boardlab.scrabble.engine.cache import cached
from boardlab.scrabble.engine.engine import PASS, Engine, Move

LATE = 20
"""With this many tiles in the bag or fewer, equity cannot be trusted."""
LAST_TURNS = 7
"""With this many tiles in the bag or fewer, equity cannot even choose the candidates."""
SCREENED = 10
KEPT_BY_EQUITY = 4
QUIZ_NODES = 100_000


class Effort(NamedTuple):
    """The budgets of one position: a simulation's in static moves, and the solver's in nodes."""

    early: int
    late: int
    one_in_the_bag: int
    two_in_the_bag: int
    endgame: int = NODES
    shown: int = 0
    """How many of the leading moves are solved whole, and not only until they fall behind."""


USUAL = Effort(early=5000, late=10_000, one_in_the_bag=250_000, two_in_the_bag=80_000)
DEEP = Effort(early=14_000, late=40_000, one_in_the_bag=2_000_000, two_in_the_bag=1_000_000)


class Analyst:
    """It ranks the moves of a position, for one caller at a time.

    With a `digest` of the words, results are kept in the cache.
    """

    def __init__(
        self, engine: Engine, by_left: Array, digest: bytes | None = None, threads: int = 1
    ) -> None:
        self._engine = engine
        self.simulator = Simulator(engine, by_left, threads)
        self._key = digest and [digest, by_left.tobytes(), b"%d" % zlib.crc32(engine.leaves.data)]

    @cached_property
    def solver(self) -> Solver:
        return Solver(self._engine.lexicon, self._engine.leaves)

    def rank(self, position: Position, played: Move | None, effort: Effort) -> list[Outcome]:
        """Return the moves that were searched, the best first. `played` is among them."""
        question = ("rank", position, played, effort)
        return self._remembered(question, lambda: self._rank(position, played, effort))

    def every_ending(self, position: Position, best: Outcome) -> list[Outcome]:
        """Judge as many as possible of an endgame's moves against its proven best."""

        def search() -> list[Outcome]:
            moves = [*self._engine.plays(position.board, position.rack), PASS]
            return ranking.every_proven(self.solver, position, moves, best, QUIZ_NODES)

        return self._remembered(("every ending", position, best), search)

    def _rank(self, position: Position, played: Move | None, effort: Effort) -> list[Outcome]:
        moves = self._candidates(position, effort)
        if played:
            moves = [*(move for move in moves if not position.are_same(move, played)), played]
        if not position.bag:
            return ranking.rank(self.solver, position, moves or [PASS], effort.endgame)
        budget = effort.late if position.bag <= LATE else effort.early
        simulated = self.simulator.simulate(position, moves, budget, played)
        if not pre_endgame.applies(position):
            return simulated
        nodes = effort.one_in_the_bag if position.bag == 1 else effort.two_in_the_bag
        plays = self._engine.raw_plays(position.board, position.rack)
        rest = (self._engine.describe(position.board, play) for play in plays)
        search = pre_endgame.PreEndgame(self.solver, position, nodes)
        return search.rank(simulated, played, rest, effort.shown)

    def _candidates(self, position: Position, effort: Effort) -> list[Move]:
        leading = candidates.leading(self._engine, position)
        if not position.bag:
            return leading[: effort.shown]
        if position.bag > LAST_TURNS:
            return leading
        wide = candidates.wide(self._engine, position)
        screened = self.simulator.screen(position, wide, SCREENED)
        others = [move for move in leading if not move.location]
        return list(dict.fromkeys([*leading[:KEPT_BY_EQUITY], *screened, *others]))

    def _remembered(self, question: object, search: Callable[[], list[Outcome]]) -> list[Outcome]:
        if not self._key:
            return search()

        def build() -> dict[str, Array]:
            return {"json": np.frombuffer(json.dumps(search()).encode(), np.uint8)}

        stored = cached([*self._key, repr(question).encode()], build, "analyses")["json"]
        return [Outcome(Move(*move), *figures) for move, *figures in json.loads(stored.tobytes())]
