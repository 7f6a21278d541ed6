"""Boils each turn's legal plays down to a short list with features, and a few totals.

The target is points, so the list holds the best play for each number of points, once among the
plays of familiar words and once among the rest.
"""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.encodings.choices.vocabulary import (
    BEGINS,
    BY_AMATEURS,
    BY_EXPERTS,
    ENDS,
    IN_COMMON,
    IN_LEXICON,
    IN_SPELLING,
    LISTS,
    MULTIPLIER,
    WITHDRAWN,
    count,
)
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import BLANK, COUNTS
from boardlab.scrabble.engine.search import Workspace, all_moves

MOST_POINTS = 255
FAMILIAR, RARE = 28, 20
"""The list's length for each kind of play."""
FEATURES = 28
TOTALS = (
    *("rare_plays", "rare_bingos", "rare_top_points", "rare_top_equity", "rare_best_points"),
    *("plays", "bingos", "top_points", "top_equity", "best_points"),
    *("exchange", "keep_all", "bot_points"),
)
_RARITY = np.concatenate([[0], -np.log2(COUNTS[1:] / COUNTS.max())])


@jit
def _byte(value: float) -> int:
    return min(255, max(0, int(value + 0.5)))


@jit
def _plays_of(counts: Array, key: int) -> int:
    plays = count(counts, key + BY_AMATEURS) + count(counts, key + BY_EXPERTS)
    return plays + 4 * (count(counts, key + LISTS) & IN_COMMON)


@jit
def _describe_words(counts: Array, salt: int, work: Workspace, index: int, out: Array) -> None:
    """Fill `out[8:]`: how well known the main word, its stem and the cross-words are."""
    move, lines = work.moves[index], work.lines
    line, at, tiles = move.line, move.first + 0, move.tiles
    key = shorter = shorter2 = shorter3 = length = crosses = bonus = 0
    first = last = recent = unplayed = doubtful = 0
    rarity, least = 0.0, 1 << 20
    while tiles or lines[line, at].tile:
        here = lines[line, at]
        letter = (here.tile or tiles) & 31
        if not here.tile:
            out[8] += 64 * (tiles & BLANK != 0)
            bonus += 2 * (here.word_bonus - 1) + here.letter_bonus - 1
            tiles >>= 8
            if here.cross >= 0:
                across, middle = (at + 14, line + 1) if line < 15 else (at - 1, line - 14)
                place, cross = middle + 0, 0
                while lines[across, place - 1].tile:
                    place -= 1
                while place == middle or lines[across, place].tile:
                    cross = (cross + (lines[across, place].tile & 31 or letter)) * MULTIPLIER
                    place += 1
                least = min(least, _plays_of(counts, cross))
                unplayed += not count(counts, cross + salt)
                doubtful += not (
                    count(counts, cross + LISTS) & IN_SPELLING or count(counts, cross + BY_AMATEURS)
                )
                crosses += 1
        shorter, shorter2, shorter3 = key, shorter, shorter2
        key = (key + letter) * MULTIPLIER
        rarity += _RARITY[letter]
        length += 1
        first, recent = key if length <= 3 else first, recent << 5 | letter
        at += 1
    stem = max(_plays_of(counts, shorter2), _plays_of(counts, shorter3)) if length > 5 else 0
    out[9], out[10], out[11] = 16 * length, 32 * crosses, _byte(24 * bonus)
    lists = count(counts, key + LISTS)
    for place, which in ((12, IN_COMMON), (22, IN_SPELLING), (23, IN_LEXICON)):
        out[place] = 96 * (lists & which != 0)
    out[24], out[25] = _byte(24 * np.log1p(count(counts, first + BEGINS))), 96 * (recent & 31 == 19)
    for back in (10, 5, 0):
        last = (last + (recent >> back & 31)) * MULTIPLIER
    out[26], out[27] = _byte(24 * np.log1p(count(counts, last + ENDS))), 48 * doubtful
    for place, which in enumerate((BY_AMATEURS, BY_EXPERTS, WITHDRAWN, salt)):
        out[13 + place] = _byte(48 * np.log1p(count(counts, key + which)))
    out[17] = _byte(48 * np.log1p(_plays_of(counts, shorter)))
    out[18] = _byte(48 * np.log1p(stem))
    out[19], out[20] = _byte(24 * np.log1p(least)), 32 * unplayed
    out[21] = _byte(64 * rarity / length)


@jit
def shortlist(
    lexicon: Lexicon,
    bot_lexicon: Lexicon,
    leaves: Array,
    counts: Array,
    work: Workspace,
    rows: Array,
    inputs: tuple[Array, Array, Array, Array],
    candidates: Array,
    totals: Array,
) -> None:
    """Fill `rows` of `candidates` and `totals` from boards, racks, players' salts and bot flags."""
    boards, racks, salts, is_bot = inputs
    moves, parts = work.moves, work.parts
    leaders = np.empty((2, MOST_POINTS + 1), np.int64)
    sizes, equities = np.empty_like(leaders), np.empty(leaders.shape)
    ranked = np.empty(FAMILIAR + 1, np.int64)
    for row in rows:
        board, rack, total = boards[row], racks[row].astype(np.int64), totals[row]
        sizes[:] = 0
        for index in range(all_moves(lexicon, leaves, board, rack, work)):
            move = moves[index]
            kind, points = move.common, min(move.points, MOST_POINTS)
            if not sizes[kind, points] or move.equity > equities[kind, points]:
                leaders[kind, points], equities[kind, points] = index, move.equity
            sizes[kind, points] += 1
            total[5 * kind] += 1
            total[5 * kind + 1] += move.count == 7
        top = -np.inf
        for kind in range(2):
            for points in range(MOST_POINTS + 1):
                top = max(top, equities[kind, points]) if sizes[kind, points] else top
        for kind in range(2):
            listed = 0
            for points in range(MOST_POINTS + 1):
                if sizes[kind, points]:
                    place = listed
                    while place and equities[kind, ranked[place - 1]] < equities[kind, points]:
                        ranked[place] = ranked[place - 1]
                        place -= 1
                    ranked[place] = total[5 * kind + 2] = points
                    listed = min(listed + 1, FAMILIAR if kind else RARE)
            if listed:
                total[5 * kind + 3], total[5 * kind + 4] = equities[kind, ranked[0]], ranked[0]
            for place in range(listed):
                points = ranked[place]
                move = moves[leaders[kind, points]]
                out = candidates[row, place if kind else FAMILIAR + place]
                out[0], out[1], out[2] = points, 24 * move.count, 128 * kind
                out[3] = _byte(48 * np.log1p(top - move.equity))
                out[4] = _byte(4 * (total[5 * kind + 3] - move.equity))
                out[5] = _byte(96 + 3 * parts[move.part].worth)
                out[6], out[7] = _byte(32 * np.log(sizes[kind, points])), 128 * (move.count == 7)
                _describe_words(counts, salts[row], work, leaders[kind, points], out)
        part_count = 1
        for tile in range(27):
            part_count *= rack[tile] + 1
        for part in range(1, part_count):
            total[10] = max(total[10], parts[part].worth)
        total[11] = parts[part_count - 1].worth
        if is_bot[row] and best_move(bot_lexicon, leaves, board, rack, work):
            total[12] = moves[0].points
