"""Lists every legal play, by Gordon's GADDAG search.

A play must cover an anchor, which is an empty square beside a tile, or the centre. From each anchor
the search lays tiles backwards to the start of a word, turns round, and lays them forwards to its
end. The GADDAG holds every word spelled in that order from each of its letters, so a tile is tried
only if some word goes on that way, and if the square's cross-word allows it. The stack is explicit,
because numba cannot cache a recursive function.
"""

from typing import Any, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import count_bits, inlined, jit, lowest_bit, variable
from boardlab.scrabble.engine.lexicon import COMMON, LETTERS, SEPARATOR, WORD, Lexicon, step
from boardlab.scrabble.engine.position import (
    BLANK,
    PART,
    SQUARE,
    VALUES,
    divide,
    other_rack,
    survey,
)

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

FRAME = np.dtype(
    [
        ("options", "i8"),  # a bit for each tile still to try here; bit 0 turns round
        ("edge", "i8"),  # of the GADDAG
        ("at", "i8"),  # the next square to fill
        ("direction", "i8"),  # -1 from the anchor back to the word's start, then 1
        ("tile", "i8"),  # what was taken from the rack to get here, or -1
        ("held", "i8"),  # a bit for each letter left on the rack
        ("main", "i8"),  # the main word's points, before its multiplier
        ("multiplier", "i8"),
        ("crosses", "i8"),  # the cross-words' points
        *((name, "i8") for name in ("tiles", "first", "count", "part", "common")),  # as in MOVE
    ]
)
"""A play under way."""

OPENING_PENALTY = 0.7
"""The opening play loses this for each vowel that it puts beside a double-letter square."""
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
    """Make room for 2**20 moves.

    Untouched pages cost nothing, and two blanks yield a tenth of that.
    """
    lines = np.zeros((30, 17), SQUARE)
    parts = np.zeros(128, PART)
    stack = np.zeros(10, FRAME)
    return Workspace(lines, parts, np.zeros(27, np.int64), stack, np.zeros(1 << 20, MOVE))


@jit
def all_moves(lexicon: Lexicon, leaves: Array, board: Array, rack: Array, work: Workspace) -> int:
    """Put every legal play in `work.moves`, and return how many there are."""
    survey(lexicon.edges, board, work.lines)
    divide(leaves, rack, other_rack(board, rack), work.strides, work.parts)
    found = variable(0)
    for line in range(30):
        found = line_moves(lexicon.edges, rack, work, line, found)
    return found


@jit
def line_moves(edges: Array, rack: Array, work: Workspace, line: int, found: int) -> int:
    """Add one line's plays to the `found` so far. `rack` is borrowed."""
    held = variable(0)
    for tile in range(1, 27):
        held |= (rack[tile] > 0) << tile
    playable = LETTERS if rack[0] else held
    for at in range(1, 16):
        if work.lines[line, at].anchor and work.lines[line, at].allowed & playable:
            found = _search(edges, rack, work, line, at, held, found)
    return found


@inlined
def _search(
    edges: Array, rack: Array, work: Workspace, line: int, anchor: int, held: int, found: int
) -> int:
    """Add the plays whose first anchor is this one.

    The helpers in the loop take no arrays: counting references to them slows it by a third.
    """
    squares = work.lines[line]
    stack = work.stack
    moves = work.moves
    strides = work.strides
    parts = work.parts
    opening = not work.lines[7, 8].tile
    right = _begin(edges, held, rack[0], squares, anchor, stack[0])
    depth = 0
    while depth >= 0:
        now = stack[depth]
        then = stack[depth + 1]
        if not now.options:
            if now.tile >= 0:
                rack[now.tile] += 1
            depth -= 1
            continue
        choice = lowest_bit(now.options)
        now.options &= now.options - 1
        before = count_bits(now.edge & ((1 << (choice & 31)) - 1))
        edge = edges[np.uint64((now.edge >> 32) + before)]
        if not choice:
            _turn_round(edge, right, squares[right], rack[0], now, then)
            depth += then.options != 0
            continue
        tile = choice * (choice < BLANK)
        at = now.at + now.direction
        main = now.main
        while squares[at].tile and edge:
            edge = step(edges, edge, squares[at].tile & 31)
            main += VALUES[squares[at].tile]
            at += now.direction
        held = now.held if rack[tile] > 1 else now.held & ~(1 << tile)
        fits = _fits(edge, squares[at], squares[right], now)
        options = _options(fits, held, rack[0] - (tile == 0))
        if not (options or edge & WORD):
            continue
        then.options = options
        then.edge = edge
        then.at = at
        then.tile = tile
        then.held = held
        then.main = main
        square = squares[now.at]
        _place(square, strides[tile], choice, now, then)
        # One tile that makes words both ways is listed once, across.
        if edge & WORD and not (then.count == 1 and line >= 15 and square.cross >= 0):
            points = then.main * then.multiplier + then.crosses + rules.BINGO * (then.count == 7)
            equity = less_penalty(points + parts[then.part].worth, then, opening)
            if found < len(moves):
                _record(then, line, points, equity, moves[found])
                found += 1
        if options:
            rack[tile] -= 1
            depth += 1
    return found


