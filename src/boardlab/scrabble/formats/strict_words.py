"""Makes the strict word lists out of the broad ones. No official list has a part in it."""

from collections import Counter
from collections.abc import Set

import pandas as pd

from boardlab.scrabble import lexicons
from boardlab.scrabble.formats.turns_table import stood
from boardlab.scrabble.lexicons import Family

SHORTEST_TRUSTED = 7
"""From this length on, the broad North American list has almost no word of Collins alone."""
FEWEST_GAMES, LEAST_SHARE = 3, 0.3
"""A word is attested if it stood in so many North American games, and they are this share of all
the games that it stood in. A word of Collins alone stands mostly in the others."""


def american(broad: Set[str], vetted: Set[str]) -> set[str]:
    """Return the words of the broad list that are long, or that `vetted` vouches for."""
    sure = {word for word in broad if word in vetted or len(word) >= SHORTEST_TRUSTED}
    return with_twos(sure, lexicons.AMERICAN_TWOS)


def with_twos(listed: Set[str], twos: Set[str]) -> set[str]:
    """Put the published two-letter words in place of a list's own."""
    return {word for word in listed if len(word) > 2}.union(twos)


def attested(turns: pd.DataFrame, collins_only: Set[str]) -> set[str]:
    """Return the words that these games show to be North American.

    A game is taken for North American if it says so, or if it names no lexicon and none of
    `collins_only` stood in it.
    """
    in_american, in_any = Counter[str](), Counter[str]()
    plays = turns[stood(turns)].groupby(["game_id", "lexicon"]).words.agg(" ".join)
    for (_, name), text in plays.items():
        words = set(text.split())
        in_any.update(words)
        if lexicons.family(name) == Family.AMERICAN or (not name and not words & collins_only):
            in_american.update(words)
    return {
        word
        for word, games in in_american.items()
        if games >= max(FEWEST_GAMES, LEAST_SHARE * in_any[word])
    }
