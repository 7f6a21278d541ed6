"""Makes the strict word lists out of the broad ones. No official list has a part in it."""

from collections import Counter
from collections.abc import Mapping, Set

import pandas as pd

from boardlab.scrabble import lexicons
from boardlab.scrabble.formats import words as word_files
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.turns_table import stood
from boardlab.scrabble.lexicons import Family

SOURCES = ("words", "american", "vetted", "common", "spelling")
SHORTEST_TRUSTED = 7
"""From this length on, the broad North American list has almost no word of Collins alone."""
FEWEST_GAMES = 3
"""A word is attested if it stood in this many North American games."""
LEAST_SHARE = 0.3
"""Those must be this share of its games, since a Collins word stands mostly in the others."""


def write_lists(lists: Lists, sources: Mapping[str, set[str]], attested: Set[str]) -> set[str]:
    """Make every open list from the sources' words. Return the strict North American one."""
    common = sources["common"]
    collins = sources["words"]
    broad = sources["american"] or collins
    sure = american(broad, sources["vetted"] | common | attested)
    for listing, listed in (
        (lists.strict[Family.AMERICAN], sure),
        (lists.strict[Family.COLLINS], with_twos(collins | sure, lexicons.COLLINS_TWOS)),
        (lists.american, broad | sure),
        (lists.open, collins | broad | common | lexicons.COLLINS_TWOS),
        (lists.common, common),
        (lists.spelling, sources["spelling"]),
    ):
        word_files.write(listing.path, listed)
    return sure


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
    in_american = Counter[str]()
    in_any = Counter[str]()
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
