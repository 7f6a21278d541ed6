"""Sums the verdicts up by player, and by game for a trend."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from boardlab.core.base.arrays import Array
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import study, verdicts, word_lists
from boardlab.scrabble.review.advice import Adviser, Depth
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.study import Judged, Study
from boardlab.scrabble.review.verdicts import Verdict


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
    spread_lost: float
    turns_costed: int
    """Those whose loss is known."""

    @property
    def lost_per_turn(self) -> float | None:
        return self.spread_lost / self.turns_costed if self.turns_costed else None


def summarise(games: list[list[Verdict]], nickname: str, typical: Array | None) -> Summary:
    """`typical` is the training turns' mean points: of the best play, and as scored."""
    own = [[v for v in game if v.nickname == nickname] for game in games]
    judged = [v for game in own for v in game if v.expected is not None]
    losses = [v.spread_lost for v in judged if v.spread_lost is not None]
    points = sum(v.points for v in judged if not v.withdrawn)
    tiles = play = None
    if typical is not None:
        typical_best, typical_points = map(float, typical)
        usual = sum(v.best or 0 for v in judged) * typical_points / typical_best
        tiles, play = round(usual - typical_points * len(judged), 1), round(points - usual, 1)
    return Summary(
        nickname,
        games=sum(map(bool, own)),
        turns=len(judged),
        points=points,
        expected=round(sum(v.expected or 0.0 for v in judged), 1),
        missed_bingos=sum(v.missed_bingo for v in judged),
        equity_lost=round(sum(v.equity_lost or 0.0 for v in judged), 1),
        tiles=tiles,
        play=play,
        spread_lost=round(sum(losses), 1),
        turns_costed=len(losses),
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
    study: Study
    """That player's. Of one game, both players' unless one was named."""
    depth: Depth
    advisers: list[Adviser]
    """One for each game."""
    typical: Array | None

    @property
    def model(self) -> str:
        return f"{self.model_name}, trained on the {self.profile} data"

    def as_json(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "verified": self.verified,
            "model": self.model,
            "turns": [asdict(verdict) for game in self.games for verdict in game],
            "players": [asdict(summary) for summary in self.players],
            "trend": [{"game": name} | asdict(summary) for name, summary in self.trend],
            "study": {
                "turns": [asdict(each.verdict) for each in self.study.worst],
                "losses": [asdict(each) for each in self.study.losses],
                "words": [asdict(each) for each in self.study.words],
            },
        }

    def drift(self) -> tuple[float, float] | None:
        """The points lost a turn in the first half of the trend's games, and in the second."""
        judged = [summary for _, summary in self.trend if summary.turns_costed]
        if len(judged) < 2:
            return None
        first, second = (
            sum(s.spread_lost for s in half) / sum(s.turns_costed for s in half)
            for half in (judged[: len(judged) // 2], judged[len(judged) // 2 :])
        )
        return first, second


def review(
    model: Forecaster,
    games: list[Replayed],
    words: Path | None,
    player: str | None,
    lexicon: str | None = None,
    depth: Depth = "default",
) -> Review:
    """With several games and no `player`, the trend is that of whoever played in the most."""
    choice = word_lists.Choice(model.folder.workspace, model.lists, words, lexicon)
    lists = [choice.for_game(game) for game, _ in games]
    by_list = {each: Adviser(model, each) for each in dict.fromkeys(lists)}
    advisers, typical = [by_list[each] for each in lists], model.typical
    by_game = verdicts.review(model, games, advisers, depth)
    appearances = Counter(name for game, _ in games for name in game.players)
    names = [name for name, _ in appearances.most_common()]
    followed = player or names[0]
    trend = [
        (game.name, summarise([judged], followed, typical))
        for (game, _), judged in zip(games, by_game, strict=True)
        if len(games) > 1 and followed in game.players
    ]
    shown = [followed] if player and trend else names
    studied = (
        Judged(number, turn, verdict)
        for number, (_, turns) in enumerate(games)
        for turn, verdict in zip(turns, by_game[number], strict=True)
        if verdict.nickname == followed or not (player or trend)
    )
    return Review(
        " and ".join(map(word_lists.describe, by_list)),
        model.folder.name,
        model.profile,
        not any(each.is_open for each in by_list),
        by_game,
        [summarise(by_game, name, typical) for name in shown],
        trend,
        study.study(studied),
        depth,
        advisers,
        typical,
    )
