"""Benson's algorithm: the stones that live even if their owner always passes."""

from boardlab.go.rules import Colour, Position, chain, chains, grow, other


def with_eyes(position: Position, colour: Colour) -> int:
    """Return the pass-alive stones, together with the regions that are their eyes."""
    own = position.stones(colour)
    empty = position.empty
    rest = empty | position.stones(other(colour))
    # A region is no eye if one of its empty points touches none of the stones.
    regions = list(chains(rest ^ chain(empty & ~grow(own), rest)))
    while len(regions) > 1:
        alive = 0
        eyes = 0
        for stones in chains(own, grow(sum(regions))):
            near = grow(stones)
            vital = [each for each in regions if each & near and not each & empty & ~near]
            if len(vital) > 1:
                alive |= stones
                eyes |= sum(vital)
        kept = [each for each in regions if not grow(each) & own & ~alive]
        if kept == regions:
            return alive | eyes
        regions = kept
    return 0


def pass_alive(position: Position, colour: Colour) -> int:
    return with_eyes(position, colour) & position.stones(colour)
