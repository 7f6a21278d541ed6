"""The two usual ways to weaken a Scrabble bot, as rivals for the opponent."""

from collections.abc import Sequence

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine, Move
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.opponent.options import Options, looked_up
from boardlab.scrabble.prediction.forecaster import Forecaster


class Overlooking:
    """It goes down the moves by equity, and stops at each with the chance `notices`."""

    def __init__(self, engine: Engine, notices: float = 1.0) -> None:
        self._engine = engine
        self._notices = notices

    def chances(self, positions: Sequence[Position]) -> list[tuple[Options, Array]]:
        return [self._weighed(position) for position in positions]

    def choose(self, positions: Sequence[Position], rng: np.random.Generator) -> list[Move]:
        weighed = map(self._weighed, positions)
        return [options.move(rng.choice(len(chances), p=chances)) for options, chances in weighed]

    def _weighed(self, position: Position) -> tuple[Options, Array]:
        plays = self._engine.raw_plays(position.board, position.rack)
        others = self._engine.exchanges(position.board, position.rack)[:1]
        if not others and not len(plays):
            others = [PASS]
        equities = np.concatenate([plays["equity"], [move.equity for move in others]])
        ranks = np.argsort(np.argsort(-equities, kind="stable"))
        chances = (1 - self._notices) ** ranks
        return Options(position, plays, others, np.empty(0)), chances / chances.sum()


def at_random(model: Forecaster, words: WordList, notices: float) -> Overlooking:
    """Return a bot that knows every word, and makes a worse move at random."""
    return Overlooking(Engine(lexicon.load(words), leaves.read_path(model.lists.leaves)), notices)


def cut_list(model: Forecaster, words: WordList, size: int) -> Overlooking:
    """Return a bot that makes the best move of its words, the `size` that people play most.

    Among words that are played equally often, everyday ones come first, and then short ones.
    """
    memory = model.resources.memory
    listed = np.array(sorted(words.words))
    keys = vocabulary.keys(listed)
    plays = sum(
        looked_up(memory["entries"], memory["counts"], keys + who)
        for who in (vocabulary.BY_AMATEURS, vocabulary.BY_EXPERTS)
    )
    is_rare = [word not in model.lists.common.words for word in listed]
    order = np.lexsort((keys, np.strings.str_len(listed), is_rare, -plays))
    known = lexicon.compile_words(set(listed[order[:size]].tolist()))
    return Overlooking(Engine(known, leaves.read_path(model.lists.leaves)))
