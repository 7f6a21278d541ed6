"""Plays a game of Scrabble between two functions, for the benchmarks."""

import random
from collections.abc import Callable, Sequence

from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.game import EXCHANGE, PASS, PLAY, Event, Game

Player = Callable[[Position], Move]
NAMES = ("first", "second")


def play(players: Sequence[Player], seed: int) -> tuple[Game, int]:
    """Return the record, and the first player's final spread.

    Each seat draws from its own end of the bag. With the bag empty, two passes end the game.
    """
    rng = random.Random(seed)
    bag = list(rules.unplayed(rules.EMPTY).elements())
    rng.shuffle(bag)

    def draw(side: int, rack: str) -> str:
        drawn = [bag.pop(-side) for _ in range(min(len(bag), rules.RACK_SIZE - len(rack)))]
        return "".join(sorted([*rack, *drawn]))

    game = Game(f"game {seed}", [], players=list(NAMES))
    board = rules.EMPTY
    racks = [draw(0, ""), draw(1, "")]
    scores = [0, 0]
    side = scoreless = 0
    while all(racks) and scoreless < rules.MOST_SCORELESS:
        rack = racks[side]
        position = Position(board, rack, scores[side] - scores[1 - side], scoreless=scoreless)
        move = players[side](position)
        made = position.play(move)
        put_back = "" if move.location else move.move[1:]
        kind = PLAY if made else EXCHANGE if put_back else PASS
        game.events.append(Event(NAMES[side], rack, *move[:3], kind))
        racks[side] = draw(side, rules.without(rack, made.tiles if made else put_back))
        for tile in put_back:
            bag.insert(rng.randint(0, len(bag)), tile)
        board, scoreless = (made.board, 0) if made else (board, scoreless + 1)
        if scoreless and not bag:
            scoreless = max(scoreless, rules.MOST_SCORELESS - 1)
        scores[side] += move.points
        side = 1 - side
    left = rules.value(racks[1]) - rules.value(racks[0])
    return game, scores[0] - scores[1] + left * (1 if all(racks) else 2)
