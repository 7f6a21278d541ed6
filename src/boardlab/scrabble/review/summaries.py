"""Sums the verdicts up by player, and by game for a trend."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from boardlab.core.base.arrays import Array
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.games import Replayed, describe, word_list
from boardlab.scrabble.review.verdicts import Reviewer, Verdict


@dataclass
class Summary:
    """`tiles` and `play` add up to the points scored above the training data's typical player.

    They are None under a model that does not know what a typical player was offered.
    """

    nickname: str
    games: int
    turns: int
    points: int
    expected: float
    missed_bingos: int
    equity_lost: float
    tiles: float | None
    """From being offered better or worse plays than usual."""
    play: float | None
    """From taking more or less than the usual share of what was offered."""

    @property
    def lost_per_turn(self) -> float | None:
        return self.equity_lost / self.turns if self.turns else None


def summarise(verdicts: list[Verdict], nickname: str, typical: Array | None) -> Summary:
    """`typical` is the training turns' mean points: of the best play, and as scored."""
    judged = [v for v in verdicts if v.nickname == nickname and v.expected is not None]
    points = sum(v.points for v in judged if not v.withdrawn)
    tiles = play = None
    if typical is not None:
        typical_best, typical_points = map(float, typical)
        usual = sum(v.best or 0 for v in judged) * typical_points / typical_best
        tiles, play = round(usual - typical_points * len(judged), 1), round(points - usual, 1)
    return Summary(
        nickname,
        games=len({v.game for v in verdicts if v.nickname == nickname}),
        turns=len(judged),
        points=points,
        expected=round(sum(v.expected or 0.0 for v in judged), 1),
        missed_bingos=sum(v.missed_bingo for v in judged),
        equity_lost=round(sum(v.equity_lost or 0.0 for v in judged), 1),
        tiles=tiles,
        play=play,
    )


@dataclass
class Review:
    """What the page and the terminal both show."""

    words: str
    model_name: str
    profile: str
    verified: bool
    games: list[list[Verdict]]
    players: list[Summary]
    trend: list[tuple[str, Summary]]
    """With several games, one player's summary of each, in the order given."""

    @property
    def model(self) -> str:
        return f"{self.model_name}, trained on the {self.profile} data"

    def drift(self) -> tuple[float, float] | None:
        """The equity lost a turn in the first half of the trend's games, and in the second."""
        judged = [summary for _, summary in self.trend if summary.turns]
        if len(judged) < 2:
            return None
        halves = (judged[: len(judged) // 2], judged[len(judged) // 2 :])
        first, second = (sum(s.equity_lost for s in h) / sum(s.turns for s in h) for h in halves)
        return first, second


def review(
    model: Forecaster, games: list[Replayed], words: Path | None, player: str | None
) -> Review:
    """With several games and no `player`, the trend is that of whoever played in the most."""
    reviewer = Reviewer(model, word_list(model.folder.workspace, model.lists, words, games))
    by_game, typical = reviewer.review(games), model.typical
    every = [verdict for verdicts in by_game for verdict in verdicts]
    appearances = Counter(name for game, _ in games for name in game.players)
    names = [name for name, _ in appearances.most_common()]
    followed = player or names[0]
    trend = [
        (game.name, summarise(verdicts, followed, typical))
        for (game, _), verdicts in zip(games, by_game, strict=True)
        if len(games) > 1 and followed in game.players
    ]
    players = [
        summarise(every, name, typical) for name in ([followed] if player and trend else names)
    ]
    return Review(
        describe(reviewer.words),
        model.folder.name,
        model.profile,
        not reviewer.words.is_open,
        by_game,
        players,
        trend,
    )
