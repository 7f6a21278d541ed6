"""Solves an endgame by negamax, with null windows and a transposition table.

A position's value is what the mover gains on the other player from there to the end. It is the
best, over the mover's plays, of that play's points less the value of the position that follows.
Going out earns twice the other rack. Two passes in a row end the game, and each player then loses
their own rack.

`probe` asks only whether the value is at least `beta`. That is cheap, as one play that is good
enough ends a node. `_converge` asks again with other bounds until they meet, and the table keeps
what earlier probes proved. `deepen` does this at depths of 0, 1 and 2 plies, which orders the
plays, and then to the end. The stack is explicit, as numba cannot cache a recursive function.
"""

from typing import Any

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.endgame.memory import Memory
from boardlab.scrabble.analysis.endgame.options import WORST, open_node, take_option
from boardlab.scrabble.analysis.endgame.plays import ALL_LINES, ROOM, advance, mixed, rekey
from boardlab.scrabble.engine.jit import inlined, jit, variable
from boardlab.scrabble.engine.position import copy_lines, divide, in_part

TO_THE_END = 99
SKIMMED_TILES = 10
"""With more on the racks, a quick search to the end is not worth trying."""
UNKNOWN = WORST - 1
"""The value of a search that ran out of nodes."""


@jit
def begin(memory: Memory, lines: Array, leaves: Array, racks: Array, passed: bool) -> None:
    """Forget the last position, and set up this one. The mover's rack is the first."""
    root = memory.frames[0]
    tally = memory.tally[0]
    tally.nodes = 0
    tally.stored = 1
    tally.table_salt = mixed(tally.table_salt + 1)
    tally.span_salt = mixed(tally.span_salt + 1)
    playable = 0
    for player in range(2):
        strides = memory.strides[player]
        counts = memory.racks[player]
        whole = divide(leaves, racks[player], variable(0), strides, memory.parts[player]) - 1
        for part in range(whole + 1):
            for tile in range(27):
                counts[part, tile] = in_part(racks[player], strides, part, tile)
        root.mine = root.theirs
        root.theirs = whole
        playable |= memory.parts[player, whole].letters
    root.key = 0
    root.passed = passed
    root.start = 0
    for frame in memory.frames:
        frame.killer = -1
    copy_lines(lines, memory.boards[0])
    rekey(memory, variable(0), variable(ALL_LINES), playable)


@jit
def deepen(edges: Array, memory: Memory, nodes: int) -> tuple[int, int]:
    """Return the value and the depth of the deepest search that ends within `nodes`.

    The shallow ones order the plays, and stand in if the last does not end.
    """
    spread = reached = variable(0)
    for depth in (0, 1, 2, TO_THE_END):
        value = _converge(edges, memory, spread, depth, nodes)
        if value == UNKNOWN:
            break
        spread = value
        reached = depth
    return spread, reached


@jit
def skim(edges: Array, memory: Memory, nodes: int) -> tuple[float, bool]:
    """Return a quick value, and whether `nodes` were enough to prove it.

    Otherwise it is the mean of the estimate, which flatters the mover, and of what comes of both
    playing by their estimates, which errs as far the other way.
    """
    root = memory.frames[0]
    tally = memory.tally[0]
    zero = variable(0)
    estimate = probe(edges, memory, zero, zero, zero, variable(1))
    if memory.parts[0, root.mine].count + memory.parts[1, root.theirs].count <= SKIMMED_TILES:
        value = _converge(edges, memory, estimate, variable(TO_THE_END), nodes)
        if value != UNKNOWN:
            return float(value), True
    gain = ply = zero
    while True:
        now = memory.frames[ply]
        sign = 1 - 2 * (ply % 2)
        value = probe(edges, memory, ply, zero, zero, tally.nodes + 1)
        play = memory.plays[now.best]
        if play.part == now.mine or (now.passed and not play.tiles):
            return (estimate + gain + sign * value) / 2, False
        step_down(edges, memory, ply)
        gain = gain + sign * play.points
        ply = ply + 1


