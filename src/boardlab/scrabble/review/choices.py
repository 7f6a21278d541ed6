"""The moves of one turn, and its endgame."""

from dataclasses import dataclass, replace
from pathlib import Path

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.scrabble.analysis import analyst
from boardlab.scrabble.analysis.endgame.solver import NODES, Ending
from boardlab.scrabble.analysis.position import Outcome
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.game import withdrawn
from boardlab.scrabble.prediction.findable import Findable
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import games, knowledge, word_lists
from boardlab.scrabble.review.advice import Adviser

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


class TurnAnalysis:
    """The position before one turn of a game."""

    def __init__(
        self, model: Forecaster, path: Path, number: int, words: Path | None, lexicon: str | None
    ) -> None:
        self._model = model
        (self._game, turns) = games.one(path)
        self._turns = games.up_to(self._game, turns, number)
        self._at = number - 1
        self.turn = self._turns[self._at]
        self._place = f"{self._game.name}, turn {number}"
        self._position = knowledge.positions(self._turns)[self._at]
        choice = word_lists.ListChooser(model.folder.workspace, model.lists, words, lexicon)
        self.adviser = Adviser(model, choice.for_game(self._game, turns), threads=cores())

    def endgame(self, nodes: int | None = None) -> Ending:
        board, rack, is_last = *self._position[:2], self._position.is_last_scoreless
        try:
            return self.adviser.analyst.solver.solve(board, rack, nodes or NODES, is_last)
        except BoardlabError as error:
            raise BoardlabError(f"{self._place}: {error}") from None

    def options(self, top: int, exchanges: bool = False, simulate: bool = False) -> list[Option]:
        """The best come first, and a `top` of 0 lists all. Those simulated come before the rest."""
        engine = self.adviser.engine
        board = self.turn.board
        rack = self.turn.event.rack
        plays = engine.raw_plays(board, rack)
        shown = top or None
        chances = self._findable(plays)
        found = [Option(*move[:4]) for move in engine.exchanges(board, rack) if exchanges]
        described = plays[: None if simulate else shown]
        found += [
            Option(*engine.describe(board, play)[:4], chance)
            for play, chance in zip(described, chances, strict=False)
        ]
        found.sort(key=lambda option: (-option.equity, not option.location))
        if simulate:
            rest = {(option.location, option.move): option for option in found}
            searched = [
                self._with_figures(rest.pop(each.move[:2], Option(*each.move[:4])), each)
                for each in self._searched()
            ]
            found = searched + list(rest.values())
        return found[:shown]

    def _findable(self, plays: Array) -> list[float | None]:
        weights = self._model.folder.calibration.get("findable")
        if not (weights and self.turn.rack_known):
            return [None] * len(plays)
        table = turns_table.frame(turns_table.rows(0, self._game, self._turns, "", ""))
        shortlist = self._model.forecast(table, self.adviser.words.broad).shortlist[self._at]
        known = self.adviser.broad_engine.raw_plays(self.turn.board, self.turn.event.rack)
        chances: list[float | None]
        chances = Findable(known, shortlist, weights).of_plays(plays).round(4).tolist()
        return chances

    def _searched(self) -> list[Outcome]:
        """The game's own move is searched too, if its words may be proposed."""
        if not self.turn.rack_known:
            raise BoardlabError(f"{self._place}: the whole rack is needed to look ahead")
        is_made = self._at < len(self._game.events) and self._at not in withdrawn(self._turns)
        played = self.adviser.played(self.turn, False) if is_made else None
        if played and not self.adviser.may_propose(self._position, played):
            played = None
        try:
            return self.adviser.analyst.rank(
                self._position, played, analyst.DEEP._replace(shown=SOLVED)
            )
        except BoardlabError as error:
            raise BoardlabError(f"{self._place}: {error}") from None

    def _with_figures(self, option: Option, outcome: Outcome) -> Option:
        """An endgame that is not proven has no chance of winning."""
        is_known = outcome.is_exact or self._position.bag
        return replace(
            option,
            win_chance=round(outcome.win_chance, 3) if is_known else None,
            spread=round(outcome.spread, 1),
            is_worse=outcome.is_worse,
        )
