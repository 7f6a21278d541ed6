"""The moves of one turn, and its endgame."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.scrabble.analysis import analyst
from boardlab.scrabble.analysis.endgame.solver import NODES, Ending
from boardlab.scrabble.analysis.position import Outcome
from boardlab.scrabble.engine.engine import PASS, Move
from boardlab.scrabble.formats import typed_moves
from boardlab.scrabble.game import EXCHANGE, Turn
from boardlab.scrabble.prediction.findable import Findable
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import word_lists
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.situations import Situation

SOLVED = 10
"""Near the end, this many of the leading moves are solved whole."""


@dataclass(frozen=True)
class Option:
    location: str
    move: str
    points: int
    equity: float
    findable: float | None = None
    win_chance: float | None = None
    spread: float | None = None
    """The lead that it is expected to leave."""
    is_worse: bool | None = None
    """Whether it is worse than the first option, beyond the noise."""
    rank: int = 0
    """It counts from 1. Of the moves that were not searched, those of equal equity share one."""
    tried: bool = False
    off_list: tuple[str, ...] = ()
    """The broad list lacks these words of the move that was tried."""
    unsure: tuple[str, ...] = ()
    """Only the broad list has these."""


class TurnAnalysis:
    def __init__(
        self, model: Forecaster, situation: Situation, words: Path | None, lexicon: str | None
    ) -> None:
        self._model = model
        self._situation = situation
        self._position = situation.position
        self._turn = situation.turn
        choice = word_lists.ListChooser(model.folder.workspace, model.lists, words, lexicon)
        chosen = choice.for_game(situation.game, situation.turns, situation.on_board)
        self.adviser = Adviser(model, chosen, threads=cores())

    def endgame(self, nodes: int | None = None) -> Ending:
        board, rack, is_last = *self._position[:2], self._position.is_last_scoreless
        try:
            return self.adviser.analyst.solver.solve(board, rack, nodes or NODES, is_last)
        except BoardlabError as error:
            raise BoardlabError(f"{self._situation.place}: {error}") from None

    def options(
        self, top: int, exchanges: bool = False, simulate: bool = False, typed: str | None = None
    ) -> list[Option]:
        """Return the best moves first, and those that were simulated before the rest.

        A `top` of 0 lists all. The move that is `typed` is listed whatever its rank.
        """
        tried = None if typed is None else self._turn_with(typed)
        move = tried and self.adviser.played(tried, False)
        is_exchange = tried is not None and tried.event.turn_type == EXCHANGE
        found = self._by_equity(0 if simulate or tried else top, exchanges or is_exchange)
        if tried and move:
            found = self._with_tried(found, tried, move)
        found.sort(key=lambda option: (-option.equity, not option.location))
        if simulate:
            found = self._by_search(found, move)
        ranked = _ranked(found)
        return [each for at, each in enumerate(ranked) if not top or at < top or each.tried]

    def _turn_with(self, typed: str) -> Turn:
        turn = self._turn
        try:
            kind, where, move, play = typed_moves.read(typed, turn.board, turn.event.rack)
        except BoardlabError as error:
            raise BoardlabError(f"{self._situation.place}: {error}") from None
        event = turn.event._replace(location=where, move=move, turn_type=kind)
        return turn._replace(event=event, play=play)

    def _by_equity(self, top: int, exchanges: bool) -> list[Option]:
        engine = self.adviser.engine
        board, rack = self._position[:2]
        plays = engine.raw_plays(board, rack)[: top or None]
        found = [Option(*move[:4]) for move in engine.exchanges(board, rack) if exchanges]
        for play, chance in zip(plays, self._chances(plays), strict=True):
            found.append(Option(*engine.describe(board, play)[:4], chance))
        return found

    def _chances(self, plays: Array) -> list[float | None]:
        if not self._findable:
            return [None] * len(plays)
        chances: list[float | None] = self._findable.of_plays(plays).round(4).tolist()
        return chances

    @cached_property
    def _findable(self) -> Findable | None:
        weights = self._model.folder.calibration.get("findable")
        if not (weights and self._turn.rack_known):
            return None
        forecast = self._model.forecast(self._situation.table(), self.adviser.words.broad)
        known = self.adviser.broad_engine.raw_plays(*self._position[:2])
        return Findable(known, forecast.shortlist[self._situation.at], weights)

    def _with_tried(self, found: list[Option], tried: Turn, move: Move) -> list[Option]:
        """Mark the move among the options. One with a word that is not proposed is added."""
        own = next((each for each in found if self._is_move(each, move)), None)
        if own:
            return [replace(each, tried=True) if each is own else each for each in found]
        off_list = self.adviser.doubted(tried)
        chance = None
        if tried.play and self._findable and not off_list:
            chance = round(self._findable.of_play(tried.event.rack, tried.play), 4)
        unsure = tuple(self.adviser.unsure(tried))
        added = Option(*move[:4], chance, tried=True, off_list=tuple(off_list), unsure=unsure)
        return [*found, added]

    def _is_move(self, option: Option, move: Move) -> bool:
        if option.points != move.points:
            return False
        tiles = len(option.move.replace(".", "").removeprefix("-"))
        listed = PASS._replace(location=option.location, move=option.move, tiles=tiles)
        return self._position.are_same(listed, move)

    def _by_search(self, found: list[Option], tried: Move | None) -> list[Option]:
        rest = list(found)
        searched = []
        for outcome in self._searched(tried):
            own = next((each for each in rest if self._is_move(each, outcome.move)), None)
            if own:
                rest.remove(own)
            searched.append(self._with_figures(own or Option(*outcome.move[:4]), outcome))
        return searched + rest

    def _searched(self, tried: Move | None) -> list[Outcome]:
        """Search the leading moves, with the one that is tried or else the game's own."""
        place = self._situation.place
        if not self._turn.rack_known:
            raise BoardlabError(f"{place}: the whole rack is needed to look ahead")
        effort = analyst.DEEP._replace(shown=SOLVED)
        try:
            return self.adviser.analyst.rank(self._position, tried or self._played(), effort)
        except BoardlabError as error:
            raise BoardlabError(f"{place}: {error}") from None

    def _played(self) -> Move | None:
        """Return the game's own move, if its words may be proposed."""
        played = self.adviser.played(self._turn, False) if self._situation.is_played else None
        return played if played and self.adviser.may_propose(self._position, played) else None

    def _with_figures(self, option: Option, outcome: Outcome) -> Option:
        """An endgame that is not proven has no chance of winning."""
        is_known = outcome.is_exact or self._position.bag
        return replace(
            option,
            win_chance=round(outcome.win_chance, 3) if is_known else None,
            spread=round(outcome.spread, 1),
            is_worse=outcome.is_worse,
        )


def _ranked(options: list[Option]) -> list[Option]:
    ranked: list[Option] = []
    for number, option in enumerate(options, 1):
        last = ranked[-1] if ranked else None
        if last and last.spread is None and last.equity == option.equity:
            ranked.append(replace(option, rank=last.rank))
        else:
            ranked.append(replace(option, rank=number))
    return ranked
