"""A quick player for tests of whole games, who knows only common words."""

from functools import cache

import numpy as np

from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine
from boardlab.scrabble.formats.lists import PACKAGED, WordList


@cache
def _engine():
    words = lexicon.load(WordList(PACKAGED / "common.txt.gz"))
    return Engine(words, np.zeros(leaves.TABLE_SIZE, np.float32))


def greedy(board, rack):
    """The play of most points, or a pass. The board may be as the app sends it."""
    if isinstance(board, str):
        board = board.replace(".", "\0").encode()
    return _engine().best(board, rack) or PASS


def typed(move):
    return f"{move.location} {move.move}".strip()
