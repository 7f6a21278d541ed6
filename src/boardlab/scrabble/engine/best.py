"""The best play alone, found by looking words up and not by spelling them out.

A *stretch* is a run of squares that a play could fill. Its bound puts the dearest tile on every
premium square. Stretches are taken from the highest bound down. For each part of the rack that
could beat the best so far there, the anagrams of that part and the tiles played through are tried.
"""

from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import count_bits, inlined, jit, variable
from boardlab.scrabble.engine.lexicon import LETTERS, TILE_KEYS, Lexicon, bucket, may_be_word
from boardlab.scrabble.engine.position import (
    BLANK,
    VALUES,
    divide,
    insert_byte,
    other_rack,
    survey,
)
from boardlab.scrabble.engine.search import Workspace, less_penalty

_STRETCH = np.dtype(
    [
        ("key", "i8"),  # of the tiles played through
        ("fixed", "i2"),  # the points that do not depend on the tiles
        ("ceiling", "i2"),
        ("narrowest", "i4"),  # the letters that its most demanding square allows
        ("next", "i2"),  # the next stretch with the same bound
        ("multiplier", "u1"),
        ("line", "u1"),
        ("first", "u1"),  # where the word starts
        ("count", "u1"),
    ],
    align=True,
)
_MOST_STRETCHES = 30 * 15 * 7
_LOWEST = -128
_LEVELS = 512


@jit
def best_move(lexicon: Lexicon, leaves: Array, board: Array, rack: Array, work: Workspace) -> bool:
    """Put the play of highest equity in `work.moves[0]`; False if there is no play."""
    survey(lexicon.edges, board, work.lines)
    total = divide(leaves, rack, other_rack(board, rack), work.strides, work.parts)
    return best_of_parts(lexicon, work.lines, work.parts[:total], work.moves)


@jit
def best_of_parts(lexicon: Lexicon, lines: Array, parts: Array, moves: Array) -> bool:
    """Find the best play, once the board is surveyed and the rack divided into parts."""
    whole = parts[-1]
    anagrams = lexicon.anagrams
    opening = not lines[7, 8].tile
    members, sizes = _by_count(parts)
    stretches = np.empty(_MOST_STRETCHES, _STRETCH)
    heads = np.full(_LEVELS, -1, np.int16)
    for index in range(_stretches(lines, 15 if opening else 30, whole, stretches)):
        stretch = stretches[index]
        bound = stretch.ceiling + parts[members[stretch.count, 0]].worth
        level = min(max(0, int(bound - _LOWEST)), _LEVELS - 1)
        stretch.next = heads[level]
        heads[level] = index
    best = moves[0]
    best.equity = -np.inf
    for level in range(_LEVELS - 1, -1, -1):
        if level + 1 + _LOWEST <= best.equity and level < _LEVELS - 1:
            break
        index = heads[level]
        while index >= 0:
            stretch = stretches[index]
            index = stretch.next
            weights = 0
            for member in range(sizes[stretch.count]):
                which = members[stretch.count, member]
                part = parts[which]
                if stretch.ceiling + part.worth <= best.equity:
                    break
                if not part.letters & stretch.narrowest:
                    continue
                if part.blanks < 2 and not may_be_word(anagrams, stretch.key + part.key):
                    continue
                weights = weights or _weights(lines, stretch)
                if stretch.fixed + _dot(weights, part.values) + part.worth > best.equity:
                    _try_anagrams(lexicon, lines, stretch, part, which, moves)
    return best.equity > -np.inf


@inlined
def _by_count(parts: Array) -> tuple[Array, Array]:
    """Return, for each number of tiles, the parts by falling worth, and how many there are."""
    members = np.empty((8, 36), np.uint8)
    sizes = np.zeros(8, np.int64)
    for index in range(1, len(parts)):
        count = parts[index].count
        place = sizes[count]
        while place and parts[members[count, place - 1]].worth < parts[index].worth:
            members[count, place] = members[count, place - 1]
            place -= 1
        members[count, place] = index
        sizes[count] += 1
    return members, sizes


