"""Plays a position on for a few turns, from one order of the unseen tiles.

Each side makes its play of highest equity, and draws the next tiles of that order. The lead at the
end, with the worth of both leaves, gives a chance of winning. Near the end of the game, play goes
on until the bag is empty, and a short search of the endgame gives the result.
"""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame import negamax
from boardlab.scrabble.analysis.endgame.memory import Memory
from boardlab.scrabble.analysis.win_chance import ESTIMATE_DOUBT
from boardlab.scrabble.engine.best import best_of_parts
from boardlab.scrabble.engine.jit import inlined, jit, variable
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import HIDDEN, VALUES, copy_lines, divide, in_part, place

PLIES = 2
"""A rollout plays this many turns after the candidate."""
MOST_PLIES = 12
"""Near the end, a rollout goes on until the bag is empty, or for this many turns."""
NEAR_THE_END = 10
SOLVER_NODES = 200
NODES_A_MOVE = 6
PROVEN = 0.05
"""A result that is known is blurred by this many points."""
ROUGH_DOUBT = 12.0
"""A result that was played out roughly is blurred by this many points."""
USUAL_RACK = 13
"""What seven tiles are worth, for a player who wonders whether to end the game by passing."""


class Start(NamedTuple):
    """The position just after a candidate move, before its player draws."""

    lines: Array
    rack: Array
    taken: Array
    """The tiles that the move takes from the rack."""
    is_exchange: bool
    lead: int
    scoreless: int


@jit
def roll_out(
    lexicon: Lexicon,
    leaves: Array,
    by_left: Array,
    memory: Memory,
    start: Start,
    orders: Array,
    is_rough: bool,
    results: Array,
) -> int:
    """Fill a row of `results` for each of `orders`: the chance of winning, and the spread.

    An empty bag hands over to the solver, or if `is_rough` is played out by equity too. The result
    is the work done, in static moves.
    """
    work = memory.work
    effort = 0
    racks = np.empty((2, 27), np.int64)
    ends = np.empty(2, np.int64)
    kept = np.empty(2)
    used = np.empty(27, np.int64)
    plies = MOST_PLIES if orders.shape[1] - rules.RACK_SIZE <= NEAR_THE_END else PLIES
    for row in range(len(orders)):
        bag = orders[row].copy()
        copy_lines(start.lines, work.lines)
        for tile in range(27):
            racks[0, tile] = start.rack[tile]
            racks[1, tile] = 0
        for tile in bag[: rules.RACK_SIZE]:
            racks[1, tile] += 1
        ends[0] = rules.RACK_SIZE
        ends[1] = len(bag)
        kept[0] = kept[1] = 0
        _draw(racks, 0, start.taken, start.is_exchange, bag, ends)
        lead = start.lead
        scoreless = start.scoreless
        ply = 0
        is_out = False
        while ply < plies and scoreless < rules.MOST_SCORELESS and not is_out:
            side = 1 - ply % 2
            in_bag = ends[1] - ends[0]
            if not (in_bag or is_rough):
                break
            other = HIDDEN if in_bag else _value(racks, 1 - side)
            parts = work.parts[: divide(leaves, racks[side], other, work.strides, work.parts)]
            best = work.moves[0]
            swapped = 0
            will_play = best_of_parts(lexicon, work.lines, parts, work.moves)
            if scoreless == rules.MOST_SCORELESS - 1:
                will_play &= lead * (1 - 2 * side) + USUAL_RACK <= _value(racks, side)
            elif in_bag >= rules.RACK_SIZE:
                for part in range(1, len(parts)):
                    if parts[part].worth > (parts[swapped].worth if swapped else best.equity):
                        swapped = part
            chosen = swapped
            scoreless += 1
            if will_play and not swapped:
                chosen = best.part + 0
                scoreless = 0
                lead += best.points * (1 - 2 * side)
                place(lexicon.edges, work.lines, best)
            for tile in range(27):
                used[tile] = in_part(racks[side], work.strides, chosen, tile)
            kept[side] = parts[chosen].worth
            is_out = not in_bag and chosen == len(parts) - 1
            _draw(racks, side, used, swapped > 0, bag, ends)
            ply += 1
        effort += max(1, ply)
        sign = 2 * (ply % 2) - 1  # 1 if it is our turn
        in_hand = _value(racks, 1) - _value(racks, 0)
        if scoreless >= rules.MOST_SCORELESS:
            spread = float(lead + in_hand)
            logit = spread / PROVEN
        elif ends[0] < ends[1]:
            spread = lead + kept[0] - kept[1]
            left = ends[1] - ends[0] + 2 * rules.RACK_SIZE
            logit = sign * by_left[left, 0] + by_left[left, 1] * spread
        elif is_rough:
            spread = float(lead + (2 * in_hand if is_out else in_hand))
            logit = spread / ROUGH_DOUBT
        else:
            has_passed = bool(variable(0))
            negamax.begin(memory, work.lines, leaves, racks[::sign].copy(), has_passed)
            gain, is_proven = negamax.skim(lexicon.edges, memory, variable(SOLVER_NODES))
            spread = lead + sign * gain
            logit = spread / (PROVEN if is_proven else ESTIMATE_DOUBT)
            effort += 4 + memory.tally[0].nodes // NODES_A_MOVE
        results[row, 0] = 1 / (1 + np.exp(-logit))
        results[row, 1] = spread
    return effort


@inlined
def _value(racks: Array, side: int) -> int:
    total = 0
    for tile in range(27):
        total += racks[side, tile] * VALUES[tile]
    return total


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
