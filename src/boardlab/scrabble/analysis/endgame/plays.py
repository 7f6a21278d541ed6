"""Each player's plays, a line at a time.

A play changes few lines, and the same line with the same rack comes up all over the tree. So
each is generated once, and found again by a key.
"""

from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.endgame.memory import Memory
from boardlab.scrabble.engine.jit import inlined, jit, lowest_bit, variable
from boardlab.scrabble.engine.position import copy_lines, place
from boardlab.scrabble.engine.search import Workspace, line_moves

ALL_LINES = (1 << 30) - 1
ROOM = 1 << 19
"""This is more plays than two racks can have."""


@inlined
def mixed(number: int) -> int:
    """Return a number's hash. Its factors are unsigned, since a signed product may not overflow."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(np.int64(bits ^ bits >> np.uint64(32)))


@inlined
def square_index(line: int, at: int) -> int:
    """Return a square's index on a board with a wall all round."""
    return (line + 1) * 17 + at if line < 15 else at * 17 + line - 14


@inlined
def are_near(one: Any, other: Any) -> bool:
    """Say whether two plays overlap or touch, so that one is likely to spoil the other."""
    squares = one.squares + 0
    lines = 2 << one.line % 15
    squares = squares | squares << 1 | squares >> 1
    lines = lines | lines << 1 | lines >> 1
    if (one.line < 15) != (other.line < 15):
        squares, lines = lines, squares
    return (squares & other.squares != 0) & (lines >> other.line % 15 & 2 != 0)


@inlined
def rekey(memory: Memory, ply: int, changed: int, playable: int) -> None:
    """A line's key leaves out what no tile of `playable` can tell."""
    boards = memory.boards
    line_keys = memory.line_keys
    spans = memory.spans
    while changed:
        line = lowest_bit(changed)
        key = 0
        changed &= changed - 1
        for at in range(1, 16):
            square = boards[ply, line, at]
            allowed = square.allowed & playable
            rest = (square.cross + 1 << 1 | square.anchor) << 33 if allowed else 0
            key ^= mixed((line * 16 + at) << 48 | rest | square.tile << 27 | allowed)
        spans[ply, 0, line].start *= key == line_keys[ply, line]
        spans[ply, 1, line].start *= key == line_keys[ply, line]
        line_keys[ply, line] = key


@inlined
def advance(edges: Array, memory: Memory, ply: int, play: Any) -> None:
    """Set up the next ply's board. The other player's plays stand where the lines do."""
    boards = memory.boards
    spans = memory.spans
    line_keys = memory.line_keys
    mover = ply & 1
    copy_lines(boards[ply], boards[ply + 1])
    for line in range(30):
        line_keys[ply + 1, line] = line_keys[ply, line]
        for player in range(2):
            spans[ply + 1, player, line] = spans[ply, player, line]
        spans[ply + 1, mover, line].start *= not play.tiles
    if play.tiles:
        first = memory.frames[0].mine
        second = memory.frames[0].theirs
        playable = memory.parts[0, first].letters | memory.parts[1, second].letters
        rekey(memory, ply + 1, place(edges, boards[ply + 1], play), playable)


@jit
def gather(edges: Array, memory: Memory, ply: int, player: int, rack: int) -> int:
    """Fill in a player's spans and `outs`. The result is the number of plays."""
    spans = memory.spans
    known = memory.known_spans
    plays = memory.plays
    outs = memory.outs
    tally = memory.tally[0]
    total = 0
    whose = mixed(2 * rack + player)
    work = Workspace(
        memory.boards[ply],
        memory.parts[player],
        memory.strides[player],
        memory.work.stack,
        memory.work.moves,
    )
    for part in range(rack + 1):
        outs[player, part, 0] = outs[player, part, 1] = 0
    for line in range(30):
        span = spans[ply, player, line]
        if not span.start:
            key = memory.line_keys[ply, line] ^ whose
            entry = known[key & len(known) - 1]
            if entry.key != key ^ tally.span_salt:
                found = line_moves(edges, memory.racks[player, rack], work, line, variable(0))
                entry.key = key ^ tally.span_salt
                entry.start = tally.stored
                tally.stored = _store(work.moves, found, work.lines, rack, plays, tally.stored)
                entry.count = tally.stored - entry.start
            span.start = entry.start
            span.count = entry.count
        for index in range(span.start, span.start + span.count):
            play = plays[index]
            best = outs[player, play.part, 0]
            other = outs[player, play.part, 1]
            if not best or play.points > plays[best].points:
                runner_up = other if are_near(play, plays[best]) else best
                outs[player, play.part, 0] = index
                outs[player, play.part, 1] = runner_up * (not are_near(play, plays[runner_up]))
            elif play.points > plays[other].points and not are_near(play, plays[best]):
                outs[player, play.part, 1] = index
        total += span.count
    return total


@inlined
def _store(moves: Array, found: int, lines: Array, rack: int, plays: Array, start: int) -> int:
    """Of the ways to go out on the same squares, only the best matters."""
    end = start
    for index in range(found):
        move = moves[index]
        at = move.first + 0
        tiles = move.tiles
        squares = 0
        key = 0
        while tiles:
            if not lines[move.line, at].tile:
                squares |= 1 << at
                key ^= mixed(square_index(move.line, at) << 8 | tiles & 255)
                tiles >>= 8
            at += 1
        slot = end
        for other in range(max(start, end - 16), end if move.part == rack else 0):
            if plays[other].part == rack and plays[other].squares == squares:
                slot = other
        play = plays[slot]
        if slot == end or move.points > play.points:
            play.tiles = move.tiles
            play.key = key
            play.points = move.points
            play.squares = squares
            play.line = move.line
            play.first = move.first
            play.count = move.count
            play.part = move.part
        end += slot == end
    return end
