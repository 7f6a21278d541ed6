"""How often words were played, as a hash table that compiled code can read."""

import zlib
from collections.abc import Mapping, Set

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array, Arrays
from boardlab.scrabble.engine.jit import inlined, jit, wrapping_product
from boardlab.scrabble.formats.turns_table import stood

# A word's key plus one of these, or plus a player's salt, is looked up.
LISTS, BY_AMATEURS, BY_EXPERTS, WITHDRAWN, BEGINS, ENDS = range(1, 7)
NOBODY = 7
"""A salt that is no player's."""
IN_COMMON, IN_SPELLING, IN_LEXICON = 1, 2, 4
"""The bits of a word's LISTS entry."""
AFFIX = 3
MULTIPLIER = 0x2545F4914F6CDD1D
PLAYS_TO_BE_FAMILIAR = 4


def keys(words: Array) -> Array:
    letters = np.asarray(words, "S15").view(np.uint8).reshape(-1, 15) & 31
    key = np.zeros(len(letters), np.int64)
    for column in letters.T:
        key = np.where(column, (key + column) * MULTIPLIER, key)
    return key


@inlined
def extended(key: int, letter: int) -> int:
    """Return the key of a word that is one letter longer, as `keys` would give it."""
    return wrapping_product(key + letter, MULTIPLIER)


def salts(nicknames: pd.Series) -> Array:
    codes, names = pd.factorize(nicknames.str.lower())
    return np.array([zlib.crc32(name.encode()) + 8 for name in names], np.int64)[codes]


def formed(turns: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each word of each play, with the play's row as its index."""
    plays = turns[["words", "nickname", "source"]].assign(stood=stood(turns))[turns.tiles > 0]
    plays = plays.assign(salt=salts(plays.nickname), expert=plays.source == "tournament")
    words = plays[["words", "stood", "salt", "expert"]].assign(words=plays.words.str.split())
    words = words.explode("words")
    return words.assign(key=keys(words.words.to_numpy()))


def learn(words: pd.DataFrame) -> dict[str, Array]:
    """Learn `entries` and their `counts`, and the `familiar` words, from the rows of `formed`.

    BEGINS and ENDS count the first and last letters of long words.
    """
    good = words[words.stood]
    long = good.words[good.words.str.len() >= 7]
    entries = [
        keys(long.str[:AFFIX].to_numpy()) + BEGINS,
        keys(long.str[-AFFIX:].to_numpy()) + ENDS,
        good.key + np.where(good.expert, BY_EXPERTS, BY_AMATEURS),
        good.key + good.salt,
        words.key[~words.stood] + WITHDRAWN,
    ]
    plays = good.words.value_counts().sort_index()
    distinct, counts = np.unique(np.concatenate(entries), return_counts=True)
    return {
        "entries": distinct,
        "counts": counts,
        "familiar": plays.index[plays >= PLAYS_TO_BE_FAMILIAR].to_numpy(dtype="S15"),
    }


def membership(lists: Mapping[int, Set[str]]) -> tuple[Array, Array]:
    """Return the LISTS entries, from each list under its bit."""
    entries = [keys(np.array(list(words))) + LISTS for words in lists.values()]
    distinct, place = np.unique(np.concatenate(entries), return_inverse=True)
    bits = np.repeat(list(lists), [len(each) for each in entries])
    return distinct, np.bincount(place, bits).astype(np.int64)


def dialect(turns: pd.DataFrame, words: pd.DataFrame, learned: Arrays) -> Array:
    """Return signs, in the words played earlier in the game, that it uses the larger Collins
    lexicon: words that experts play often and amateurs never, and words that only experts have
    played.
    """
    counts = pd.Series(learned["counts"], learned["entries"])
    words = words[words.stood & words.index.isin(turns.index)]
    experts, amateurs = (
        counts.reindex(words.key + who, fill_value=0).to_numpy()
        for who in (BY_EXPERTS, BY_AMATEURS)
    )
    signs = pd.DataFrame(
        {"sure": (experts >= 8) & (amateurs == 0), "faint": (experts > 0) & (amateurs == 0)},
        words.index,
    )
    by_turn = signs.groupby(level=0).sum().reindex(turns.index, fill_value=0)
    earlier = by_turn.groupby(turns.game_id).cumsum() - by_turn
    return np.log1p(earlier.to_numpy(np.float32))


@jit
def tabulate(entries: Array, counts: Array) -> Array:
    slots = 16
    while slots < 2 * len(entries):
        slots *= 2
    table = np.zeros((slots, 2), np.int64)
    for index in range(len(entries)):
        slot = wrapping_product(entries[index], MULTIPLIER) >> 32
        while table[slot & (slots - 1), 1]:
            slot += 1
        table[slot & (slots - 1), 0] = entries[index]
        table[slot & (slots - 1), 1] = counts[index]
    return table


@jit
def count(table: Array, key: int) -> int:
    mask = len(table) - 1
    slot = wrapping_product(key, MULTIPLIER) >> 32
    while table[slot & mask, 1] and table[slot & mask, 0] != key:
        slot += 1
    return table[slot & mask, 1]
