"""Every rack that one set of tiles can make, and the terms of a regression on a rack.

A rack here is a row of sorted tile numbers, with 0 for the blank.
"""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.leaves import TABLE_SIZE, rank
from boardlab.scrabble.engine.lexicon import TILE_KEYS, may_be_word
from boardlab.scrabble.engine.position import COUNTS

_KINDS = len(rules.TILES)
_TILES = sum(rules.COUNTS)
_IS_VOWEL = np.array([tile in "AEIOU" for tile in rules.TILES])
_BALANCE = _KINDS * _KINDS
_BINGO = _BALANCE + 3 * 8
TERMS = _BINGO + 3 * 2 * 11
TERMS_A_RACK = 21 + 2


def every_rack() -> list[Array]:
    """Return the racks of each size, from none to seven tiles."""
    by_size = [np.zeros((1, 0), np.uint8)]
    for _ in range(rules.RACK_SIZE):
        racks = by_size[-1]
        last = racks[:, -1] if racks.size else np.zeros(1)
        longer = []
        for tile, count in enumerate(rules.COUNTS):
            fitting = racks[last <= tile]
            is_spent = fitting[:, -count] == tile if count <= racks.shape[1] else False
            fitting = fitting[~np.broadcast_to(is_spent, len(fitting))]
            longer.append(np.insert(fitting, racks.shape[1], tile, axis=1))
        by_size.append(np.concatenate(longer))
    return by_size


@jit
def ways_to_draw(racks: Array) -> Array:
    """Count the ways to draw each rack from a full bag."""
    ways = np.ones(len(racks))
    for row in range(len(racks)):
        copies = 0
        for at in range(racks.shape[1]):
            tile = racks[row, at]
            copies = copies + 1 if at and tile == racks[row, at - 1] else 1
            ways[row] *= (COUNTS[tile] - copies + 1) / copies
    return ways


@jit
def terms(racks: Array, anagrams: Array) -> Array:
    """List each full rack's terms: its pairs of tiles, its vowels, and how readily it bingos.

    The last term says whether the rack spells a word, and what share of the tiles would make one
    of eight letters with it. `anagrams` knows no word of two blanks, so those racks share a term.
    """
    found = np.empty((len(racks), TERMS_A_RACK), np.int16)
    for row in range(len(racks)):
        rack = racks[row]
        column = vowels = blanks = key = 0
        for at in range(rules.RACK_SIZE):
            vowels += _IS_VOWEL[rack[at]]
            blanks += rack[at] == 0
            key += TILE_KEYS[rack[at]]
            for earlier in range(at):
                found[row, column] = rack[earlier] * _KINDS + rack[at]
                column += 1
        is_word = eighths = 0
        if blanks < 2:
            is_word = may_be_word(anagrams, key)
            for tile in range(1, _KINDS):
                eighths += COUNTS[tile] * may_be_word(anagrams, key + TILE_KEYS[tile])
        found[row, column] = _BALANCE + blanks * 8 + vowels
        found[row, column + 1] = _BINGO + (blanks * 2 + is_word) * 11 + (eighths + 9) // 10
    return found


def expected(by_size: list[Array], worths: Array) -> Array:
    """Return the table of each leave's mean worth, over the full racks that it may be drawn to."""
    table = np.zeros(TABLE_SIZE)
    for racks in by_size[:0:-1]:
        if racks.shape[1] < rules.RACK_SIZE:
            worths = _looked_up(table, racks)
        _share_with_shorter(racks, worths, table)
    return table


@jit
def _looked_up(table: Array, leaves: Array) -> Array:
    worths = np.empty(len(leaves))
    for row in range(len(leaves)):
        worths[row] = table[rank(leaves[row], leaves.shape[1])]
    return worths


@jit
def _share_with_shorter(racks: Array, worths: Array, table: Array) -> None:
    """Give each rack's worth to the leaves one tile shorter, times the chance of that draw."""
    size = racks.shape[1]
    shorter = np.empty(size, np.uint8)
    for row in range(len(racks)):
        rack = racks[row]
        copies = 0
        for at in range(size):
            copies = copies + 1 if at and rack[at] == rack[at - 1] else 1
            if at + 1 < size and rack[at + 1] == rack[at]:
                continue
            for place in range(size - 1):
                shorter[place] = rack[place + (place >= at)]
            chance = (COUNTS[rack[at]] - copies + 1) / (_TILES - size + 1)
            table[rank(shorter, size - 1)] += chance * worths[row]
