"""A position as a network is shown it."""

from typing import NamedTuple

from boardlab.go.rules import Colour, Point, Position, bit, other


class View(NamedTuple):
    position: Position
    mover: Colour
    last: int = 0
    """The last move, as a set of points."""


def after(view: View, point: Point | None, is_recorded: bool = False) -> View:
    played = (view.position.replay if is_recorded else view.position.play)(view.mover, point)
    return View(played, other(view.mover), bit(point) if point else 0)
