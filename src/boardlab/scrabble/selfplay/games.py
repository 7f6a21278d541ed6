"""Games in which both sides make the play of highest equity."""

import random
from collections.abc import Iterator

from boardlab.scrabble import rules
from boardlab.scrabble.engine.engine import Engine


def self_play(engine: Engine, seed: int) -> Iterator[tuple[bytes, str]]:
    """Yield the board and the rack of each turn of one game."""
    bag = list(rules.unplayed(rules.EMPTY).elements())
    random.Random(seed).shuffle(bag)
    racks = ["".join(bag.pop() for _ in range(rules.RACK_SIZE)) for _ in range(2)]
    board = rules.EMPTY
    passes = 0
    while all(racks) and passes < 2:
        yield board, racks[0]
        passes += 1
        if move := engine.best(board, racks[0]):
            play = rules.play(board, move.location, move.move)
            drawn = [bag.pop() for _ in play.tiles[: len(bag)]]
            board = play.board
            racks[0] = rules.without(racks[0], play.tiles) + "".join(drawn)
            passes = 0
        racks.reverse()
