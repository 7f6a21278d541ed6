"""Sets each turn beside the best play and the model's forecast."""

from dataclasses import dataclass

from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import Engine, opening_penalty
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import EXCHANGE, PASS, Turn
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.games import Replayed


@dataclass
class Verdict:
    """One event. Bookkeeping, and a turn whose rack is unknown, is shown but not judged."""

    game: str
    turn_number: int
    nickname: str
    turn_type: str
    rack: str
    location: str
    move: str
    points: int
    withdrawn: bool
    remark: str = ""
    best: int | None = None
    """The points of the play of highest equity; 0 if there is no play."""
    best_location: str | None = None
    best_move: str | None = None
    expected: float | None = None
    low: int | None = None
    high: int | None = None
    difference: float | None = None
    bingo_chance: float | None = None
    equity_lost: float | None = None
    """Against the best play or exchange. None if the record hides which tiles were exchanged."""
    missed_bingo: bool = False


class Reviewer:
    def __init__(self, model: Forecaster, words: WordList) -> None:
        self.model, self.words = model, words
        self.engine = Engine(lexicon.load(words), leaves.read_path(model.lists.leaves))

    def review(self, games: list[Replayed]) -> list[list[Verdict]]:
        """For each game, a verdict for each event."""
        rows = (
            row
            for number, each in enumerate(games)
            for row in turns_table.rows(number, *each, "", "")
        )
        turns = turns_table.frame(rows)
        if turns.empty:
            return [[] for _ in games]
        expected = self.model.forecast(turns, self.words)
        forecasts = zip(
            expected.itertuples(), (turns.tiles > 0) & ~turns_table.stood(turns), strict=True
        )
        reviewed: list[list[Verdict]] = []
        for game, replayed in games:
            reviewed.append([])
            for number, (turn, (row, withdrawn)) in enumerate(
                zip(replayed, forecasts, strict=False), 1
            ):
                name, rack, where, move, points, kind, _ = turn.event
                verdict = Verdict(
                    game.name, number, name, kind, rack, where, move, points, withdrawn
                )
                if turn.event.is_choice and turn.rack_known:
                    verdict.expected = round(row.expected, 1)
                    if "bingo" in expected:
                        verdict.bingo_chance = round(row.bingo, 3)
                    if "low" in expected:
                        verdict.low, verdict.high = int(row.low), int(row.high)
                    verdict.difference = round(points - verdict.expected, 1)
                    self._judge(turn, verdict)
                elif turn.event.is_choice:
                    verdict.remark = "rack unknown"
                reviewed[-1].append(verdict)
        return reviewed

    def _judge(self, turn: Turn, verdict: Verdict) -> None:
        board, rack = turn.board, turn.event.rack
        best = self.engine.best(board, rack)
        verdict.best = best.points if best else 0
        if best:
            verdict.best_location, verdict.best_move = best.location, best.move
        worths = self.engine.worths(board, rack)
        equity = None
        if verdict.withdrawn or verdict.turn_type == PASS:
            equity = worths[""]
        elif turn.play:
            equity = turn.play.points + worths["".join(sorted(turn.play.tiles))]
            equity -= opening_penalty(board, turn.play.board)
        elif verdict.turn_type == EXCHANGE and verdict.move[1:]:
            equity = worths.get("".join(sorted(verdict.move[1:])))
        options = [*filter(None, [best]), *self.engine.exchanges(board, rack)[:1]]
        if equity is not None:
            verdict.equity_lost = round(
                max([equity, *(each.equity for each in options)]) - equity, 1
            )
        bingoed = turn.play and len(turn.play.tiles) == rules.RACK_SIZE and not verdict.withdrawn
        verdict.missed_bingo = bool(best and best.tiles == rules.RACK_SIZE and not bingoed)
        remarks = ["withdrawn"] * verdict.withdrawn + ["missed bingo"] * verdict.missed_bingo
        if best and options[-1].equity > best.equity and verdict.equity_lost:
            remarks.append(f"better: exchange {options[-1].move[1:]}")
        verdict.remark = ", ".join(remarks)
