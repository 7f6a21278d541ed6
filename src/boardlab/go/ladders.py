"""Finds the chains that can be caught by ataris alone.

The attacker tries each atari. The defender may then extend, or capture a neighbouring chain. A
chain is caught if some atari leaves it no way to a third liberty. Sets of points are the bit masks
of `rules`.
"""

from boardlab.go.rules import chain, chains, grow

MOST_MOVES = 80
"""A chase that takes longer to read counts as an escape."""


def _put(stone: int, mine: int, theirs: int, empty: int) -> tuple[int, int, int]:
    empty ^= stone
    for group in chains(theirs, grow(stone) & ~grow(empty)):
        if not grow(group) & empty:
            theirs = theirs ^ group
            empty = empty | group
    return mine | stone, theirs, empty


class Chase:
    """It reads one chain. The chased side wins every ko."""

    def __init__(self) -> None:
        self._moves_left = MOST_MOVES

    def is_caught(self, group: int, chased: int, chasers: int, empty: int) -> bool:
        """Say whether a chain in atari is caught, with its owner to move."""
        around = grow(group)
        ways_out = around & empty
        for rival in chains(chasers, around):
            if (last := grow(rival) & empty).bit_count() == 1:
                ways_out |= last
        while ways_out:
            stone = ways_out & -ways_out
            ways_out ^= stone
            self._moves_left -= 1
            mine, theirs, left = _put(stone, chased, chasers, empty)
            longer = chain(group, mine)
            liberties = (grow(longer) & left).bit_count()
            if liberties > 2 or self._moves_left < 0:
                return False
            if liberties == 2 and not self.ataris(longer, mine, theirs, left, every=False):
                return False
        return True

    def ataris(self, group: int, chased: int, chasers: int, empty: int, every: bool = True) -> int:
        """Return the moves that catch a chain with two liberties, with the chaser to move."""
        working = 0
        liberties = grow(group) & empty
        for stone in (liberties & -liberties, liberties & liberties - 1):
            mine, theirs, left = _put(stone, chasers, chased, empty)
            is_legal = grow(stone) & left or grow(chain(stone, mine)) & left
            is_ko = (chased ^ theirs).bit_count() == 1 and grow(stone) & ~stone & (
                mine | empty
            ) == 0
            if is_legal and not is_ko and self.is_caught(group, theirs, mine, left):
                working |= stone
                if not every:
                    break
        return working
