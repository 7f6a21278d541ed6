"""An engine with the demo's common words, and the positions that it plays itself into."""

import random
from functools import cache

from hypothesis import strategies as st

from boardlab.scrabble import rules
from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.engine.engine import Engine
from boardlab.scrabble.engine.lexicon import compile_words
from boardlab.scrabble.formats import words
from boardlab.scrabble.selfplay.games import self_play
from tests.workspaces import DEMO

WORDS = words.read_path(DEMO["scrabble"] / "common.txt.gz")
SHORT = {word for word in WORDS if len(word) <= 4}
BY_LEFT = win_chance.lines([0, 2.0, 0, 1.0, 0])
seeds = st.integers(0, 10**6)


@cache
def demo_engine():
    return Engine(compile_words(WORDS, SHORT), leaves.read_path(DEMO["scrabble"] / "leaves.json"))


def a_turn(seed, fits=lambda board: True):
    """From the first game, from `seed` on, that has a board which fits."""
    while not (turns := [turn for turn in self_play(demo_engine(), seed) if fits(turn[0])]):
        seed += 1
    return random.Random(seed).choice(turns)


def a_position(seed, bags, lead=0):
    return Position(*a_turn(seed, lambda board: rules.bag_size(board) in bags), lead)
