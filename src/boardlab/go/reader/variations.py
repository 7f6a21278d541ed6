"""The reader's lines, as the tree of a problem."""

from collections.abc import Iterable
from typing import NamedTuple

from boardlab.go.record import ROOT, Move
from boardlab.go.rules import Colour, Point, other


class Variation(NamedTuple):
    moves: tuple[Point | None, ...]
    is_right: bool
    comment: str = ""
    """The comment on its first move."""


def tree_of(solver: Colour, variations: Iterable[Variation]) -> tuple[Move, ...]:
    """Join variations into a tree, with the right ones first so that the main line is an answer."""
    tree: list[Move] = []
    for moves, is_right, comment in sorted(variations, key=lambda each: not each.is_right):
        for ply, point in enumerate(moves):
            parent = len(tree) - 1 if ply else ROOT
            colour = other(solver) if ply % 2 else solver
            tree.append(Move(parent, colour, point, is_right, "" if ply else comment))
    return tuple(tree)
