"""The best play alone: skip every anchor at which no play could beat the best so far.

A *stretch* is a run of squares that a play could fill. Its bound puts the dearest tile on every
premium square. Stretches are taken from the highest bound down, and an anchor is searched only if
some part of the rack beats the best so far there, fits the cross-words, and is an anagram of a
word together with the tiles played through.
"""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.lexicon import TILE_KEYS, Lexicon, may_be_word
from boardlab.scrabble.engine.position import VALUES, divide, insert_byte, survey
from boardlab.scrabble.engine.search import Workspace, search

_STRETCH = np.dtype(
    [
        ("key", "i8"),  # of the tiles played through
        ("fixed", "i4"),  # the points that do not depend on the tiles
        ("ceiling", "i4"),
        ("next", "i2"),  # the next stretch with the same bound
        ("multiplier", "u1"),
        ("line", "u1"),
        ("anchor", "u1"),
        ("start", "u1"),
        ("count", "u1"),
    ],
    align=True,
)
_MOST_STRETCHES = 30 * 15 * 7
_LOWEST, _LEVELS = -128, 512


@jit
def _dot(weights: int, values: int) -> int:
    total = 0
    while values and weights:
        total += (weights & 255) * (values & 255)
        weights, values = weights >> 8, values >> 8
    return total


@jit
def _stretches(lines: Array, searched: int, playable: int, dearest: Array, out: Array) -> int:
    """List the first `searched` lines' stretches. `dearest[n]` is the most n tiles are worth."""
    held, found = len(dearest) - 1, 0
    for line in range(searched):
        for start in range(1, 16):
            if not lines[line, start].allowed & playable:
                continue
            through = key = crosses = count = anchor = doubled = again = 0
            multiplier, at = 1, start - 1
            while lines[line, at].tile:
                through += VALUES[lines[line, at].tile]
                key += TILE_KEYS[lines[line, at].tile & 31]
                at -= 1
            at = start
            while count < held and lines[line, at].allowed & playable:
                here = lines[line, at]
                anchor = anchor or at * here.anchor
                count += 1
                multiplier *= here.word_bonus
                doubled += here.letter_bonus - 1
                again += here.letter_bonus * here.word_bonus * (here.cross >= 0)
                crosses += max(0, here.cross) * here.word_bonus
                at += 1
                while lines[line, at].tile:
                    through += VALUES[lines[line, at].tile]
                    key += TILE_KEYS[lines[line, at].tile & 31]
                    at += 1
                if not anchor:
                    continue
                stretch = out[found]
                stretch.key, stretch.multiplier = key, multiplier
                stretch.fixed = through * multiplier + crosses + rules.BINGO * (count == 7)
                most = multiplier * (dearest[count] + doubled * dearest[1]) + again * dearest[1]
                stretch.ceiling = stretch.fixed + most
                stretch.line, stretch.anchor, stretch.start, stretch.count = (
                    line,
                    anchor,
                    start,
                    count,
                )
                found += 1
    return found


@jit
def best_move(lexicon: Lexicon, leaves: Array, board: Array, rack: Array, work: Workspace) -> bool:
    """Put the play of highest equity in `work.moves[0]`; False if there is no play."""
    lines, parts, anagrams = work.lines, work.parts, lexicon.anagrams
    survey(lexicon.edges, board, lines)
    total = divide(leaves, board, rack, work.strides, parts)
    whole = parts[total - 1]
    # For each number of tiles: the parts by falling worth, and the dearest such tiles.
    members, sizes = np.empty((8, 36), np.uint8), np.zeros(8, np.int64)
    dearest = np.zeros(whole.count + 1, np.int64)
    for count in range(whole.count):
        dearest[count + 1] = dearest[count] + (whole.values >> 8 * count & 255)
    for index in range(1, total):
        count = parts[index].count
        place = sizes[count]
        while place and parts[members[count, place - 1]].worth < parts[index].worth:
            members[count, place] = members[count, place - 1]
            place -= 1
        members[count, place] = index
        sizes[count] += 1
    stretches, heads = np.empty(_MOST_STRETCHES, _STRETCH), np.full(_LEVELS, -1, np.int16)
    searched = 30 if board[rules.CENTRE] else 15
    for index in range(_stretches(lines, searched, whole.letters, dearest, stretches)):
        stretch = stretches[index]
        bound = stretch.ceiling + parts[members[stretch.count, 0]].worth
        level = min(max(0, int(bound - _LOWEST)), _LEVELS - 1)
        stretch.next, heads[level] = heads[level], index
    done = np.zeros((30, 16), np.bool_)
    found, best = 0, -np.inf
    for level in range(_LEVELS - 1, -1, -1):
        if level + 1 + _LOWEST <= best and level < _LEVELS - 1:
            break
        index = heads[level]
        while index >= 0:
            stretch = stretches[index]
            index, line, count = stretch.next, stretch.line + 0, stretch.count + 0
            anchor = stretch.anchor + 0
            weights = 0  # what each square multiplies a tile's value by, the highest first
            for member in range(0 if done[line, anchor] else sizes[count]):
                part = parts[members[count, member]]
                if stretch.ceiling + part.worth <= best:
                    break
                if part.blanks < 2 and not may_be_word(anagrams, stretch.key + part.key):
                    continue
                at, left = stretch.start + 0, 0 if weights else count
                while left:
                    here = lines[line, at]
                    if not here.tile:
                        weight = stretch.multiplier + here.word_bonus * (here.cross >= 0)
                        weights = insert_byte(weights, weight * here.letter_bonus)
                        left -= 1
                    at += 1
                fits = stretch.fixed + _dot(weights, part.values) + part.worth > best
                at, left = stretch.start + 0, count
                while fits and left:
                    fits = lines[line, at].tile > 0 or lines[line, at].allowed & part.letters > 0
                    left -= not lines[line, at].tile
                    at += 1
                if fits:
                    done[line, anchor] = True
                    found = search(lexicon.edges, rack, work, line, anchor, found, True)
                    best = work.moves[0].equity if found else best
                    break
    return found > 0
