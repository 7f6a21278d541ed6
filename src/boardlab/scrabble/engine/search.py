"""Gordon's GADDAG search, with an explicit stack because numba cannot cache recursion."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import count_bits, jit, lowest_bit
from boardlab.scrabble.engine.lexicon import COMMON, LETTERS, SEPARATOR, WORD, Lexicon, step
from boardlab.scrabble.engine.position import BLANK, PART, SQUARE, VALUES, divide, survey

MOVE = np.dtype(
    [
        ("equity", "f8"),
        ("tiles", "i8"),  # a byte for each tile placed, the first lowest
        ("points", "i2"),
        ("line", "u1"),
        ("first", "u1"),  # where the word starts in its line
        ("count", "u1"),  # of tiles placed
        ("part", "u1"),  # of the rack
        ("common", "u1"),  # whether every word formed is common
    ],
    align=True,
)

OPENING_PENALTY = 0.7
"""For each vowel that the opening play puts beside a double-letter square."""
_VOWELS = sum(1 << rules.TILES.index(vowel) for vowel in "AEIOU")
_BESIDE_DOUBLE_LETTER = 1 << 3 | 1 << 7 | 1 << 9 | 1 << 13


class Workspace(NamedTuple):
    """One thread's scratch memory."""

    lines: Array
    parts: Array
    strides: Array
    stack: Array
    moves: Array


def workspace() -> Workspace:
    """Room for 2**20 moves. Untouched pages cost nothing, and two blanks yield a tenth of that."""
    lines, parts = np.zeros((30, 17), SQUARE), np.zeros(128, PART)
    stack = np.zeros((10, 12), np.int64)
    return Workspace(lines, parts, np.zeros(27, np.int64), stack, np.zeros(1 << 20, MOVE))


@jit
def all_moves(lexicon: Lexicon, leaves: Array, board: Array, rack: Array, work: Workspace) -> int:
    """Put every legal play in `work.moves`, and return how many there are."""
    survey(lexicon.edges, board, work.lines)
    divide(leaves, board, rack, work.strides, work.parts)
    found = 0
    for line in range(30):
        for at in range(1, 16):
            if work.lines[line, at].anchor and work.lines[line, at].allowed:
                found = search(lexicon.edges, rack, work, line, at, found, False)
    return found


@jit
def search(
    edges: Array,
    rack: Array,
    work: Workspace,
    line: int,
    anchor: int,
    found: int,
    only_best: bool,
) -> int:
    """Add the plays whose first anchor is this one to the `found` so far.

    With `only_best`, keep nothing but the best play, in `work.moves[0]`. `rack` is borrowed.
    """
    squares, parts, strides = work.lines[line], work.parts, work.strides
    stack, moves = work.stack, work.moves
    opening = not work.lines[7, 8].tile
    held = 0
    for tile in range(1, 27):
        held |= (rack[tile] > 0) << tile
    # Tiles beside the anchor are read first, since they cut the search the most.
    right, edge, main, first, direction = anchor + 1, edges[0], 0, anchor, -1
    while squares[right].tile:
        right += 1
    at = right - 1
    if at == anchor and squares[anchor - 1].tile:
        at, direction = anchor - 1, 1
    while squares[at].tile:
        edge = step(edges, edge, squares[at].tile & 31)
        main += VALUES[squares[at].tile]
        at -= 1
    if direction > 0:
        edge, first = step(edges, edge, 0), at + 1
    at, multiplier, crosses, part, tiles, count, common, depth = anchor, 1, 0, 0, 0, 0, 1, 0
    fits = edge & squares[at].allowed
    options = fits & held | (fits << BLANK if rack[0] else 0)
    while True:
        while not options:
            if not depth:
                return found
            depth -= 1
            frame = stack[depth]
            options, edge, at, main, multiplier = frame[0], frame[1], frame[2], frame[3], frame[4]
            crosses, part, tiles, first, common = frame[5], frame[6], frame[7], frame[8], frame[9]
            direction, tile = frame[10], frame[11]
            if tile >= 0:
                rack[tile] += 1
                held |= 1 << tile & LETTERS
                count -= 1
        choice = lowest_bit(options)
        options &= options - 1
        letter = choice & 31
        after = edges[np.uint64((edge >> 32) + count_bits(edge & ((1 << letter) - 1)))]
        next_main, next_multiplier, next_crosses = main, multiplier, crosses
        next_part, next_tiles, next_first, next_common = part, tiles, first, common
        if letter == 0:
            tile, next_at, next_direction, next_held, blanks = -1, right, 1, held, rack[0]
            fits = after & squares[right].allowed
        else:
            tile, next_at, next_direction = letter * (choice < BLANK), at + direction, direction
            while squares[next_at].tile and after:
                after = step(edges, after, squares[next_at].tile & 31)
                next_main += VALUES[squares[next_at].tile]
                next_at += direction
            next_held = held if rack[tile] > 1 else held & ~(1 << tile)
            blanks, fits = rack[0] - (tile == 0), 0
            if count + 1 < rules.RACK_SIZE:
                if direction > 0 or not squares[next_at].anchor:
                    fits = after & squares[next_at].allowed
                if direction < 0 and squares[right].allowed:
                    fits |= after & SEPARATOR
        next_options = fits & (next_held | SEPARATOR) | ((fits & LETTERS) << BLANK if blanks else 0)
        if not (next_options or after & WORD):
            continue
        if letter:
            here = squares[at]
            points = VALUES[tile] * here.letter_bonus
            next_main += points
            next_multiplier *= here.word_bonus
            if here.cross >= 0:
                next_crosses += (here.cross + points) * here.word_bonus
            next_common &= here.common >> letter
            next_part += strides[tile]
            if direction < 0:
                next_tiles, next_first = tiles << 8 | choice, next_at + 1
            else:
                next_tiles |= choice << 8 * count
            # One tile that makes words both ways is listed once, across.
            if after & WORD and not (count == 0 and line >= 15 and here.cross >= 0):
                points = next_main * next_multiplier + next_crosses + rules.BINGO * (count == 6)
                equity = points + parts[next_part].worth
                for index in range(count + 1 if opening else 0):
                    exposed = _VOWELS >> (next_tiles >> 8 * index & 31)
                    exposed &= _BESIDE_DOUBLE_LETTER >> (next_first + index)
                    equity -= OPENING_PENALTY * (exposed & 1)
                if (not found or equity > moves[0].equity) if only_best else found < len(moves):
                    found *= not only_best
                    move = moves[found]
                    move.equity, move.tiles, move.points = equity, next_tiles, points
                    move.line, move.first, move.count = line, next_first, count + 1
                    move.part, move.common = next_part, next_common & (after & COMMON != 0)
                    found += 1
        if next_options:
            frame = stack[depth]
            frame[0], frame[1], frame[2], frame[3], frame[4] = options, edge, at, main, multiplier
            frame[5], frame[6], frame[7], frame[8], frame[9] = crosses, part, tiles, first, common
            frame[10], frame[11] = direction, tile
            depth += 1
            if letter:
                rack[tile] -= 1
                count += 1
            options, edge, at, main = next_options, after, next_at, next_main
            multiplier, crosses, part, tiles = next_multiplier, next_crosses, next_part, next_tiles
            first, common, direction, held = next_first, next_common, next_direction, next_held
