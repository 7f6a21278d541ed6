"""The best play alone: skip every anchor at which no play could beat the best so far."""

import numpy as np

from boardlab.core.tensors import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.lexicon import TILE_KEYS, Lexicon, may_be_word
from boardlab.scrabble.engine.position import VALUES, divide, survey
from boardlab.scrabble.engine.search import Workspace, search


@jit
def best_move(lexicon: Lexicon, leaves: Array, board: Array, rack: Array, work: Workspace) -> bool:
    """Put the play of highest equity in `work.moves[0]`; False if there is no play.

    For each stretch of squares that a play could fill from an anchor, each part of the rack is
    bounded by putting its dearest tiles on the best squares. The anchor is searched only if some
    part's bound beats the best so far, it fits the cross-words, and it is an anagram of a word.
    """
    lines, parts, anagrams = work.lines, work.parts, lexicon.anagrams
    survey(lexicon.edges, board, lines)
    total = divide(leaves, board, rack, work.strides, parts)
    # By number of tiles: the parts, their best worth, and the highest value in each place.
    members, sizes = np.empty((8, 35), np.uint8), np.zeros(8, np.int64)
    worths, dearest = np.full(8, -np.inf), np.zeros((8, 7), np.int64)
    for index in range(1, total):
        count = parts[index].count
        members[count, sizes[count]] = index
        sizes[count] += 1
        worths[count] = max(worths[count], parts[index].worth)
        for place in range(count):
            dearest[count, place] = max(dearest[count, place], parts[index].values[place])
    held, playable = parts[total - 1].count, parts[total - 1].letters
    filled, weights = np.empty(8, np.int64), np.empty(8, np.int64)
    found, best = 0, -np.inf
    for line in range(30 if board[rules.CENTRE] else 15):
        for anchor in range(1, 16):
            if not (lines[line, anchor].anchor and lines[line, anchor].allowed & playable):
                continue
            most = 0
            for start in range(anchor, max(0, anchor - held), -1):
                if start < anchor and (lines[line, start].anchor or lines[line, start].tile):
                    break
                through = key = crosses = count = 0
                multiplier, at = 1, start - 1
                while lines[line, at].tile:
                    through += VALUES[lines[line, at].tile]
                    key += TILE_KEYS[lines[line, at].tile & 31]
                    at -= 1
                at = start
                while count < held and lines[line, at].allowed & playable:
                    here = lines[line, at]
                    filled[count] = at
                    count += 1
                    multiplier *= here.word_bonus
                    crosses += max(0, here.cross) * here.word_bonus
                    at += 1
                    while lines[line, at].tile:
                        through += VALUES[lines[line, at].tile]
                        key += TILE_KEYS[lines[line, at].tile & 31]
                        at += 1
                    if at <= anchor or count <= most:
                        continue
                    for index in range(count):
                        here = lines[line, filled[index]]
                        weight = here.letter_bonus * (
                            multiplier + here.word_bonus * (here.cross >= 0)
                        )
                        place = index
                        while place and weights[place - 1] < weight:
                            weights[place] = weights[place - 1]
                            place -= 1
                        weights[place] = weight
                    fixed = through * multiplier + crosses + rules.BINGO * (count == 7)
                    ceiling = fixed
                    for place in range(count):
                        ceiling += weights[place] * dearest[count, place]
                    if ceiling + worths[count] <= best:
                        continue
                    for member in range(sizes[count]):
                        part, points = parts[members[count, member]], fixed
                        for place in range(count):
                            points += weights[place] * part.values[place]
                        if points + part.worth <= best:
                            continue
                        fits = part.blanks > 1 or may_be_word(anagrams, key + part.key)
                        for place in range(count if fits else 0):
                            fits &= lines[line, filled[place]].allowed & part.letters != 0
                        if fits:
                            most = count
                            break
            if most:
                found = search(lexicon.edges, rack, work, line, anchor, found, most, True)
                best = work.moves[0].equity if found else best
    return found > 0
