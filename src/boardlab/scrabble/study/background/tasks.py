"""What the server asks of the engine's processes.

The engine takes seconds to import, and much memory. So each task imports it when it runs, which is
in a worker, and an app in which nobody opens Scrabble never does.
"""

from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.results import ReviewedGame
from boardlab.scrabble.study.storage.players import WordChoice


def review(source: Source, words: WordChoice, name: str, record: str) -> ReviewedGame:
    from boardlab.scrabble.study.background import reviewing

    return reviewing.review(source, words, name, record)