@inlined
def _begin(edges: Array, held: int, blanks: int, squares: Array, anchor: int, frame: Any) -> int:
    """Fill the first frame, and return the first empty square to the anchor's right.

    Tiles beside the anchor are read first, since they cut the search the most.
    """
    right = anchor + 1
    edge = edges[0]
    main = 0
    direction = -1
    while squares[right].tile:
        right += 1
    at = right - 1
    if at == anchor and squares[anchor - 1].tile:
        at = anchor - 1
        direction = 1
    while squares[at].tile:
        edge = step(edges, edge, squares[at].tile & 31)
        main += VALUES[squares[at].tile]
        at -= 1
    frame.edge = step(edges, edge, variable(0)) if direction > 0 else edge
    frame.first = at + 1 if direction > 0 else anchor
    frame.at = anchor
    frame.direction = direction
    frame.tile = -1
    frame.held = held
    frame.main = main
    frame.multiplier = 1
    frame.common = 1
    frame.crosses = frame.tiles = frame.count = frame.part = 0
    frame.options = _options(frame.edge & squares[anchor].allowed, held, blanks)
    return right


@inlined
def _options(fits: int, held: int, blanks: int) -> int:
    return fits & (held | SEPARATOR) | ((fits & LETTERS) << BLANK if blanks else 0)


@inlined
def _turn_round(edge: int, right: int, square: Any, blanks: int, now: Any, then: Any) -> None:
    """The word's start is settled: go on to the right of the anchor."""
    then.edge = edge
    then.at = right
    then.direction = 1
    then.options = _options(edge & square.allowed, now.held, blanks)
    then.tile = -1
    then.held = now.held
    then.main = now.main
    then.multiplier = now.multiplier
    then.crosses = now.crosses
    then.tiles = now.tiles
    then.first = now.first
    then.count = now.count
    then.part = now.part
    then.common = now.common


@inlined
def _fits(edge: int, following: Any, right: Any, now: Any) -> int:
    """Return the letters that could follow one more tile.

    The separator is among them if the play may turn round there.
    """
    fits = 0
    if now.count + 1 < rules.RACK_SIZE:
        if now.direction > 0 or not following.anchor:  # That anchor's search finds those plays.
            fits = edge & following.allowed
        if now.direction < 0 and right.allowed:
            fits |= edge & SEPARATOR
    return fits


@inlined
def _place(square: Any, stride: int, choice: int, now: Any, then: Any) -> None:
    """Score the tile that `then` has taken."""
    points = VALUES[then.tile] * square.letter_bonus
    then.main += points
    then.multiplier = now.multiplier * square.word_bonus
    then.crosses = now.crosses + (square.cross + points) * square.word_bonus * (square.cross >= 0)
    then.common = now.common & square.common >> (choice & 31)
    then.direction = now.direction
    then.count = now.count + 1
    then.part = now.part + stride
    if now.direction < 0:
        then.tiles = now.tiles << 8 | choice
        then.first = then.at + 1
    else:
        then.tiles = now.tiles | choice << 8 * now.count
        then.first = now.first


@inlined
def less_penalty(equity: float, play: Any, opening: bool) -> float:
    for index in range(play.count if opening else 0):
        is_vowel = _VOWELS >> (play.tiles >> 8 * index & 31)
        equity -= OPENING_PENALTY * (is_vowel & _BESIDE_DOUBLE_LETTER >> (play.first + index) & 1)
    return equity


@inlined
def _record(play: Any, line: int, points: int, equity: float, move: Any) -> None:
    move.equity = equity
    move.tiles = play.tiles
    move.points = points
    move.line = line
    move.first = play.first
    move.count = play.count
    move.part = play.part
    move.common = play.common & (play.edge & COMMON != 0)
