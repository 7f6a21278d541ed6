"""The best move of a turn and what the one played cost: by equity, simulation or the solver."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import analyst, win_chance
from boardlab.scrabble.analysis.analyst import Analyst, Effort
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.analysis.rollouts import NEAR_THE_END
from boardlab.scrabble.analysis.win_chance import WinChances
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine, Move, opening_penalty
from boardlab.scrabble.formats.lists import slurs
from boardlab.scrabble.game import EXCHANGE, Turn
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.word_lists import Words

Depth = Literal["quick", "default", "deep"]
Method = Literal["static", "simulated", "exact"]

FEW_POINTS = 3
"""By default, no more than this is charged on the word of equity alone."""
NEAR_SIX_SCORELESS = 3
"""After so many scoreless turns the game may end by that rule, of which equity knows nothing."""
LATE_DOUBT = 0.04
"""The share of a win by which two sound simulations can differ near the end, however long they run.
Their lines are long there, and depend on how each plays them out."""


@dataclass(frozen=True)
class Advice:
    method: Method
    move: Move
    win_chance: float
    """The chance of winning after the best move, which may be the one played."""
    spread_lost: float | None = None
    win_lost: float | None = None
    remark: str = ""
    outcomes: Sequence[Outcome] = ()
    """The moves that were searched, the best first. The one played is among them."""


class Doubts(NamedTuple):
    off_list: list[str]
    """The broad list lacks these words."""
    unsure: list[str]
    """These are neither off the list nor sure enough to propose."""


class Adviser:
    """It advises with one game's words, and any thread may use it.

    Each simulation may use `threads` of its own.
    """

    def __init__(
        self, model: Forecaster, words: Words, remembers: bool = True, threads: int = 1
    ) -> None:
        self.words = words
        self.chances = WinChances.of_model(model.folder.calibration)
        self._strict = lexicon.load(words.strict)
        self._broad = lexicon.load(words.broad)
        self._leaves = leaves.read_path(model.lists.leaves)
        self._digest = words.strict.digest if remembers else None
        self._threads = threads
        self._local = threading.local()

    @property
    def engine(self) -> Engine:
        """It finds the plays that may be proposed."""
        if not hasattr(self._local, "engine"):
            self._local.engine = Engine(self._strict, self._leaves)
        engine: Engine = self._local.engine
        return engine

    @property
    def broad_engine(self) -> Engine:
        """It finds the plays that the forecast knows."""
        if not hasattr(self._local, "broad_engine"):
            self._local.broad_engine = Engine(self._broad, self._leaves)
        engine: Engine = self._local.broad_engine
        return engine

    @property
    def analyst(self) -> Analyst:
        if not hasattr(self._local, "analyst"):
            by_lead = self.chances.by_lead
            self._local.analyst = Analyst(self.engine, by_lead, self._digest, self._threads)
        found: Analyst = self._local.analyst
        return found

    def doubts(self, words: Sequence[str]) -> Doubts:
        """An open list may omit slurs, so it is only unsure of those."""
        lacking = [word for word in words if not lexicon.holds(self._broad, word)]
        off_list = [word for word in lacking if not (self.words.broad.is_open and word in slurs())]
        others = (word for word in words if word not in off_list)
        return Doubts(off_list, [word for word in others if not lexicon.holds(self._strict, word)])

    def anagrams(self, word: str) -> list[str]:
        """Return the words of these letters that the broad list holds."""
        return lexicon.anagrams_of(self._broad, word)

    def may_propose(self, position: Position, move: Move) -> bool:
        play = position.play(move)
        return not play or all(lexicon.holds(self._strict, word) for word in play.words)

    def chance_without_rack(self, position: Position) -> float:
        left = rules.tiles_left(position.board)
        return float(win_chance.chance(self.chances.by_lead, position.lead, left))

    def played(self, turn: Turn, is_withdrawn: bool) -> Move | None:
        """A withdrawn play is a pass. An exchange that cannot be made as recorded is None."""
        event = turn.event
        worths = self.engine.worths(turn.board, turn.event.rack)
        if turn.play and not is_withdrawn:
            equity = turn.play.points + worths["".join(sorted(turn.play.tiles))]
            equity -= opening_penalty(turn.board, turn.play.board)
            tiles = len(turn.play.tiles)
            return Move(event.location, event.move, turn.play.points, equity, tiles, True)
        if event.turn_type != EXCHANGE:
            return PASS._replace(equity=worths[""])
        put_back = "".join(sorted(event.move[1:]))
        if not put_back or put_back not in worths or rules.bag_size(turn.board) < rules.RACK_SIZE:
            return None
        return Move("", f"-{put_back}", 0, worths[put_back], len(put_back), True)

    def static(self, position: Position, played: Move | None) -> Advice:
        """Advise the play or exchange of highest equity."""
        board = position.board
        rack = position.rack
        options = [*self.engine.plays(board, rack, 1), *self.engine.exchanges(board, rack)[:1]]
        stuck = PASS._replace(equity=self.engine.worths(board, rack)[""])
        move = max(options, key=lambda each: each.equity, default=stuck)
        if played is None:
            return Advice("static", move, self._chance_after(position, move.equity))
        top = max(move.equity, played.equity)
        could, did = (self._chance_after(position, equity) for equity in (top, played.equity))
        return Advice("static", move, could, top - played.equity, could - did)

    def look_ahead(
        self, position: Position, played: Move | None, static: Advice, depth: Depth
    ) -> Advice:
        """Search the turn, unless `static` is enough at this depth."""
        is_near_six = position.scoreless >= NEAR_SIX_SCORELESS
        unjudged = replace(static, spread_lost=None, win_lost=None)
        if depth == "quick":
            return unjudged if is_near_six or not position.bag else static
        is_slight = static.spread_lost is not None and static.spread_lost <= FEW_POINTS
        if depth == "default" and is_slight and position.bag > analyst.LATE and not is_near_six:
            return static
        effort = analyst.DEEP if depth == "deep" else analyst.USUAL
        try:
            return self.search(position, played, effort)
        except BoardlabError as error:
            return replace(unjudged, remark=f"not solved: {error}")

    def _chance_after(self, position: Position, equity: float) -> float:
        left = rules.tiles_left(position.board)
        return float(win_chance.chance(self.chances.by_equity, position.lead + equity, left))

    def search(self, position: Position, played: Move | None, effort: Effort) -> Advice:
        """Simulate or solve the turn. Only a move that is worse beyond doubt is charged."""
        ranked = self.analyst.rank(position, played, effort)
        best = ranked[0]
        own = next((o for o in ranked if played and position.are_same(o.move, played)), None)
        is_exact = best.is_exact and (own is None or own.is_exact)
        ties = own is not None and own.is_exact and own.worth >= best.worth
        preferred = [*([played] if played and ties else []), *(each.move for each in ranked)]
        move = next((each for each in preferred if self.may_propose(position, each)), PASS)
        method: Method = "exact" if is_exact else "simulated" if position.bag else "static"
        advice = Advice(method, move, best.win_chance, outcomes=ranked)
        if not (position.bag or is_exact):
            estimate = best.win_chance if best.is_exact else win_chance.of_estimate(best.spread)
            return replace(advice, win_chance=estimate, remark="not proven")
        if own is None:
            return advice
        if not _is_mistake(position, best, own):
            return replace(advice, win_chance=own.win_chance, spread_lost=0.0, win_lost=0.0)
        return replace(
            advice,
            win_chance=max(best.win_chance, own.win_chance),
            spread_lost=_points_lost(position, best, own),
            win_lost=max(0.0, best.win_chance - own.win_chance),
        )


def _is_mistake(position: Position, best: Outcome, own: Outcome) -> bool:
    if _needs_equity(position, best, own):
        return own.is_worse and _points_lost(position, best, own) > 0
    return own.is_worse


def _points_lost(position: Position, best: Outcome, own: Outcome) -> float:
    lost = best.spread - own.spread
    if _needs_equity(position, best, own):
        lost = min(lost, best.move.equity - own.move.equity)
    return max(0.0, lost)


def _needs_equity(position: Position, best: Outcome, own: Outcome) -> bool:
    """Say whether a late simulation is too close to be believed unless equity agrees with it."""
    is_late_estimate = 0 < position.bag <= NEAR_THE_END and not (best.is_exact and own.is_exact)
    return is_late_estimate and best.win_chance - own.win_chance < LATE_DOUBT
