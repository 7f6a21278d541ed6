"""Boils each turn's legal plays down to a short list with features, and a few totals.

The target is points, so the list holds the best play for each number of points, once among the
plays of familiar words and once among the rest.
"""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings.choices.details import describe_place, describe_tiles, main_word
from boardlab.scrabble.encodings.choices.vocabulary import (
    AFFIX,
    BEGINS,
    BY_AMATEURS,
    BY_EXPERTS,
    ENDS,
    IN_COMMON,
    IN_LEXICON,
    IN_SPELLING,
    LISTS,
    WITHDRAWN,
    count,
    extended,
)
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import BLANK, COUNTS
from boardlab.scrabble.engine.search import Workspace, all_moves
from boardlab.scrabble.formats.play_features import Detail, Feature

MOST_POINTS = 255
FAMILIAR = 28
"""The list holds this many plays of familiar words."""
RARE = 20
"""The list holds this many plays of rare words."""
TOTALS = (
    *("rare_plays", "rare_bingos", "rare_top_points", "rare_top_equity", "rare_best_points"),
    *("plays", "bingos", "top_points", "top_equity", "best_points"),
    *("exchange", "keep_all", "bot_points"),
)
BINGO_WORDS = ("words", "words_played_before", "plays", "plays_by_this_player")
"""These count a turn's different bingo words, and how often they have been played."""
MOST_BINGO_WORDS = 64
_S = rules.TILES.index("S")
_PER_KIND = 5
_PLAYS, _BINGOS, _TOP_POINTS, _TOP_EQUITY, _BEST_POINTS = range(_PER_KIND)
_EXCHANGE, _KEEP_ALL, _BOT_POINTS = range(2 * _PER_KIND, len(TOTALS))
_RARITY = np.concatenate([[0], -np.log2(COUNTS[1:] / COUNTS.max())])


@jit
def _byte(value: float) -> int:
    return min(255, max(0, int(value + 0.5)))


@jit
def _logged(scale: int, value: float) -> int:
    return _byte(scale * np.log1p(value))


@jit
def _plays_of(counts: Array, key: int) -> int:
    plays = count(counts, key + BY_AMATEURS) + count(counts, key + BY_EXPERTS)
    return plays + 4 * (count(counts, key + LISTS) & IN_COMMON)


