"""The best move of a turn and what the one played cost: by equity, simulation or the solver."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import simulation, win_chance
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.simulation import Simulator
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine, Move, opening_penalty
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import EXCHANGE, Turn
from boardlab.scrabble.prediction.forecaster import Forecaster

Depth = Literal["quick", "default", "deep"]
Method = Literal["static", "simulated", "exact"]


@dataclass(frozen=True)
class Advice:
    method: Method
    move: Move
    spread_lost: float | None = None
    win_chance: float | None = None
    """Before the turn."""
    win_lost: float | None = None
    remark: str = ""


class Adviser:
    """For one word list, and any thread. Each simulation may use `threads` of its own."""

    def __init__(
        self, model: Forecaster, words: WordList, keeps_simulations: bool = True, threads: int = 1
    ) -> None:
        self._digest, self._threads = words.digest if keeps_simulations else None, threads
        self.words, self._model, self._local = words, model, threading.local()
        self._lexicon, self._leaves = lexicon.load(words), leaves.read_path(model.lists.leaves)

    @cached_property
    def by_left(self) -> Array | None:
        weights = self._model.folder.calibration.get("win_chance")
        return win_chance.lines(weights) if weights else None

    @property
    def engine(self) -> Engine:
        if not hasattr(self._local, "engine"):
            self._local.engine = Engine(self._lexicon, self._leaves)
        return self._local.engine

    @property
    def solver(self) -> Solver:
        if not hasattr(self._local, "solver"):
            self._local.solver = Solver(self._lexicon, self._leaves)
        return self._local.solver

    @property
    def simulator(self) -> Simulator:
        if self.by_left is None:
            raise BoardlabError(
                f"{self._model.folder.path} has no chances of winning to simulate with. "
                "Train it again, on games that were played to their end: boardlab run scrabble"
            )
        if not hasattr(self._local, "simulator"):
            self._local.simulator = Simulator(
                self.engine, self.by_left, self._digest, self._threads
            )
        return self._local.simulator

    def chance(self, turn: Turn, gain: float = 0) -> float | None:
        if self.by_left is None:
            return None
        return float(
            win_chance.chance(self.by_left, turn.lead + gain, rules.tiles_left(turn.board))
        )

    def played(self, turn: Turn, is_withdrawn: bool) -> Move | None:
        """A withdrawn play is a pass. None if the record does not say which tiles went back."""
        event, worths = turn.event, self.engine.worths(turn.board, turn.event.rack)
        if turn.play and not is_withdrawn:
            equity = turn.play.points + worths["".join(sorted(turn.play.tiles))]
            equity -= opening_penalty(turn.board, turn.play.board)
            tiles = len(turn.play.tiles)
            return Move(event.location, event.move, turn.play.points, equity, tiles, True)
        if event.turn_type != EXCHANGE:
            return PASS._replace(equity=worths[""])
        tiles_back = "".join(sorted(event.move[1:]))
        if not tiles_back or tiles_back not in worths:
            return None
        return Move("", f"-{tiles_back}", 0, worths[tiles_back], len(tiles_back), True)

    def static(self, turn: Turn, played: Move | None, best: Move | None) -> Advice:
        """`best` is the play of highest equity."""
        options = [*filter(None, [best]), *self.engine.exchanges(turn.board, turn.event.rack)[:1]]
        move = max(options, key=lambda each: each.equity, default=PASS)
        if played is None:
            return Advice("static", move, win_chance=self.chance(turn))
        lost = max([0.0, *(each.equity - played.equity for each in options)])
        chance, after = self.chance(turn), self.chance(turn, -lost)
        win_lost = None if chance is None or after is None else chance - after
        return Advice("static", move, lost, chance, win_lost)

    def look_ahead(self, turn: Turn, played: Move | None, static: Advice, depth: Depth) -> Advice:
        if rules.bag_size(turn.board):
            return self._simulated(turn, played) if depth == "deep" else static
        unsolved = replace(static, spread_lost=None, win_lost=None)
        try:
            return unsolved if depth == "quick" else self._solved(turn, played, unsolved)
        except BoardlabError as error:
            return replace(unsolved, remark=f"not solved: {error}")

    def _solved(self, turn: Turn, played: Move | None, unsolved: Advice) -> Advice:
        board, rack, play = turn.board, turn.event.rack, turn.play
        best = actual = self.solver.solve(board, rack)
        move, stood = best.line[0] if best.line else unsolved.move, played and played.location
        if best.exact and not (played and _same(board, move, played)):
            actual = self.solver.after(board, rack, play if stood else None)
        if not actual.exact:
            return replace(unsolved, move=move, remark="not proven")
        if played and actual.spread == best.spread and self._is_listed(turn, played):
            move = played
        could, did = (win_chance.of_final(turn.lead + each.spread) for each in (best, actual))
        return Advice(
            "exact", move, max(0, best.spread - actual.spread), could, max(0, could - did)
        )

    def _is_listed(self, turn: Turn, played: Move) -> bool:
        return not (played.location and self.unlisted(turn))

    def unlisted(self, turn: Turn) -> list[str]:
        words = turn.play.words if turn.play else []
        return [word for word in words if not lexicon.holds(self._lexicon, word)]

    def candidates(self, turn: Turn, played: Move | None) -> list[Move]:
        moves = simulation.candidates(self.engine, turn.board, turn.event.rack)
        if played and not any(_same(turn.board, move, played) for move in moves):
            moves.append(played)
        return moves

    def _simulated(self, turn: Turn, played: Move | None) -> Advice:
        board, rack, moves = turn.board, turn.event.rack, self.candidates(turn, played)
        ranked = self.simulator.simulate(board, rack, turn.lead, moves)
        own = next((each for each in ranked if played and _same(board, each.move, played)), None)
        is_advisable = own is None or self._is_listed(turn, own.move)
        best = next(each for each in ranked if is_advisable or each is not own)
        advice = Advice("simulated", best.move, win_chance=best.win_chance)
        if own is None:
            return advice
        if not own.is_worse:
            return replace(advice, spread_lost=0.0, win_lost=0.0)
        lost = (max(0.0, best.spread - own.spread), max(0.0, best.win_chance - own.win_chance))
        return replace(advice, spread_lost=lost[0], win_lost=lost[1])


def _same(board: bytes, one: Move, other: Move) -> bool:
    """A single tile can be written across or down."""
    if not (one.location and other.location):
        return one[:2] == other[:2]
    return rules.play(board, *one[:2]).board == rules.play(board, *other[:2]).board
