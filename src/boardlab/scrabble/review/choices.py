"""The moves of one turn, and its endgame."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.analysis.endgame.solver import NODES, Ending
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.prediction import findable
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import games, word_lists
from boardlab.scrabble.review.advice import Adviser

Figures = dict[str, Any]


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
    """Than the first, beyond the noise."""


class Moment:
    """The position before one turn of a game."""

    def __init__(
        self, model: Forecaster, path: Path, number: int, words: Path | None, lexicon: str | None
    ) -> None:
        self._model, (self._game, turns) = model, games.one(path)
        self._turns, self._number = games.up_to(self._game, turns, number), number
        self.turn, self._place = self._turns[number - 1], f"{self._game.name}, turn {number}"
        choice = word_lists.Choice(model.folder.workspace, model.lists, words, lexicon)
        self.adviser = Adviser(model, choice.for_game(self._game), threads=cores())

    def endgame(self, nodes: int | None = None) -> Ending:
        try:
            return self.adviser.solver.solve(self.turn.board, self.turn.event.rack, nodes or NODES)
        except BoardlabError as error:
            raise BoardlabError(f"{self._place}: {error}") from None

    def options(self, top: int, exchanges: bool = False, simulate: bool = False) -> list[Option]:
        """The best first; a `top` of 0 lists all. Those simulated come before the rest."""
        engine, board, rack = self.adviser.engine, self.turn.board, self.turn.event.rack
        plays, shown = engine.raw_plays(board, rack), top or None
        chances = self._findable(plays)
        found = [Option(*move[:4]) for move in engine.exchanges(board, rack) * exchanges]
        described = plays[: None if simulate else shown]
        found += [
            Option(*engine.describe(board, play)[:4], chance)
            for play, chance in zip(described, chances, strict=False)
        ]
        found.sort(key=lambda option: (-option.equity, not option.location))
        if simulate:
            rest = {(option.location, option.move): option for option in found}
            ahead = self._simulated() if rules.bag_size(board) else self._solved()
            found = [
                replace(rest.pop(move[:2], Option(*move[:4])), **figures) for move, figures in ahead
            ] + list(rest.values())
        return found[:shown]

    def _findable(self, plays: Array) -> list[float | None]:
        weights = self._model.folder.calibration.get("findable")
        if not (weights and self.turn.rack_known):
            return [None] * len(plays)
        table = turns_table.frame(turns_table.rows(0, self._game, self._turns, "", ""))
        shortlist = self._model.forecast(table, self.adviser.words).shortlist[self._number - 1]
        return findable.of_plays(plays, shortlist, weights).round(4).tolist()

    def _candidates(self) -> list[Move]:
        if not self.turn.rack_known:
            raise BoardlabError(f"{self._place}: the whole rack is needed to look ahead")
        is_made = self._number <= len(self._game.events) and not self.adviser.unlisted(self.turn)
        played = self.adviser.played(self.turn, False) if is_made else None
        return self.adviser.candidates(self.turn, played)

    def _simulated(self) -> list[tuple[Move, Figures]]:
        board, rack, lead = self.turn.board, self.turn.event.rack, self.turn.lead
        return [
            (move, {"win_chance": round(win, 3), "spread": round(spread, 1), "is_worse": is_worse})
            for move, win, spread, _, is_worse in self.adviser.simulator.simulate(
                board, rack, lead, self._candidates()
            )
        ]

    def _solved(self) -> list[tuple[Move, Figures]]:
        """Only what is proven is called worse."""
        board, rack, best = self.turn.board, self.turn.event.rack, self.endgame()

        def solved(move: Move) -> tuple[Move, Ending]:
            play = rules.play(board, *move[:2]) if move.location else None
            return move, self.adviser.solver.after(board, rack, play)

        first = best.line[:1]
        others = [move for move in self._candidates() if move[:2] not in [m[:2] for m in first]]
        endings = [(move, best) for move in first] + mapped(solved, others, "solving", cores())
        return [
            (
                move,
                {
                    "win_chance": win_chance.of_final(final) if ending.exact else None,
                    "spread": final,
                    "is_worse": best.exact and ending.exact and ending.spread < best.spread,
                },
            )
            for move, ending in sorted(endings, key=lambda each: -each[1].spread)
            for final in [self.turn.lead + ending.spread]
        ]