@jit
def _describe_words(counts: Array, salt: int, work: Workspace, index: int, out: Array) -> None:
    """Fill in how well known the main word, its stem and the cross-words are."""
    move = work.moves[index]
    lines = work.lines
    line = move.line
    at = move.first + 0
    tiles = move.tiles  # It holds the tiles that are still to place, a byte each.
    # A key is the hash of a word. These are of the main word so far, and of it less 1 to 3 letters.
    key = shorter = shorter2 = shorter3 = 0
    beginning = ending = 0
    recent = 0  # It holds the latest letters, five bits each.
    length = bonus = 0
    crosses = unplayed = doubtful = 0
    rarity = 0.0
    least = 1 << 20
    while tiles or lines[line, at].tile:
        here = lines[line, at]
        letter = (here.tile or tiles) & 31
        if not here.tile:
            out[Feature.BLANKS] += 64 * (tiles & BLANK != 0)
            bonus += 2 * (here.word_bonus - 1) + here.letter_bonus - 1
            tiles >>= 8
            if here.cross >= 0:
                # The cross-word lies along another line. Walk to its start, and then hash it.
                across, middle = (at + 14, line + 1) if line < 15 else (at - 1, line - 14)
                place = middle + 0
                cross = 0
                while lines[across, place - 1].tile:
                    place -= 1
                while place == middle or lines[across, place].tile:
                    cross = extended(cross, lines[across, place].tile & 31 or letter)
                    place += 1
                least = min(least, _plays_of(counts, cross))
                unplayed += not count(counts, cross + salt)
                doubtful += not (
                    count(counts, cross + LISTS) & IN_SPELLING or count(counts, cross + BY_AMATEURS)
                )
                crosses += 1
        shorter, shorter2, shorter3 = key, shorter, shorter2
        key = extended(key, letter)
        rarity += _RARITY[letter]
        length += 1
        beginning = key if length <= AFFIX else beginning
        recent = recent << 5 | letter
        at += 1
    stem = max(_plays_of(counts, shorter2), _plays_of(counts, shorter3)) if length > 5 else 0
    lists = count(counts, key + LISTS)
    out[Feature.LENGTH] = 16 * length
    out[Feature.PREMIUMS] = _byte(24 * bonus)
    out[Feature.LETTER_RARITY] = _byte(64 * rarity / length)
    out[Feature.ENDS_IN_S] = 96 * (recent & 31 == _S)
    out[Feature.IN_COMMON] = 96 * (lists & IN_COMMON != 0)
    out[Feature.IN_SPELLING] = 96 * (lists & IN_SPELLING != 0)
    out[Feature.IN_LEXICON] = 96 * (lists & IN_LEXICON != 0)
    out[Feature.PLAYS_BY_AMATEURS] = _logged(48, count(counts, key + BY_AMATEURS))
    out[Feature.PLAYS_BY_EXPERTS] = _logged(48, count(counts, key + BY_EXPERTS))
    out[Feature.PLAYS_BY_THIS_PLAYER] = _logged(48, count(counts, key + salt))
    out[Feature.TIMES_WITHDRAWN] = _logged(48, count(counts, key + WITHDRAWN))
    out[Feature.PLAYS_LESS_LAST_LETTER] = _logged(48, _plays_of(counts, shorter))
    out[Feature.PLAYS_OF_STEM] = _logged(48, stem)
    out[Feature.PLAYS_OF_BEGINNING] = _logged(24, count(counts, beginning + BEGINS))
    for back in (10, 5, 0):
        ending = extended(ending, recent >> back & 31)
    out[Feature.PLAYS_OF_ENDING] = _logged(24, count(counts, ending + ENDS))
    out[Feature.CROSS_WORDS] = 32 * crosses
    out[Feature.PLAYS_OF_RAREST_CROSS_WORD] = _logged(24, least)
    out[Feature.CROSS_WORDS_NEW_TO_PLAYER] = 32 * unplayed
    out[Feature.DOUBTFUL_CROSS_WORDS] = 48 * doubtful


@jit
def _rank(sizes: Array, equities: Array, most: int, ranked: Array, totals: Array) -> int:
    """Fill `ranked` with the `most` scores of highest equity, by insertion, and return how many."""
    listed = 0
    for points in range(MOST_POINTS + 1):
        if sizes[points]:
            place = listed
            while place and equities[ranked[place - 1]] < equities[points]:
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = points
            totals[_TOP_POINTS] = points
            listed = min(listed + 1, most)
    return listed


@jit
def _count_bingos(
    counts: Array, salt: int, work: Workspace, found: int, best_known: Array, out: Array
) -> None:
    """Fill `out` as BINGO_WORDS names it, and `best_known` for each kind of play and each score."""
    seen = np.empty(MOST_BINGO_WORDS, np.int64)
    words = 0
    best_known[:] = 0
    for index in range(found):
        move = work.moves[index]
        if move.count < 7:
            continue
        key = main_word(work, index)
        plays = _plays_of(counts, key)
        points = min(move.points, MOST_POINTS)
        best_known[move.common, points] = max(best_known[move.common, points], plays)
        is_new = words < MOST_BINGO_WORDS
        for earlier in range(words):
            is_new &= seen[earlier] != key
        if is_new:
            seen[words] = key
            words += 1
            out[0] += 1
            out[1] += plays > 0
            out[2] += plays
            out[3] += count(counts, key + salt)


