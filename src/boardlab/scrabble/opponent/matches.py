"""Games of a player against itself. They advance in step, since the network is fast on a batch."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.live import ChallengeRule, LiveGame


class Player(Protocol):
    def choose(self, positions: Sequence[Position], rng: np.random.Generator) -> list[Move]: ...


def position(game: LiveGame) -> Position:
    """Return what the player on turn knows, which is neither the other rack nor the bag."""
    return Position(game.board, game.rack, game.lead, scoreless=game.scoreless)


def self_play(player: Player, count: int, seed: int) -> list[LiveGame]:
    rng = np.random.default_rng(seed)
    seats = ("first", "second")
    games = [LiveGame.dealt(seats, ChallengeRule.VOID, f"{seed} {at}") for at in range(count)]
    while going_on := [at for at, game in enumerate(games) if not game.is_over]:
        moves = player.choose([position(games[at]) for at in going_on], rng)
        for at, move in zip(going_on, moves, strict=True):
            games[at] = games[at].moved(move.location, move.move)
    return games


def mean_score(games: Sequence[LiveGame]) -> float:
    return float(np.mean([game.score(seat) for game in games for seat in (0, 1)]))


def dial_for(points: float, dials: Array, scores: Array) -> float:
    """Return the setting that averages these points, from the `scores` of rising `dials`."""
    return float(np.interp(points, np.maximum.accumulate(scores), dials))
