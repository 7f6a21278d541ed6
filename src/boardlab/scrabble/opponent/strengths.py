"""The levels that a player chooses among. A level is the points a game that it scores."""

from collections.abc import Sequence
from typing import NamedTuple

USUAL_POINTS = 350
"""A player with no finished game is taken to average this."""
_GAMES_OF_DOUBT = 2
"""The guess counts as this many games: scores vary by 60 between games, and 40 between people."""


class Level(NamedTuple):
    name: str
    points: int


LEVELS = (
    Level("Beginner", 300),
    Level("Casual", 330),
    Level("Club", 360),
    Level("Strong", 390),
    Level("Expert", 420),
)
"""Above these stands the engine, which simulates and has no level."""
LEAST_POINTS = 270
MOST_POINTS = LEVELS[-1].points


def like(scores: Sequence[int]) -> int:
    """Return the level of a player who made these scores, drawn towards the usual if few."""
    mean = (sum(scores) + _GAMES_OF_DOUBT * USUAL_POINTS) / (len(scores) + _GAMES_OF_DOUBT)
    return min(MOST_POINTS, max(LEAST_POINTS, round(mean)))
