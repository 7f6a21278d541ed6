"""The model and the word lists of a worker process, which loads each of them once.

Importing this takes seconds, so the server never does. See `tasks.py`.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, writable_cache
from boardlab.core.web import processes
from boardlab.scrabble.game import Game, Turn
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.word_lists import ListChooser, Words
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.storage.players import OwnList, Players, WordChoice

KEPT = 8
"""This many compiled word lists are kept, of those that were used last."""


@cache
def forecaster(source: Source) -> Forecaster:
    return Forecaster(source.folder())


def adviser(
    source: Source, choice: WordChoice, game: Game, turns: list[Turn], on_board: Iterable[str] = ()
) -> Adviser:
    """Return the adviser that has a player's words for this game."""
    words = _chooser(source, choice).for_game(game, turns, on_board)
    if choice.own:
        words = Words(words.strict, words.broad, f"your word list, {choice.own.name}")
    return _adviser(source, words)


def adviser_for(source: Source, choice: WordChoice, lexicon: str = "") -> Adviser:
    """Return the adviser that has a player's words for any game that names this lexicon."""
    return adviser(source, choice, Game("", [], {"lexicon": lexicon}), [])


@lru_cache(KEPT)
def _adviser(source: Source, words: Words) -> Adviser:
    return Adviser(forecaster(source), words, remembers=False)


@lru_cache(KEPT)
def _chooser(source: Source, choice: WordChoice) -> ListChooser:
    own = _file_of(choice.database, choice.own) if choice.own else None
    return ListChooser(forecaster(source).lists, own, saved=choice.lexicon)


def _file_of(database: Path, own: OwnList) -> Path:
    """Copy a player's list from the database to the cache, since the engine reads a file."""
    words = Players(processes.database(database)).gzipped_words(own)
    if words is None:
        raise BoardlabError(f"The word list {own.name} has just been removed. Try again.")
    path = writable_cache("own word lists") / f"{own.digest}.txt.gz"
    with atomic(path) as scratch:
        scratch.write_bytes(words)
    return path
