"""The moves of one turn, and its endgame."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.scrabble.analysis import analyst
from boardlab.scrabble.analysis.analyst import Effort
from boardlab.scrabble.analysis.endgame.solver import NODES, Ending
from boardlab.scrabble.analysis.position import Outcome
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.formats import typed_moves
from boardlab.scrabble.game import EXCHANGE, Turn
from boardlab.scrabble.prediction.findable import Findable
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.situations import Situation
from boardlab.scrabble.review.word_lists import ListChooser

SOLVED = 10
"""Near the end, this many of the leading moves are solved whole."""
THOROUGH = analyst.DEEP._replace(shown=SOLVED)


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
        self, model: Forecaster, situation: Situation, adviser: Adviser, forecast: Any = None
    ) -> None:
        """`forecast` is the turn's row of `Forecaster.forecast`, if the caller has it already."""
        self._model = model
        self._situation = situation
        self._position = situation.position
        self._turn = situation.turn
        self._forecast = forecast
        self.adviser = adviser

    @classmethod
    def with_settings(
        cls, model: Forecaster, situation: Situation, words: Path | None, lexicon: str | None
    ) -> Self:
        """Make the analysis of a command, whose options come before the saved settings."""
        choice = ListChooser.with_settings(model.folder.workspace, model.lists, words, lexicon)
        chosen = choice.for_game(situation.game, situation.turns, situation.on_board)
        return cls(model, situation, Adviser(model, chosen, threads=cores()))

    def endgame(self, nodes: int | None = None) -> Ending:
        board, rack, is_last = *self._position[:2], self._position.is_last_scoreless
        with self._naming_the_place():
            return self.adviser.analyst.solver.solve(board, rack, nodes or NODES, is_last)

    def options(
        self,
        top: int,
        exchanges: bool = False,
        simulate: bool = False,
        typed: str | None = None,
        effort: Effort = THOROUGH,
    ) -> list[Option]:
        """Return the best moves first, and those that were simulated before the rest.

        A `top` of 0 lists all. The move that is `typed` is listed whatever its rank.
        """
        tried = None if typed is None else self._turn_with(typed)
        move = tried and self.adviser.played(tried, False)
        outcomes = self._searched(move, effort) if simulate else []
        return self.listed(top, exchanges, tried, outcomes)

    def listed(
        self, top: int, exchanges: bool, tried: Turn | None, outcomes: Sequence[Outcome]
    ) -> list[Option]:
        """Return what `options` does, given the turn as it was tried and any search's outcomes."""
        move = tried and self.adviser.played(tried, False)
        is_exchange = tried is not None and tried.event.turn_type == EXCHANGE
        found = self._by_equity(0 if outcomes or move else top, exchanges or is_exchange)
        if tried and move:
            found = self._with_tried(found, tried, move)
        ordered = sorted(found, key=lambda each: (-each.equity, not each.location))
        ranked = _ranked(self._searched_first(ordered, found, outcomes))
        return [each for at, each in enumerate(ranked) if not top or at < top or each.tried]

    @contextmanager
    def _naming_the_place(self) -> Iterator[None]:
        try:
            yield
        except BoardlabError as error:
            raise BoardlabError(f"{self._situation.place}: {error}") from None

    def _turn_with(self, typed: str) -> Turn:
        with self._naming_the_place():
            return typed_moves.made_in(self._turn, typed)

    def _by_equity(self, top: int, exchanges: bool) -> dict[Move, Option]:
        engine = self.adviser.engine
        board, rack = self._position[:2]
        plays = engine.raw_plays(board, rack)[: top or None]
        found = {move: Option(*move[:4]) for move in engine.exchanges(board, rack) if exchanges}
        for play, chance in zip(plays, self._chances(plays), strict=True):
            move = engine.describe(board, play)
            found[move] = Option(*move[:4], chance)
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
        row = self._forecast
        if row is None:
            forecast = self._model.forecast(self._situation.table(), self.adviser.words.broad)
            row = forecast.iloc[self._situation.at]
        known = self.adviser.broad_engine.raw_plays(*self._position[:2])
        return Findable(known, row.shortlist, weights)

    def _with_tried(self, found: dict[Move, Option], tried: Turn, move: Move) -> dict[Move, Option]:
        """Mark the move among the options. One with a word that is not proposed is added."""
        if own := self._among(found, move):
            return found | {own: replace(found[own], tried=True)}
        off_list, unsure = self.adviser.doubts(tried.play.words if tried.play else [])
        chance = None
        if tried.play and self._findable and not off_list:
            chance = round(self._findable.of_play(tried.event.rack, tried.play), 4)
        added = Option(*move[:4], chance, tried=True, off_list=(*off_list,), unsure=(*unsure,))
        return found | {move: added}

    def _among(self, moves: Iterable[Move], move: Move) -> Move | None:
        """Find a move among others, which may write it another way."""
        alike = (each for each in moves if each.points == move.points)
        return next((each for each in alike if self._position.are_same(each, move)), None)

    def _searched_first(
        self, ordered: list[Move], found: dict[Move, Option], outcomes: Sequence[Outcome]
    ) -> list[Option]:
        rest = {move: found[move] for move in ordered}
        searched = []
        for outcome in outcomes:
            own = self._among(rest, outcome.move)
            option = rest.pop(own) if own else Option(*outcome.move[:4])
            searched.append(self._with_figures(option, outcome))
        return [*searched, *rest.values()]

    def _searched(self, tried: Move | None, effort: Effort) -> list[Outcome]:
        """Search the leading moves, with the one that is tried or else the game's own."""
        with self._naming_the_place():
            if not self._turn.rack_known:
                raise BoardlabError("the whole rack is needed to look ahead")
            return self.adviser.analyst.rank(self._position, tried or self._played(), effort)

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
