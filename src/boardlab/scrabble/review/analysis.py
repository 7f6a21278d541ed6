"""Sets each turn beside the best play and the model's forecast, and sums that up by player."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from boardlab.core import tensors
from boardlab.core.base.layout import Layout
from boardlab.core.network import Network, read_calibration, require_file
from boardlab.scrabble import rules, table
from boardlab.scrabble.encodings.choices.encoding import encode_new
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import Engine, opening_penalty
from boardlab.scrabble.forecast import forecast
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.game import EXCHANGE, PASS, Turn
from boardlab.scrabble.review.games import Replayed, describe, word_list

MODEL = "best"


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


@dataclass
class Summary:
    """`tiles` and `play` add up to the points scored above the training data's typical player."""

    nickname: str
    games: int
    turns: int
    points: int
    expected: float
    missed_bingos: int
    equity_lost: float
    tiles: float
    """From being offered better or worse plays than usual."""
    play: float
    """From taking more or less than the usual share of what was offered."""

    @property
    def lost_per_turn(self) -> float | None:
        return self.equity_lost / self.turns if self.turns else None


class Reviewer:
    def __init__(self, workspace: Path, lists: Lists, words: WordList) -> None:
        layout = Layout("scrabble", workspace)
        self.words, self.lists = words, lists
        self.network = Network(layout.network(MODEL))
        self.calibration = read_calibration(layout.calibration(MODEL))
        self.memory = tensors.load(require_file(layout.tensors(MODEL))).memory
        self.engine = Engine(lexicon.load(words), leaves.read_path(self.lists.leaves))

    def review(self, games: list[Replayed]) -> list[list[Verdict]]:
        """For each game, a verdict for each event."""
        rows = (
            row for number, each in enumerate(games) for row in table.rows(number, *each, "", "")
        )
        turns = table.frame(rows)
        if turns.empty:
            return [[] for _ in games]
        arrays = encode_new(turns, self.lists, self.memory, self.words)
        expected = forecast(self.network, self.calibration, turns, arrays, np.arange(len(turns)))
        forecasts = zip(expected.itertuples(), (turns.tiles > 0) & ~table.stood(turns), strict=True)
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
                    verdict.expected, verdict.bingo_chance = (
                        round(row.expected, 1),
                        round(row.bingo, 3),
                    )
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

    def summarise(self, verdicts: list[Verdict], nickname: str) -> Summary:
        judged = [v for v in verdicts if v.nickname == nickname and v.expected is not None]
        typical_best, typical_points = map(float, self.memory["typical"])
        points = sum(v.points for v in judged if not v.withdrawn)
        usual = sum(v.best or 0 for v in judged) * typical_points / typical_best
        return Summary(
            nickname,
            games=len({v.game for v in verdicts if v.nickname == nickname}),
            turns=len(judged),
            points=points,
            expected=round(sum(v.expected or 0.0 for v in judged), 1),
            missed_bingos=sum(v.missed_bingo for v in judged),
            equity_lost=round(sum(v.equity_lost or 0.0 for v in judged), 1),
            tiles=round(usual - typical_points * len(judged), 1),
            play=round(points - usual, 1),
        )


@dataclass
class Review:
    """What the page and the terminal both show."""

    words: str
    profile: str
    verified: bool
    games: list[list[Verdict]]
    players: list[Summary]
    trend: list[tuple[str, Summary]]
    """With several games, one player's summary of each, in the order given."""

    @property
    def model(self) -> str:
        return f"{MODEL}, trained on the {self.profile} data"

    def drift(self) -> tuple[float, float] | None:
        """The equity lost a turn in the first half of the trend's games, and in the second."""
        judged = [summary for _, summary in self.trend if summary.turns]
        if len(judged) < 2:
            return None
        halves = (judged[: len(judged) // 2], judged[len(judged) // 2 :])
        first, second = (sum(s.equity_lost for s in h) / sum(s.turns for s in h) for h in halves)
        return first, second


def review(
    workspace: Path, games: list[Replayed], words: Path | None, player: str | None
) -> Review:
    """With several games and no `player`, the trend is that of whoever played in the most."""
    lists = Lists(Layout("scrabble", workspace).clean)
    reviewer = Reviewer(workspace, lists, word_list(workspace, lists, words, games))
    by_game = reviewer.review(games)
    every = [verdict for verdicts in by_game for verdict in verdicts]
    appearances = Counter(name for game, _ in games for name in game.players)
    names = [name for name, _ in appearances.most_common()]
    followed = player or names[0]
    trend = [
        (game.name, reviewer.summarise(verdicts, followed))
        for (game, _), verdicts in zip(games, by_game, strict=True)
        if len(games) > 1 and followed in game.players
    ]
    players = [
        reviewer.summarise(every, name) for name in ([followed] if player and trend else names)
    ]
    return Review(
        describe(reviewer.words), lists.profile, not reviewer.words.is_open, by_game, players, trend
    )
