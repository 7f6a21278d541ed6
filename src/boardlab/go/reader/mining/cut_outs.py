"""A fight on its own: the stones of a game that lie near it, and no others.

What a student sees is then all that there is. Leaving stones out may change the fight, so a problem
is checked on its cut-out, and again on the game's board.
"""

from collections.abc import Iterator

from boardlab.go.encodings.reading.windows import Window
from boardlab.go.reader import locating
from boardlab.go.rules import Position, chain, chains, grow, whole_board

MOST_STONES = 32
REACHES = (2, 3)
"""How many steps from the fight a stone may lie. The tighter cut-out is tried first."""
WIDE_REACHES = (3, 5)


def around(position: Position, fight: int) -> Iterator[Position]:
    """Yield the different cut-outs of `fight`, a set of points, that are small enough to show."""
    for cut_out in dict.fromkeys(_cut(position, fight, reach) for reach in REACHES):
        stones = cut_out.black | cut_out.white
        if stones.bit_count() <= MOST_STONES and locating.fits(
            Window.around(stones, position.size)
        ):
            yield cut_out


def widening(position: Position, fight: int) -> list[Position]:
    """Return cut-outs of any size, from the tightest to the whole board."""
    wide = (_cut(position, fight, reach) for reach in WIDE_REACHES)
    return list(dict.fromkeys([*around(position, fight), *wide, position]))


def _cut(position: Position, fight: int, reach: int) -> Position:
    near = fight
    for _ in range(reach):
        near = grow(near) & whole_board(position.size)
    black, white = (_kept(stones, near) for stones in (position.black, position.white))
    return Position(position.size, black, white)


def _kept(stones: int, near: int) -> int:
    """A chain that leaves the area is followed one more step, which keeps its bends joined."""
    kept = chain(stones & near, stones & grow(near))
    short_chains = (each for each in chains(stones, kept) if (each & ~kept).bit_count() <= 1)
    return kept | sum(short_chains)