@jit
def _converge(edges: Array, memory: Memory, guess: int, depth: int, nodes: int) -> int:
    """Return the first ply's value at one depth, by probes that stride out from `guess`."""
    lower = WORST
    upper = -WORST
    beta = guess
    stride = 0
    while lower < upper:
        value = probe(edges, memory, variable(0), beta, depth, nodes)
        if value == UNKNOWN or not depth:
            return value
        if value >= beta:
            lower = value
            beta = value + 1 + stride
        else:
            upper = value
            beta = value - stride
        if lower > WORST and upper < -WORST:
            beta = (lower + upper + 1) // 2
        stride += 2
    return lower


@jit
def probe(edges: Array, memory: Memory, root: int, beta: int, depth: int, nodes: int) -> int:
    """Return a lower bound of at least `beta`, or else an upper bound below it.

    The play that gives a lower bound is left in the frame.
    """
    frames = memory.frames
    plays = memory.plays
    table = memory.table
    tally = memory.tally[0]
    frames[root].beta = beta
    frames[root].depth = depth
    ply = variable(-1)
    is_new = True
    while True:
        if is_new and tally.nodes >= nodes:
            return UNKNOWN
        if is_new and tally.stored + ROOM > len(plays):  # The table keeps what was found.
            tally.stored = 1
            tally.span_salt = mixed(tally.span_salt + 1)
            ply = -1
        if ply < 0:
            ply = root
            for line in range(30):
                memory.spans[root, 0, line].start = memory.spans[root, 1, line].start = 0
        now = frames[ply]
        then = frames[ply + 1]
        if is_new:
            key = _key(now, ply)
            entry = table[key & len(table) - 1]
            now.hint = entry.hint if entry.key == key ^ tally.table_salt else -1
            open_node(edges, memory, ply)
        is_new = False
        if now.value < now.beta and now.end > now.start:
            now.trying = take_option(memory.options, now)
            _follow(now, plays[now.trying], then)
            key = _key(then, ply + 1)
            value = _recall(table[key & len(table) - 1], key ^ tally.table_salt, then)
            if value == UNKNOWN:
                advance(edges, memory, ply, plays[now.trying])
                ply = ply + 1
                is_new = True
                continue
        else:
            key = _key(now, ply)
            value = now.value
            _remember(table[key & len(table) - 1], key ^ tally.table_salt, now, plays[now.best])
            if ply == root:
                return value
            ply -= 1
        now = frames[ply]
        if plays[now.trying].points - value > now.value:
            now.value = plays[now.trying].points - value
            now.best = now.trying
            if now.value >= now.beta:
                now.killer = plays[now.best].key


@jit
def step_down(edges: Array, memory: Memory, ply: int) -> None:
    """Make the play that `probe` found, so that the next ply can be a root."""
    play = memory.plays[memory.frames[ply].best]
    _follow(memory.frames[ply], play, memory.frames[ply + 1])
    advance(edges, memory, ply, play)


@inlined
def _follow(now: Any, play: Any, then: Any) -> None:
    then.key = now.key ^ play.key
    then.passed = not play.tiles
    then.mine = now.theirs
    then.theirs = now.mine - play.part
    then.start = now.end
    then.beta = play.points - now.beta + 1
    then.depth = now.depth - (now.depth < TO_THE_END)


@inlined
def _key(frame: Any, ply: int) -> int:
    return frame.key ^ mixed(
        1 << 32 | frame.mine << 9 | frame.theirs << 2 | frame.passed << 1 | ply & 1
    )


@inlined
def _recall(entry: Any, key: int, frame: Any) -> int:
    if entry.key != key or entry.depth != frame.depth:
        return UNKNOWN
    if entry.lower >= frame.beta:
        return entry.lower
    return entry.upper if entry.upper < frame.beta else UNKNOWN


@inlined
def _remember(entry: Any, key: int, frame: Any, best: Any) -> None:
    if entry.key != key:
        entry.key = key
        entry.depth = -1
        entry.hint = -1
    if entry.depth != frame.depth:
        entry.lower = WORST
        entry.upper = -WORST
        entry.depth = frame.depth
    if frame.value >= frame.beta or not frame.depth:
        entry.lower = frame.value
        entry.hint = best.key & 0x7FFF
    if frame.value < frame.beta or not frame.depth:
        entry.upper = frame.value
