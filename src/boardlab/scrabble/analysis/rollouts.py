"""Plays a position on for a few turns, by static equity, from one order of the unseen tiles."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame import negamax
from boardlab.scrabble.analysis.endgame.memory import Memory
from boardlab.scrabble.engine.best import best_of_parts
from boardlab.scrabble.engine.jit import inlined, jit
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import HIDDEN, copy_lines, divide, in_part, place

PLIES, MOST_PLIES = 2, 12
"""After the candidate. Near the end a rollout goes on until the bag is empty, or for this many."""
NEAR_THE_END = 10
SOLVER_NODES, NODES_A_MOVE = 200, 6
DOUBT = 6.0
"""The points by which the result of an endgame that is not proven is blurred."""


@jit
def roll_out(
    lexicon: Lexicon,
    leaves: Array,
    by_left: Array,
    memory: Memory,
    candidate: tuple[Array, Array, Array, bool, int],
    orders: Array,
    results: Array,
) -> int:
    """Fill a row of `results` for each of `orders`: the chance of winning, and the spread.

    `candidate` is its surveyed board, the rack, the tiles that it takes from that, whether it
    exchanges them, and the lead after it. The result is the work done, in static moves.
    """
    start, rack, taken, is_exchange, ahead = candidate
    work, effort = memory.work, 0
    racks, ends, kept = np.empty((2, 27), np.int64), np.empty(2, np.int64), np.empty(2)
    used = np.empty(27, np.int64)
    plies = MOST_PLIES if orders.shape[1] - rules.RACK_SIZE <= NEAR_THE_END else PLIES
    for row in range(len(orders)):
        bag = orders[row].copy()
        copy_lines(start, work.lines)
        for tile in range(27):
            racks[0, tile], racks[1, tile] = rack[tile], 0
        for tile in bag[: rules.RACK_SIZE]:
            racks[1, tile] += 1
        ends[0], ends[1], kept[0], kept[1] = rules.RACK_SIZE, len(bag), 0, 0
        _draw(racks, 0, taken, is_exchange, bag, ends)
        lead, ply = ahead, 0
        while ply < plies and ends[0] < ends[1]:
            side = 1 - ply % 2
            parts = work.parts[: divide(leaves, racks[side], HIDDEN, work.strides, work.parts)]
            best, swapped = work.moves[0], 0
            can_play = best_of_parts(lexicon, work.lines, parts, work.moves)
            for part in range(1, len(parts) if ends[1] - ends[0] >= rules.RACK_SIZE else 0):
                if parts[part].worth > (parts[swapped].worth if swapped else best.equity):
                    swapped = part
            chosen = swapped
            if can_play and not swapped:
                chosen = best.part + 0
                lead += best.points * (1 - 2 * side)
                place(lexicon.edges, work.lines, best)
            for tile in range(27):
                used[tile] = in_part(racks[side], work.strides, chosen, tile)
            kept[side] = parts[chosen].worth
            _draw(racks, side, used, swapped > 0, bag, ends)
            ply, effort = ply + 1, effort + 1
        sign = 2 * (ply % 2) - 1  # 1 if it is our turn
        if ends[0] < ends[1]:
            spread, left = lead + kept[0] - kept[1], ends[1] - ends[0] + 2 * rules.RACK_SIZE
            logit = sign * by_left[left, 0] + by_left[left, 1] * spread
        else:
            negamax.begin(memory, work.lines, leaves, racks[::sign].copy(), False)
            gain, is_proven = negamax.skim(lexicon.edges, memory, SOLVER_NODES)
            spread = lead + sign * gain
            logit = spread * (20 if is_proven else 1 / DOUBT)
            effort += 4 + memory.tally[0].nodes // NODES_A_MOVE
        results[row, 0], results[row, 1] = 1 / (1 + np.exp(-logit)), spread
    return effort


@inlined
def _draw(racks: Array, side: int, used: Array, is_exchange: bool, bag: Array, ends: Array) -> None:
    """Each side draws from its own end, so that one's draws do not depend on the other's plays."""
    for tile in range(27):
        for _ in range(used[tile]):
            racks[side, tile] -= 1
            if ends[0] < ends[1]:
                racks[side, bag[ends[side] - side]] += 1
                ends[side] += 1 - 2 * side
    for tile in range(27 if is_exchange else 0):
        for _ in range(used[tile]):
            ends[side] -= 1 - 2 * side
            luck = tile + 27 * bag[0] + 729 * bag[1]  # Those two were drawn at random.
            at = ends[0] + luck % (ends[1] - ends[0])
            bag[ends[side] - side] = bag[at]
            bag[at] = tile
