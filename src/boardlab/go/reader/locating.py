"""Where to look on a board that is larger than the window that the reader knows."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go import tasks
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH, Window
from boardlab.go.encodings.views import View
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.record import NAMES
from boardlab.go.rules import Colour, Point, Position, chains, points

MARGIN = 3
"""How many lines beyond a group its window reaches."""
SLACK = 2
"""A window may be this many lines larger than those that the network was trained on."""


def fits(window: Window) -> bool:
    height, width = sorted(window.shape)
    return height <= HEIGHT + SLACK and width <= WIDTH + SLACK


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
