"""Sums the verdicts up by player, and by game for a trend."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import identity, judging, study, warm_up, word_lists
from boardlab.scrabble.review.advice import Adviser, Depth
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.study import Study


@dataclass
class Summary:
    nickname: str
    games: int
    turns: int
    points: int
    expected: float
    missed_bingos: int
    equity_lost: float
    tiles: float | None
    """The luck of the draws, in points. It is None if the record shows no draw."""
    play: float | None
    """The points from taking more or less than the usual share of what was offered."""
    spread_lost: float
    turns_costed: int
    """These are the turns whose loss is known."""

    @property
    def lost_per_turn(self) -> float | None:
        return self.spread_lost / self.turns_costed if self.turns_costed else None


def summarise(games: list[list[Judged]], nickname: str, usual_share: float | None) -> Summary:
    own = [[each.verdict for each in game if each.verdict.nickname == nickname] for game in games]
    judged = [v for game in own for v in game if v.expected is not None]
    losses = [v.spread_lost for v in judged if v.spread_lost is not None]
    luck = [v.luck for v in judged if v.luck is not None]
    points = sum(v.points for v in judged if not v.withdrawn)
    offered = sum(v.best or 0 for v in judged)
    return Summary(
        nickname,
        games=sum(map(bool, own)),
        turns=len(judged),
        points=points,
        expected=round(sum(v.expected or 0.0 for v in judged), 1),
        missed_bingos=sum(v.missed_bingo for v in judged),
        equity_lost=round(sum(v.equity_lost or 0.0 for v in judged), 1),
        tiles=round(sum(luck), 1) if luck else None,
        play=None if usual_share is None else round(points - usual_share * offered, 1),
        spread_lost=round(sum(losses), 1),
        turns_costed=len(losses),
    )


class GameSummary(NamedTuple):
    """One player's part in one game."""

    game: str
    date: str | None
    summary: Summary

    def as_json(self) -> dict[str, Any]:
        return {"game": self.game, "date": self.date} | asdict(self.summary)


@dataclass
class Review:
    """What the page and the terminal both show."""

    model: str
    """A sentence that says which model was used."""
    depth: Depth
    usual_share: float | None
    games: list[list[Judged]]
    advisers: list[Adviser]
    """One for each game."""
    followed: str | None
    """The player who is studied. Of one game both are, unless one was named."""
    players: list[Summary]
    by_game: list[GameSummary]
    """The followed player's, if there are several games."""
    study: Study

    @property
    def words(self) -> str:
        descriptions = dict.fromkeys(each.words.description for each in self.advisers)
        return "; and ".join(descriptions)

    @property
    def trend(self) -> list[GameSummary]:
        """Return the games that have a date, in order, unless they were all played on one day."""
        dated = [each for each in self.by_game if each.date]
        return dated if len({each.date for each in dated}) > 1 else []

    def drift(self) -> tuple[float, float] | None:
        """Return the points lost a turn in the first half of the trend, and in the second."""
        judged = [each.summary for each in self.trend if each.summary.turns_costed]
        if len(judged) < 2:
            return None
        first, second = (
            sum(s.spread_lost for s in half) / sum(s.turns_costed for s in half)
            for half in (judged[: len(judged) // 2], judged[len(judged) // 2 :])
        )
        return first, second

    def as_json(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "verified": not any(each.words.strict.is_open for each in self.advisers),
            "model": self.model,
            "turns": [asdict(each.verdict) for game in self.games for each in game],
            "players": [asdict(summary) for summary in self.players],
            "games": [each.as_json() for each in self.by_game],
            "trend": [each.as_json() for each in self.trend],
            "study": {
                "turns": [asdict(each.verdict) for each in self.study.worst],
                "losses": [asdict(each) for each in self.study.losses],
                "words": [asdict(each) for each in self.study.words],
            },
        }


def review(
    model: Forecaster,
    games: list[Replayed],
    words: Path | None,
    player: str | None,
    lexicon: str | None = None,
    depth: Depth = "default",
) -> Review:
    """With several games and no `player`, whoever played in the most is followed."""
    with nullcontext() if depth == "quick" else warm_up.compiling_searches():
        workspace = model.folder.workspace
        choice = word_lists.ListChooser.with_settings(workspace, model.lists, words, lexicon)
        adviser_for = cache(lambda lists: Adviser(model, lists))
        advisers = [adviser_for(choice.for_game(*each)) for each in games]
        forecasts = judging.forecast(model, games, [each.words.broad for each in advisers])
    judged = judging.judge(model, games, advisers, forecasts, depth)
    appearances = Counter(name for game, _ in games for name in game.players)
    names = [name for name, _ in appearances.most_common()]
    is_folder = len(games) > 1
    share = model.resources.usual_share
    followed = player or (names[0] if is_folder else None)
    by_game = [
        GameSummary(game.name, identity.day(game), summarise([turns], followed, share))
        for (game, _), turns in zip(games, judged, strict=True)
        if is_folder and followed and followed in game.players
    ]
    shown = [player] if player and is_folder else names
    studied = [
        each for game in judged for each in game if followed in (None, each.verdict.nickname)
    ]
    return Review(
        model.folder.description,
        depth,
        share,
        judged,
        advisers,
        followed,
        [summarise(judged, name, share) for name in shown],
        by_game,
        study.study(studied, depth, model.lists.common.words),
    )