@jit
def _stretches(lines: Array, searched: int, rack: Any, out: Array) -> int:
    """List the first `searched` lines' stretches."""
    held = rack.count + 0
    playable = rack.letters
    dearest = rack.values & 255
    found = 0
    for line in range(searched):
        anchors = 0
        for at in range(1, 16):
            anchors |= (lines[line, at].anchor & (lines[line, at].allowed & playable != 0)) << at
        for start in range(1, 16):
            if not (anchors >> start & (1 << held) - 1 and lines[line, start].allowed & playable):
                continue
            through = key = crosses = count = anchor = doubled = again = most = 0
            multiplier = 1
            first = start
            narrowest = LETTERS
            while lines[line, first - 1].tile:
                first -= 1
                through += VALUES[lines[line, first].tile]
                key += TILE_KEYS[lines[line, first].tile & 31]
            at = start
            while count < held and lines[line, at].allowed & playable:
                here = lines[line, at]
                anchor |= here.anchor
                most += rack.values >> 8 * count & 255
                count += 1
                multiplier *= here.word_bonus
                doubled += here.letter_bonus - 1
                if here.cross >= 0:
                    again += here.letter_bonus * here.word_bonus
                    crosses += here.cross * here.word_bonus
                    if count_bits(here.allowed & playable) < count_bits(narrowest):
                        narrowest = here.allowed & playable
                at += 1
                while lines[line, at].tile:
                    through += VALUES[lines[line, at].tile]
                    key += TILE_KEYS[lines[line, at].tile & 31]
                    at += 1
                # One tile that makes words both ways is played across.
                if not anchor or at - first < 2 or (count == 1 and line >= 15 and again):
                    continue
                stretch = out[found]
                stretch.key = key
                stretch.multiplier = multiplier
                stretch.narrowest = narrowest
                stretch.fixed = through * multiplier + crosses + rules.BINGO * (count == 7)
                tiles = multiplier * (most + doubled * dearest) + again * dearest
                stretch.ceiling = stretch.fixed + tiles
                stretch.line = line
                stretch.first = first
                stretch.count = count
                found += 1
    return found


@inlined
def _weight(square: Any, stretch: Any) -> int:
    """Return what a square multiplies a tile's value by."""
    return (stretch.multiplier + square.word_bonus * (square.cross >= 0)) * square.letter_bonus


@inlined
def _weights(lines: Array, stretch: Any) -> int:
    weights = variable(0)
    at = stretch.first + 0
    left = stretch.count + 0
    while left:
        if not lines[stretch.line, at].tile:
            weights = insert_byte(weights, _weight(lines[stretch.line, at], stretch))
            left -= 1
        at += 1
    return weights


@inlined
def _dot(weights: int, values: int) -> int:
    total = 0
    while values and weights:
        total += (weights & 255) * (values & 255)
        weights = weights >> 8
        values = values >> 8
    return total


@inlined
def _try_anagrams(
    lexicon: Lexicon, lines: Array, stretch: Any, part: Any, which: int, moves: Array
) -> None:
    """A blank stands for each letter in turn. Where there is none, the tile 0 stands for itself."""
    _, anagrams, buckets, keys, spellings = lexicon
    for one in range(part.blanks > 0, 27 if part.blanks else 1):
        partly = stretch.key + part.key + TILE_KEYS[one] - TILE_KEYS[0]
        if not may_be_word(anagrams, partly):
            continue
        for two in range(one if part.blanks > 1 else 0, 27 if part.blanks > 1 else 1):
            key = partly + TILE_KEYS[two] - TILE_KEYS[0]
            if not may_be_word(anagrams, key):
                continue
            for word in range(buckets[bucket(key)], buckets[bucket(key) + 1]):
                if keys[word] == key and _lay(spellings, word, lines, stretch, one, two, moves[1]):
                    play = moves[1]
                    play.equity = less_penalty(play.points + part.worth, play, not lines[7, 8].tile)
                    if play.equity > moves[0].equity:
                        play.part = which
                        moves[0] = play


@inlined
def _lay(
    spellings: Array, word: int, lines: Array, stretch: Any, one: int, two: int, out: Any
) -> bool:
    """Score a word in a stretch, with blanks for two of its letters. False if it does not fit."""
    length = tiles = count = weights = 0
    points = stretch.fixed + 0
    common = spellings[word, 15] + 0
    while length < 15 and spellings[word, length]:
        letter = spellings[word, length]
        square = lines[stretch.line, stretch.first + length]
        if not (square.allowed >> letter & 1 or square.tile & 31 == letter):
            return False
        if not square.tile:
            tiles |= letter << 8 * count
            weights |= _weight(square, stretch) << 8 * count
            points += _weight(square, stretch) * VALUES[letter]
            common &= square.common >> letter
            count += 1
        length += 1
    for letter in (one, two):
        least = 256
        cheapest = 0
        for shift in range(0, 8 * count if letter else 0, 8):
            if tiles >> shift & 255 == letter and weights >> shift & 255 < least:
                least = weights >> shift & 255
                cheapest = shift
        points -= least * VALUES[letter]
        tiles |= (BLANK if letter else 0) << cheapest
    out.tiles = tiles
    out.points = points
    out.common = common
    out.line = stretch.line
    out.first = stretch.first
    out.count = count
    return True