@jit
def shortlist(
    lexicon: Lexicon,
    leaves: Array,
    bot: tuple[Lexicon, Array],
    counts: Array,
    work: Workspace,
    rows: Array,
    inputs: tuple[Array, Array, Array, Array, Array],
    outputs: tuple[Array, Array, Array, Array, Array],
) -> None:
    """List the candidate plays of the turns in `rows`.

    `inputs` holds each turn's board, its rack, its player's salt, whether the bot plays it, and the
    squares of the play before it. `bot` holds the bot's words and leave values. `outputs` takes the
    plays' features and details, the part of the rack that each takes, and the turn's TOTALS and
    BINGO_WORDS.
    """
    boards, racks, salts, is_bot, fresh = inputs
    candidates, details, used, totals, bingo_words = outputs
    moves = work.moves
    parts = work.parts
    # For each kind of play (0 rare, 1 familiar) and each score, these hold the play of highest
    # equity, the number of plays, and that equity.
    leaders = np.empty((2, MOST_POINTS + 1), np.int64)
    sizes = np.empty_like(leaders)
    equities = np.empty(leaders.shape)
    best_known = np.empty_like(leaders)
    ranked = np.empty(FAMILIAR + 1, np.int64)
    # These hold the number of plays and the most points for each part of the rack, and the most
    # points in each line of the board.
    ways = np.empty(len(parts), np.int64)
    best_with = np.empty_like(ways)
    best_in = np.empty(len(work.lines), np.int64)
    for row in rows:
        board = boards[row]
        rack = racks[row].astype(np.int64)
        total = totals[row]
        sizes[:] = 0
        ways[:] = 0
        best_with[:] = 0
        best_in[:] = 0
        found = all_moves(lexicon, leaves, board, rack, work)
        _count_bingos(counts, salts[row], work, found, best_known, bingo_words[row])
        for index in range(found):
            move = moves[index]
            ways[move.part] += 1
            best_with[move.part] = max(best_with[move.part], move.points)
            best_in[move.line] = max(best_in[move.line], move.points)
            kind = move.common
            points = min(move.points, MOST_POINTS)
            if not sizes[kind, points] or move.equity > equities[kind, points]:
                leaders[kind, points] = index
                equities[kind, points] = move.equity
            sizes[kind, points] += 1
            total[_PER_KIND * kind + _PLAYS] += 1
            total[_PER_KIND * kind + _BINGOS] += move.count == 7
        top = -np.inf
        for kind in range(2):
            for points in range(MOST_POINTS + 1):
                top = max(top, equities[kind, points]) if sizes[kind, points] else top
        for kind in range(2):
            own = total[_PER_KIND * kind :]
            listed = _rank(sizes[kind], equities[kind], FAMILIAR if kind else RARE, ranked, own)
            if listed:
                own[_TOP_EQUITY] = equities[kind, ranked[0]]
                own[_BEST_POINTS] = ranked[0]
            for place in range(listed):
                points = ranked[place]
                move = moves[leaders[kind, points]]
                slot = place if kind else FAMILIAR + place
                out = candidates[row, slot]
                used[row, slot] = move.part
                out[Feature.POINTS] = points
                out[Feature.TILES] = 24 * move.count
                out[Feature.IS_FAMILIAR] = 128 * kind
                out[Feature.BELOW_BEST] = _logged(48, top - move.equity)
                out[Feature.BELOW_BEST_OF_KIND] = _byte(4 * (own[_TOP_EQUITY] - move.equity))
                out[Feature.LEAVE] = _byte(96 + 3 * parts[move.part].worth)
                out[Feature.WAYS_TO_SCORE_THIS] = _byte(32 * np.log(sizes[kind, points]))
                out[Feature.IS_BINGO] = 128 * (move.count == 7)
                _describe_words(counts, salts[row], work, leaders[kind, points], out)
                out = details[row, slot]
                describe_tiles(rack, work, move.part + 0, out)
                describe_place(work, leaders[kind, points], fresh[row], out)
                out[Detail.WAYS_TO_PLAY_TILES] = _logged(32, ways[move.part] - 1)
                out[Detail.BELOW_BEST_WITH_TILES] = _logged(48, best_with[move.part] - move.points)
                out[Detail.BELOW_BEST_IN_LINE] = _logged(48, best_in[move.line] - move.points)
                out[Detail.PLAYS_OF_BEST_KNOWN_BINGO] = _logged(48, best_known[kind, points])
        part_count = 1
        for tile in range(27):
            part_count *= rack[tile] + 1
        for part in range(1, part_count):
            total[_EXCHANGE] = max(total[_EXCHANGE], parts[part].worth)
        total[_KEEP_ALL] = parts[part_count - 1].worth
        if is_bot[row] and best_move(bot[0], bot[1], board, rack, work):
            total[_BOT_POINTS] = moves[0].points
