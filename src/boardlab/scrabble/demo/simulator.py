"""Simulated players of different strengths against a bot that follows BetterBot's rule."""

import random
import zlib
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import game as events
from boardlab.scrabble import rules
from boardlab.scrabble.engine.engine import Engine, Move
from boardlab.scrabble.engine.lexicon import compile_words
from boardlab.scrabble.game import BOT, Event, Game

PHONY_RATE = 0.02
FAILED_CHALLENGE_RATE = 0.01
ABANDON_RATE = 0.04
OVERTIME_RATE = 0.08


@dataclass(frozen=True)
class Player:
    nickname: str
    skill: float
    """Skill runs from 0 to 1, and sets how many words they know and plays they see."""


class Simulator:
    def __init__(self, words: Set[str], common: Set[str], leaves: Array, seed: int) -> None:
        self.words = words
        self.rng = random.Random(seed)
        self.engine = Engine(compile_words(words, common), leaves)
        self.bot = Engine(compile_words(words & common), leaves)

    def play(self, player: Player) -> Game:
        rng = self.rng
        bag = list(rules.unplayed(rules.EMPTY).elements())
        names = rng.sample([player.nickname, BOT], 2)
        racks = {name: self._draw("", bag) for name in names}
        game = Game("simulated", [], players=names)
        board = rules.EMPTY
        scoreless = 0
        leaves_at = rng.randint(10, 22) if rng.random() < ABANDON_RATE else 1000

        def record(name: str, kind: str, move: str, points: int, where: str = "") -> None:
            rack = "" if kind == events.END else racks[name]
            game.events.append(Event(name, rack, where, move, points, kind))

        name, rival = names
        while scoreless < 6:
            scoreless += 1
            if name == BOT:
                move = self.bot.best(board, racks[name])
            else:
                gone = len(game.events) >= leaves_at
                move = None if gone else self._choose(player, board, racks[name])
            if move is None:
                record(name, events.PASS, "-", 0)
            elif not move.location:
                record(name, events.EXCHANGE, move.move, 0)
                racks[name] = self._draw(rules.without(racks[name], move.move[1:]), bag)
                bag += move.move[1:]
            else:
                play = rules.play(board, move.location, move.move)
                record(name, events.PLAY, move.move, play.points, move.location)
                if not self.words >= set(play.words):
                    record(name, events.EXCHANGE, events.WITHDRAWN, -play.points)
                else:
                    board = play.board
                    scoreless = 0
                    racks[name] = self._draw(rules.without(racks[name], play.tiles), bag)
                    if not racks[name]:
                        record(name, events.END, f"({racks[rival]})", 2 * rules.value(racks[rival]))
                        break
                    if name == BOT and rng.random() < FAILED_CHALLENGE_RATE:
                        record(name, events.CHALLENGE, "(challenge)", 5)
            name, rival = rival, name
        else:
            for name in names:
                record(name, events.SIX_ZERO, f"({racks[name]})", -rules.value(racks[name]))
        if rng.random() < OVERTIME_RATE:
            record(player.nickname, events.TIMEOUT, "(time)", -10)
        return game

    def _draw(self, rack: str, bag: list[str]) -> str:
        self.rng.shuffle(bag)
        drawn = [bag.pop() for _ in range(min(len(bag), rules.RACK_SIZE - len(rack)))]
        return "".join(sorted([*rack, *drawn]))

    def _choose(self, player: Player, board: bytes, rack: str) -> Move | None:
        """Return the best-looking play among those that the player spots and knows."""
        moves = self.engine.raw_plays(board, rack)
        rng = np.random.default_rng(self.rng.getrandbits(32))
        spotted = moves[
            rng.random(len(moves)) < (0.72 + 0.28 * player.skill) ** (moves["count"] + 3)
        ]
        looks = spotted["equity"] + rng.normal(0, 6 - 4 * player.skill, len(spotted))
        for raw in spotted[np.argsort(-looks)]:
            move = self.engine.describe(board, raw)
            words = rules.play(board, move.location, move.move).words
            if move.common or all(_knows(player, word) for word in words):
                exchanges = self.engine.exchanges(board, rack)
                if exchanges and exchanges[0].equity > move.equity:
                    return exchanges[0]
                return self._misspell(move) if self.rng.random() < PHONY_RATE else move
        return None

    def _misspell(self, move: Move) -> Move:
        tiles = [letter for letter in move.move if letter != "."]
        self.rng.shuffle(tiles)
        return move._replace(move="".join("." if c == "." else tiles.pop() for c in move.move))


def _knows(player: Player, word: str) -> bool:
    luck = zlib.crc32(f"{player.nickname} {word}".encode()) / 2**32
    return luck < player.skill ** (len(word) / 3)
