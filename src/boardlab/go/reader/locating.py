"""Where to look on a board that is larger than the window that the reader knows."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.go import tasks
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH, Window
from boardlab.go.encodings.views import View, after
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.stakes import swing
from boardlab.go.record import NAMES
from boardlab.go.rules import Colour, Point, Position, chains, points, whole_board

MARGIN = 5
"""How many lines beyond a group its window reaches. With fewer, it may miss a race."""
SLACK = 2
"""A window may be this many lines larger than those that the network was trained on."""
LEAST_SWING = 0.15
"""How much of a chain's fate, from 0 to 1, must hang on who plays first for it to be in a fight."""
LEAST_STONES = 1.5
"""The board must have this many stones at stake, each counted by that share."""
IMAGES = 2


def fits(window: Window) -> bool:
    height, width = sorted(window.shape)
    return height <= HEIGHT + SLACK and width <= WIDTH + SLACK


def fills_the_board(position: Position) -> bool:
    """Say whether the stones are spread as a game's are, too far for any one window."""
    stones = position.black | position.white
    return min(Window.around(stones, position.size).shape) > WIDTH + SLACK


def largest_fight(network: Network, view: View) -> int:
    """Return the stones of the group on which most hangs, or 0 if nothing hangs on any.

    The share that is at stake is squared, so that a sharp fight beats a large and vague one.
    """
    position = view.position
    at_stake = _swing_by_tiles(network, view)
    if sum(at_stake[point] for point in points(position.black | position.white)) < LEAST_STONES:
        return 0
    totals = {}
    for group in groups_in(position, Window.around(0, position.size)):
        contested = sum(each for each in chains(group) if mean_over(at_stake, each) > LEAST_SWING)
        if contested:
            totals[contested] = mean_over(at_stake, contested) ** 2 * contested.bit_count()
    return max(totals, key=totals.__getitem__, default=0)


def _swing_by_tiles(network: Network, view: View) -> Array:
    """Return how far each point's fate hangs on who plays first.

    A tile counts for less near a side at which it is cut, since it cannot see what lies beyond.
    """
    size = view.position.size
    total = np.zeros((size, size))
    weights = np.zeros((size, size))
    for tile in dict.fromkeys(tile_at(point, size) for point in points(whole_board(size))):
        evaluate = Evaluator(network, tile)
        first, passed = (
            evaluate.mean_over_symmetries(v, IMAGES) for v in (view, after(view, None))
        )
        trust = np.minimum.outer(_inwardness(tile.rows, size), _inwardness(tile.columns, size)) ** 3
        total[tile.slices] += trust * swing(first, passed)
        weights[tile.slices] += trust
    return total / weights


def _inwardness(lines: range, size: int) -> Array:
    """Return each line's distance from the nearest line that is on the board but out of view."""
    unseen = np.setdiff1d(range(size), lines)
    return np.abs(np.subtract.outer(lines, unseen)).min(1, initial=HEIGHT // 2)


def window_on(group: int, size: int) -> Window:
    """Return the window in which to read a group of a game."""
    if size <= HEIGHT:
        return Window.around(0, size)
    return Window.around(group, size, MARGIN).focused(unpack([group], size)[0])


def window_for(position: Position, group: int) -> Window:
    """Return the window on every stone, or just on the group if that would be too large."""
    whole = Window.around(position.black | position.white, position.size)
    return whole if fits(whole) or not group else window_on(group, position.size)


def tile_at(point: Point, size: int) -> Window:
    """A large board is seen through nine overlapping tiles. This is the one nearest to a point."""
    if size <= HEIGHT + SLACK:
        return Window.around(0, size)
    starts = (0, (size - HEIGHT) // 2, size - HEIGHT)
    top, left = (min(starts, key=lambda start: abs(start + HEIGHT // 2 - at)) for at in point)
    return Window(range(top, top + HEIGHT), range(left, left + HEIGHT), size)


def groups_in(position: Position, window: Window) -> list[int]:
    """Return the groups that have a stone in a window."""
    groups = []
    for side in NAMES:
        rest = position.stones(side) & window.area
        while rest:
            groups.append(tasks.group_of(position, next(chains(position.stones(side), rest))))
            rest &= ~groups[-1]
    return groups


def ownership(evaluate: Evaluator, view: View, side: Colour) -> Array:
    """Return one side's ownership of each point of the whole board."""
    sign = 1 if view.mover == side else -1
    return evaluate.window.on_board(sign * evaluate(view).ownership)


def mean_over(values: Array, stones: int) -> float:
    return float(np.mean([values[point] for point in points(stones)]))
