"""What the search needs to know of a board and a rack, worked out once for each turn."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import jit, lowest_bit
from boardlab.scrabble.engine.leaves import LONGEST, rank
from boardlab.scrabble.engine.lexicon import COMMON, LETTERS, TILE_KEYS, WORD, step

BLANK = 32
"""Added to a letter that a blank stands for."""
VALUES = np.array(rules.VALUES + (0,) * 37)
COUNTS = np.array(rules.COUNTS)
_LETTER_BONUS, _WORD_BONUS = np.array(rules.LETTER_BONUS), np.array(rules.WORD_BONUS)

SQUARE = np.dtype(
    [
        ("allowed", "i4"),  # the letters that fit the cross-word; none on a tile or a wall
        ("common", "i4"),  # those that make it a common word
        ("cross", "i2"),  # the cross-word's points so far, or -1 with no cross-word
        ("tile", "u1"),
        ("anchor", "u1"),  # whether a play here would touch a tile
        ("letter_bonus", "u1"),
        ("word_bonus", "u1"),
    ],
    align=True,
)
"""The board is 30 lines, the rows and then the columns, of 15 squares between two walls."""

PART = np.dtype(
    [
        ("worth", "f8"),  # what equity adds to the points of a play of these tiles
        ("key", "i8"),  # their anagram key
        ("values", "i8"),  # a byte for each tile, the dearest first
        ("letters", "i4"),  # the letters they can stand for
        ("count", "u1"),
        ("blanks", "u1"),
    ],
    align=True,
)
"""A part of the rack. Playing a tile adds its stride to the part's index."""


@jit
def insert_byte(packed: int, value: int) -> int:
    """Add to a list of up to seven small numbers, held a byte each from the highest down."""
    shift = 0
    while packed >> shift & 255 > value:
        shift += 8
    lower = packed & ((1 << shift) - 1)
    return lower | value << shift | (packed - lower) << 8


@jit
def survey(edges: Array, board: Array, lines: Array) -> None:
    """Fill `lines` from a board of ASCII bytes."""
    for row in range(15):
        for column in range(15):
            square = row * 15 + column
            for line, at in ((row, column + 1), (15 + column, row + 1)):
                here = lines[line, at]
                here.tile = board[square] & 63
                here.allowed = here.common = 0 if board[square] else LETTERS
                here.cross = -1
                here.anchor = square == rules.CENTRE and not board[square]
                here.letter_bonus, here.word_bonus = _LETTER_BONUS[square], _WORD_BONUS[square]
    for line in range(30):
        for at in range(1, 16):
            if lines[line, at].tile or not (lines[line, at - 1].tile or lines[line, at + 1].tile):
                continue
            first = last = at
            points = 0
            while lines[line, first - 1].tile:
                first -= 1
                points += VALUES[lines[line, first].tile]
            while lines[line, last + 1].tile:
                last += 1
                points += VALUES[lines[line, last].tile]
            edge, allowed, common = edges[0], 0, 0
            for index in range(last if last > at else at - 1, at if last > at else first - 1, -1):
                edge = step(edges, edge, lines[line, index].tile & 31)
            if last == at:
                edge = step(edges, edge, 0)
            letters = edge & LETTERS
            while letters:
                letter = lowest_bit(letters)
                letters &= letters - 1
                end = step(edges, edge, letter)
                for index in range(at - 1, first - 1 if last > at else at - 1, -1):
                    end = step(edges, end, lines[line, index].tile & 31)
                allowed |= (end & WORD != 0) << letter
                common |= (end & COMMON != 0) << letter
            crossing = lines[at + 14, line + 1] if line < 15 else lines[at - 1, line - 14]
            crossing.allowed, crossing.common, crossing.cross = allowed, common, points
            crossing.anchor = lines[line, at].anchor = 1


@jit
def unseen(board: Array, rack: Array, counts: Array) -> int:
    """Count the tiles in the bag and on the other rack; the result is the number in the bag."""
    for tile in range(27):
        counts[tile] = COUNTS[tile] - rack[tile]
    placed = 0
    for byte in board:
        if byte:
            counts[0 if byte & BLANK else byte & 31] -= 1
            placed += 1
    for tile in range(27):
        counts[tile] = max(0, counts[tile])
    return max(0, 86 - placed)


@jit
def divide(leaves: Array, board: Array, rack: Array, strides: Array, parts: Array) -> int:
    """Fill `parts` and `strides` for a rack of 27 counts; the result is the number of parts.

    With an empty bag, going out earns twice the other rack, and any other play costs 10 and
    twice the tiles kept.
    """
    scratch = np.zeros(27 + 7 + 7, np.int64)
    hidden, kinds, kept = scratch[:27], scratch[27:34], scratch[34:]
    bag = unseen(board, rack, hidden)
    total, distinct, other_rack = 1, 0, 0
    for tile in range(27):
        other_rack += hidden[tile] * VALUES[tile]
        if rack[tile]:
            strides[tile] = total
            total *= rack[tile] + 1
            kinds[distinct] = tile
            distinct += 1
    for index in range(total):
        part = parts[index]
        key = values = letters = count = blanks = length = kept_value = 0
        rest = np.uint32(index)
        for kind in range(distinct):
            tile = kinds[kind]
            radix = np.uint32(rack[tile] + 1)
            played, rest = np.int64(rest % radix), np.uint32(rest // radix)
            for _ in range(played):
                key += TILE_KEYS[tile]
                letters |= 1 << tile if tile else LETTERS
                blanks += tile == 0
                values = insert_byte(values, VALUES[tile])
                count += 1
            for _ in range(rack[tile] - played):
                kept[length] = tile
                kept_value += VALUES[tile]
                length += 1
        part.key, part.letters, part.count, part.blanks = key, letters, count, blanks
        part.values = values
        if bag:
            part.worth = leaves[rank(kept, length)] if length <= LONGEST else 0
        else:
            part.worth = -10 - 2 * kept_value if length else 2 * other_rack
    return total
