"""Proves that a chain can be captured: within three moves, or by a ladder.

The attacker tries only the moves near the chain. The defender tries every move on the board or,
in atari, every move that could lift it. So a capture that is found is certain, while a chain that
is not caught may still be lost in some slower way. The attacker may never start a ko.
"""

from collections.abc import Iterator
from contextlib import suppress

from boardlab.go.rules import (
    Colour,
    IllegalMove,
    Point,
    Position,
    chain,
    chains,
    grow,
    other,
    points,
)

MOST_MOVES = 3
"""The attacker's moves, with the one that takes the stones."""
MOST_LADDER_NODES = 200

Line = tuple[Point | None, ...]


def liberties(position: Position, stones: int) -> int:
    return grow(stones) & position.empty


class Hunt:
    """It reads the chain that holds `stones`. Each line follows the longest resistance."""

    def __init__(self, stones: int, defender: Colour) -> None:
        self._stones = stones
        self._defender = defender
        self._attacker = other(defender)

    def quick_captures(self, position: Position) -> list[Line]:
        """Return a line for each first move that takes the chain within three moves."""
        return list(self._attacks(position, MOST_MOVES))

    def ladders(self, position: Position) -> list[Line]:
        """Return a line for each first move from which ataris alone take the chain."""
        nodes = iter(range(MOST_LADDER_NODES))
        return list(self._ladders(position, nodes))

    def is_caught(self, position: Position) -> bool:
        """Say whether the attacker, playing first, has either kind of proof."""
        return bool(self.ladders(position) or next(self._attacks(position, MOST_MOVES), None))

    def _chain(self, position: Position) -> int:
        own = position.stones(self._defender)
        return chain(self._stones & own, own)

    def _liberties(self, position: Position) -> int:
        return liberties(position, self._chain(position))

    def _attacks(self, position: Position, moves_left: int) -> Iterator[Line]:
        candidates = self._liberties(position)
        spare_moves = moves_left - candidates.bit_count()
        if spare_moves < 0:
            return
        if spare_moves > 0 and candidates.bit_count() > 1:
            candidates = grow(candidates) & position.empty
        for point, after in self._attacking(position, candidates):
            if not self._chain(after):
                yield (point,)
            elif rest := self._resistance(after, moves_left - 1):
                yield (point, *rest)

    def _resistance(self, position: Position, moves_left: int) -> Line | None:
        """Return the defender's longest line, or None if some move gets away."""
        longest: Line = ()
        for point, after in self._defending(position):
            rest = min(self._attacks(after, moves_left), key=len, default=None)
            if rest is None:
                return None
            longest = max(longest, (point, *rest), key=len)
        return longest

    def _ladders(self, position: Position, nodes: Iterator[int]) -> Iterator[Line]:
        candidates = self._liberties(position)
        if candidates.bit_count() > 2 or next(nodes, None) is None:
            return
        for point, after in self._attacking(position, candidates):
            if not self._chain(after):
                yield (point,)
            elif rest := self._flight(after, nodes):
                yield (point, *rest)

    def _flight(self, position: Position, nodes: Iterator[int]) -> Line | None:
        """Return the longest way out of atari that fails, or None if one works."""
        if self._liberties(position).bit_count() > 1:
            return None
        longest: Line = ()
        for point, after in self._defending(position):
            rest = next(self._ladders(after, nodes), None)
            if rest is None:
                return None
            longest = max(longest, (point, *rest), key=len)
        return longest

    def _attacking(self, position: Position, candidates: int) -> Iterator[tuple[Point, Position]]:
        """Taking a lone stone does not count if the defender takes back at once."""
        is_lone = self._chain(position).bit_count() == 1
        for point in points(candidates):
            with suppress(IllegalMove):
                after = position.play(self._attacker, point)
                is_taken = not self._chain(after)
                if not (after.ko or (is_taken and is_lone and self._can_retake(after))):
                    yield point, after

    def _can_retake(self, position: Position) -> bool:
        takers = chains(position.stones(self._attacker), grow(self._stones))
        return any(liberties(position, each).bit_count() == 1 for each in takers)

    def _defending(self, position: Position) -> Iterator[tuple[Point | None, Position]]:
        """The likeliest escapes come first, so that a failed attack is soon refuted."""
        likely = own_liberties = self._liberties(position)
        for rival in chains(position.stones(self._attacker), grow(self._chain(position))):
            if (last := liberties(position, rival)).bit_count() == 1:
                likely |= last
        others = position.empty & ~likely if own_liberties.bit_count() > 1 else 0
        for point in (*points(likely), *points(others), None):
            try:
                after = position.play(self._defender, point)
            except IllegalMove:
                continue
            yield point, after
