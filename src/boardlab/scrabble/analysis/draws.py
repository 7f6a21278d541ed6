"""The ways in which the unseen tiles may lie."""

import zlib
from collections import Counter
from itertools import combinations, permutations

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position

LARGEST_LISTED_BAG = 2
"""Up to this size, every order of the bag is dealt once, in place of a sample."""


class Dealer:
    """It deals rows of tiles: the other rack, and then the bag. The position seeds it."""

    def __init__(self, position: Position) -> None:
        self._rng = np.random.default_rng(zlib.crc32(position.board + position.rack.encode()))
        self._known = _numbers(position.known)
        self._unknown = _numbers(position.unknown)
        self._hidden = rules.RACK_SIZE - len(position.known)
        self._bag = position.bag
        self._listed = self._every_order() if position.bag <= LARGEST_LISTED_BAG else None

    def deal(self, count: int) -> Array:
        """Return the next rows. There are fewer than `count` once a small bag's are used up."""
        if self._listed is None:
            rows = self._rng.permuted(np.tile(self._unknown, (count, 1)), axis=1)
            rows = rows[:, : self._hidden + self._bag]
        else:
            rows, self._listed = np.split(self._listed, [count])
        known = np.tile(self._known, (len(rows), 1))
        return np.hstack([rows[:, : self._hidden], known, rows[:, self._hidden :]])

    def _every_order(self) -> Array:
        places = range(len(self._unknown))
        rows = [
            [*[at for at in places if at not in bag][: self._hidden], *bag]
            for bag in permutations(places, self._bag)
        ]
        return self._unknown[self._rng.permutation(rows)]


def other_racks(position: Position) -> Counter[str]:
    """Count the ways in which the other player may hold each rack."""
    unknown = "".join(sorted(position.unknown))
    hidden = combinations(unknown, rules.RACK_SIZE - len(position.known))
    return Counter("".join(sorted([*tiles, *position.known])) for tiles in hidden)


def _numbers(tiles: str) -> Array:
    return np.array([rules.TILES.index(tile) for tile in tiles], np.int64)
