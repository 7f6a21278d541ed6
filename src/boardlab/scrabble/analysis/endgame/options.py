"""Which plays of a position are worth searching, and in what order.

The other player's best replies are their *threats*. A play that leaves a threat to go out
undisturbed is worth no more than that reply allows, and this settles most plays unsearched. The
rest are ordered by an estimate: the play, the best threat left, and who then goes out.
"""

from typing import Any

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.endgame.memory import Memory
from boardlab.scrabble.analysis.endgame.plays import are_near, gather, square_index
from boardlab.scrabble.engine.jit import inlined, jit, lowest_bit
from boardlab.scrabble.engine.position import crossing

WORST = -10_000
PLAY_BITS = 24
PLAY_MASK = (1 << PLAY_BITS) - 1
_OUTS = 16
"""This many of the threats, which come first, are plays that go out."""
_THREATS = 24
"""This many threats are kept in all."""
_SMALL = 5
"""The points of a small play, and so of a nudge to the order."""
_PLAYS_A_NODE = 64
"""A position with many plays counts as several, so that nodes measure time."""


@jit
def open_node(edges: Array, memory: Memory, ply: int) -> None:
    """Give a frame the value of what needs no search, and a heap of the rest.

    At a depth of 0 nothing is searched, and the estimates are taken for values.
    """
    now = memory.frames[ply]
    me = ply & 1
    tally = memory.tally[0]
    plays = memory.plays
    parts = memory.parts
    outs = memory.outs
    spans = memory.spans
    threats = memory.threats
    blocks = memory.blocks
    options = memory.options
    tally.nodes += 1 + gather(edges, memory, ply, me, now.mine) // _PLAYS_A_NODE
    held = parts[me, now.mine].value + 0
    theirs = parts[1 - me, now.theirs].value + 0
    now.value = theirs - held if now.passed else WORST
    now.best = 0
    now.end = now.start
    out = outs[me, now.mine, 0]
    if out and plays[out].points + 2 * theirs > now.value:
        now.value = plays[out].points + 2 * theirs
        now.best = out
    if now.value >= now.beta and now.depth:
        return
    tally.nodes += gather(edges, memory, ply, 1 - me, now.theirs) // _PLAYS_A_NODE
    _find_threats(memory, ply)
    for line in range(-(not now.passed), 30):  # Line -1 holds the pass.
        span = spans[ply, me, line]
        for index in range(span.start, span.start + span.count) if line >= 0 else range(1):
            play = plays[index]
            rest = now.mine - play.part
            if not rest:
                continue
            squares = play.squares + 0
            disturbed = blocks[0] + 0
            left = parts[me, rest].value + 0
            while squares:
                disturbed |= blocks[square_index(line, lowest_bit(squares))]
                squares &= squares - 1
            threat = lowest_bit(~disturbed)
            reply = plays[threats[threat] & PLAY_MASK]
            estimate = play.points - reply.points
            if threat < _OUTS:
                estimate -= 2 * left
            else:
                after = now.theirs - reply.part
                kept = parts[1 - me, after].value + 0
                mine = _next_out(plays[outs[me, rest, 0]], plays[outs[me, rest, 1]], play, reply)
                out = outs[1 - me, after, 0]
                other = outs[1 - me, after, 1]
                their = _next_out(plays[out], plays[other], play, reply)
                if mine >= 0:
                    estimate += mine + 2 * kept
                elif their >= 0:
                    estimate += _SMALL - left - their
                else:
                    estimate += kept - left
            if not now.depth or (threat < _OUTS and estimate < now.beta):
                if estimate > now.value:
                    now.value = estimate
                    now.best = index
                continue
            estimate += play.count + _SMALL * (play.key == now.killer)
            estimate += 1000 * (play.key & 0x7FFF == now.hint) - _SMALL * (index == 0)
            options[now.end] = estimate << PLAY_BITS | index
            now.end += 1
    for at in range((now.end - now.start) // 2 - 1, -1, -1):
        _sink(options, now, at)


@inlined
def take_option(options: Array, now: Any) -> int:
    """Return the most promising play that is left."""
    index = options[now.start] & PLAY_MASK
    now.end -= 1
    options[now.start] = options[now.end]
    _sink(options, now, 0)
    return index


@inlined
def _sink(options: Array, now: Any, at: int) -> None:
    start = now.start
    size = now.end - now.start
    option = options[now.start + at]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and options[start + child + 1] > options[start + child]
        if options[start + child] <= option:
            break
        options[start + at] = options[start + child]
        at = child
    options[start + at] = option


@inlined
def _next_out(best: Any, other: Any, play: Any, reply: Any) -> int:
    """Return the points of going out after `play` and `reply`, or -1.

    A lone way may yet be blocked.
    """
    has_best = best.count and not (are_near(best, play) or are_near(best, reply))
    has_other = other.count and not (are_near(other, play) or are_near(other, reply))
    if has_best and has_other:
        return (best.points + other.points) // 2
    return best.points // 2 if has_best else other.points // 2 if has_other else -1


@inlined
def _find_threats(memory: Memory, ply: int) -> None:
    """Fill `threats` and `blocks`. The wall's corner marks the places that hold no threat."""
    plays = memory.plays
    threats = memory.threats
    blocks = memory.blocks
    boards = memory.boards
    them = 1 - ply % 2
    rack = memory.frames[ply].theirs
    absent = WORST << PLAY_BITS
    parts = memory.parts
    outs = memory.outs
    spans = memory.spans
    for at in range(len(threats)):
        threats[at] = absent
    for line in range(30):
        span = spans[ply, them, line]
        for index in range(span.start, span.start + span.count):
            worth = plays[index].points + 0
            rest = rack - plays[index].part
            if rest:
                out = plays[outs[them, rest, 0]]
                other = plays[outs[them, rest, 1]]
                follows = _next_out(out, other, plays[index], plays[0])
                worth += follows + 2 * _SMALL if follows >= 0 else -2 * parts[them, rest].value
            threat = worth << PLAY_BITS | index
            last = _THREATS - 1 if rest else _OUTS - 1
            if threat > threats[last]:
                _insert(threats, _OUTS if rest else 0, last, threat)
    for at in range(len(blocks)):
        blocks[at] = 0
    for at in range(_THREATS):
        if threats[at] != absent:
            _mark(boards, ply, plays[threats[at] & PLAY_MASK], blocks, 1 << at)
        else:
            blocks[0] |= 1 << at


@inlined
def _insert(ranked: Array, first: int, last: int, value: int) -> None:
    """Insert a value into a falling run, whose last value is lost."""
    while last > first and value > ranked[last - 1]:
        ranked[last] = ranked[last - 1]
        last -= 1
    ranked[last] = value


@inlined
def _mark(boards: Array, ply: int, play: Any, blocks: Array, bit: int) -> None:
    """Mark the squares that a play fills, and the ends of the words that it makes."""
    line = play.line + 0
    at = play.first + 0
    blocks[square_index(line, at - 1)] |= bit
    while play.squares >> at or boards[ply, line, at].tile:
        if play.squares >> at & 1:
            blocks[square_index(line, at)] |= bit
            across, middle = crossing(line, at)
            for way in (-1, 1):
                end = middle + way
                while boards[ply, across, end].tile:
                    end += way
                blocks[square_index(across, end)] |= bit
        at += 1
    blocks[square_index(line, at)] |= bit
