"""What the server asks of its workers.

The engine takes seconds to import, and much memory. So each task imports its code when it runs,
which is in a worker, and an app in which nobody opens Scrabble never does.
"""

from pathlib import Path

from boardlab.core.web import processes
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.records import Stored
from boardlab.scrabble.study.results import (
    Grade,
    PositionDrill,
    Progress,
    Ranking,
    ReviewedGame,
    WordChecks,
)
from boardlab.scrabble.study.storage.games import Games
from boardlab.scrabble.study.storage.players import WordChoice


def warm_up(source: Source, words: WordChoice) -> None:
    """Rank an opening, which loads all that the next request will need."""
    opening = f"{'/'.join(['15'] * 15)} AEINRST/ 0/0 0"
    rank_position(source, words, opening, None, simulate=True)


def review(source: Source, words: WordChoice, game: Stored) -> ReviewedGame:
    from boardlab.scrabble.study.background import reviewing

    return reviewing.review(source, words, game)


def rank_turn(
    source: Source, words: WordChoice, game: Stored, turn: int, tried: str | None
) -> Ranking:
    from boardlab.scrabble.study.background import analysing

    return analysing.ranking(source, words, analysing.turn_of(game, turn), tried, simulate=True)


def rank_position(
    source: Source, words: WordChoice, cgp: str, tried: str | None, simulate: bool
) -> Ranking:
    from boardlab.scrabble.study.background import analysing

    return analysing.ranking(source, words, analysing.position_of(cgp), tried, simulate)


def check_words(
    source: Source, words: WordChoice, game: Stored | None, lexicon: str, asked: list[str]
) -> WordChecks:
    from boardlab.scrabble.study.background import analysing

    return analysing.check_words(source, words, game, lexicon, asked)


def grade(
    source: Source, words: WordChoice, game: Stored, drill: PositionDrill, answer: str
) -> Grade:
    from boardlab.scrabble.study.background import analysing

    return analysing.grade(source, words, game, drill, answer)


def progress(database: Path, user: int) -> Progress:
    from boardlab.scrabble.study.background import trends

    return trends.progress(Games(processes.database(database), user).losses())
