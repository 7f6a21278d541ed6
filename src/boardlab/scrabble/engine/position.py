"""What the search needs to know of a board and a rack."""

from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import inlined, jit, lowest_bit, variable
from boardlab.scrabble.engine.leaves import LONGEST, RANK_STEPS
from boardlab.scrabble.engine.lexicon import COMMON, LETTERS, TILE_KEYS, WORD, step

BLANK = 32
"""This is added to a letter that a blank stands for."""
VALUES = np.array(rules.VALUES + (0,) * 37)
COUNTS = np.array(rules.COUNTS)
HIDDEN = -1
_LETTER_BONUS = np.array(rules.LETTER_BONUS)
_WORD_BONUS = np.array(rules.WORD_BONUS)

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
        ("rank", "i4"),  # their place in the table of leaves
        ("value", "u1"),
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
                here.letter_bonus = _LETTER_BONUS[square]
                here.word_bonus = _WORD_BONUS[square]
    for line in range(30):
        for at in range(1, 16):
            if not lines[line, at].tile and (lines[line, at - 1].tile or lines[line, at + 1].tile):
                _cross_check(edges, lines, line, at)


@inlined
def crossing(line: int, at: int) -> tuple[int, int]:
    """Return the same square in the other line that holds it."""
    return (at + 14, line + 1) if line < 15 else (at - 1, line - 14)


@inlined
def _cross_check(edges: Array, lines: Array, line: int, at: int) -> None:
    """Tell the line that crosses an empty square which letters make a word of this one."""
    first = last = at
    points = 0
    while lines[line, first - 1].tile:
        first -= 1
        points += VALUES[lines[line, first].tile]
    while lines[line, last + 1].tile:
        last += 1
        points += VALUES[lines[line, last].tile]
    edge = edges[0]
    allowed = 0
    common = 0
    for index in range(last if last > at else at - 1, at if last > at else first - 1, -1):
        edge = step(edges, edge, lines[line, index].tile & 31)
    if last == at:
        edge = step(edges, edge, variable(0))
    letters = edge & LETTERS
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        end = step(edges, edge, letter)
        for index in range(at - 1, first - 1 if last > at else at - 1, -1):
            end = step(edges, end, lines[line, index].tile & 31)
        allowed |= (end & WORD != 0) << letter
        common |= (end & COMMON != 0) << letter
    other = lines[crossing(line, at)]
    other.allowed = allowed
    other.common = common
    other.cross = points
    other.anchor = lines[line, at].anchor = 1


@inlined
def _check_ends(edges: Array, lines: Array, line: int, at: int) -> int:
    """Find the ends of the word through a square.

    The result has a bit for each line that this changes.
    """
    changed = 1 << line
    for way in (-1, 1):
        end = at
        while lines[line, end].tile:
            end += way
        if 0 < end < 16:
            _cross_check(edges, lines, line, end)
            changed |= 1 << crossing(line, end)[0]
    return changed


@jit
def place(edges: Array, lines: Array, move: Any) -> int:
    """Make a `search.MOVE`. The result has a bit for each line that may have changed."""
    line = move.line + 0
    at = move.first + 0
    tiles = move.tiles
    changed = 0
    while tiles:
        if not lines[line, at].tile:
            across, middle = crossing(line, at)
            for square in (lines[line, at], lines[across, middle]):
                square.tile = tiles & 255
                square.cross = -1
                square.allowed = square.common = square.anchor = 0
            changed |= _check_ends(edges, lines, across, middle)
            tiles >>= 8
        at += 1
    return changed | _check_ends(edges, lines, line, at - 1)


@jit
def copy_lines(lines: Array, out: Array) -> None:
    source = lines.reshape(-1).view(np.int64)
    target = out.reshape(-1).view(np.int64)
    for at in range(len(source)):
        target[at] = source[at]


@jit
def other_rack(board: Array, rack: Array) -> int:
    """Return what the other player's tiles are worth, or HIDDEN while the bag has any."""
    counts = COUNTS - rack
    placed = 0
    for byte in board:
        if byte:
            counts[0 if byte & BLANK else byte & 31] -= 1
            placed += 1
    worth = 0
    for tile in range(27):
        worth += max(0, counts[tile]) * VALUES[tile]
    return worth if placed >= 86 else HIDDEN


@jit
def divide(leaves: Array, rack: Array, other: int, strides: Array, parts: Array) -> int:
    """Fill `parts` and `strides` for a rack of 27 counts; the result is the number of parts.

    `other` is as `other_rack` gives it. With an empty bag, going out earns twice the other rack,
    and any other play costs 10 and twice the tiles kept.
    """
    total = 1
    for tile in range(27):
        strides[tile] = total
        total *= rack[tile] + 1
    # Each part is a smaller one and its lowest tile, so the highest tiles come first.
    for tile in range(26, -1, -1):
        stride = strides[tile]
        for base in range(0, total if rack[tile] else 0, stride * (rack[tile] + 1)):
            for index in range(base, base + stride * rack[tile], stride):
                less = parts[index]
                part = parts[index + stride]
                part.key = less.key + TILE_KEYS[tile]
                part.count = less.count + 1
                part.letters = less.letters | (1 << tile if tile else LETTERS)
                part.values = insert_byte(less.values, VALUES[tile])
                part.value = less.value + VALUES[tile]
                part.blanks = less.blanks + (tile == 0)
                part.rank = less.rank + RANK_STEPS[max(0, LONGEST - part.count), tile]
    for index in range(total):
        kept = parts[total - 1 - index]
        if other == HIDDEN:
            parts[index].worth = leaves[kept.rank] if kept.count <= LONGEST else 0
        else:
            parts[index].worth = -10 - 2 * kept.value if kept.count else 2 * other
    return total


@inlined
def in_part(rack: Array, strides: Array, part: int, tile: int) -> int:
    """Return how many of a tile a part holds."""
    return part // strides[tile] % (rack[tile] + 1) if rack[tile] else 0
