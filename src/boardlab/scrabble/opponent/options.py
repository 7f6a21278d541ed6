"""Every move that a position allows, described by what makes a person choose it.

The network says which plays a player of some strength finds. It is shown one position with no
name and no other rack, and a history that is made up from the strength alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.encodings.choices.encoding import Offers
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine, Move
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import HIDDEN, Event, Game, Turn
from boardlab.scrabble.prediction import findable
from boardlab.scrabble.prediction.forecaster import Forecaster

TILES_A_TURN = 4
STYLE = (
    *("points", "log_points", "below_best", "log_below_best", "below_best_at_the_end"),
    *("one_tile", "two_tiles", "three_tiles", "five_tiles", "six_tiles", "bingo", "blanks"),
    *("length", "short_word", "common_word", "unplayed_word", "amateur_plays", "expert_plays"),
    *("exchange", "tiles_exchanged", "whole_rack", "pass"),
)
"""These features say what sort of player makes a move."""
FEATURES = (
    *("findable", "ways", "first_of_kind", "listed", "opens_down"),
    *("scoreless_chance", "below_best_exchange"),
    *STYLE,
)
_LEAST_CHANCE = 1e-6


class Options(NamedTuple):
    """`features` has a row for each of the compiled `plays`, and then for each of the `others`."""

    position: Position
    plays: Array
    others: list[Move]
    features: Array

    def move(self, row: int) -> Move:
        if row < len(self.plays):
            return Engine.describe(self.position.board, self.plays[row])
        return self.others[row - len(self.plays)]


def main_words(board: bytes, plays: Array) -> Array:
    """Return the main word of each compiled play, as (N, 15) letters from 1 to 26, then zeros."""
    grid = np.frombuffer(board, np.uint8).reshape(rules.SIZE, rules.SIZE)
    lines = np.pad(np.vstack([grid, grid.T]), ((0, 0), (1, rules.SIZE)))
    squares = lines[plays["line"][:, None], plays["first"][:, None] + np.arange(rules.SIZE)]
    placed = np.cumsum(squares == 0, axis=1)
    tiles = plays["tiles"][:, None] >> 8 * (placed - 1).clip(0, rules.RACK_SIZE)
    letters = np.where(squares, squares, tiles) & 31
    return (letters * (placed <= plays["count"][:, None])).astype(np.uint8)


def word_keys(letters: Array) -> Array:
    """Return the vocabulary's key of each row of `main_words`."""
    return vocabulary.keys(letters.view(f"S{rules.SIZE}")[:, 0])


def looked_up(entries: Array, counts: Array, keys: Array) -> Array:
    """Return the count of each key among the sorted entries, which is 0 if it is not there."""
    places = np.searchsorted(entries, keys).clip(max=len(entries) - 1)
    return counts[places] * (entries[places] == keys)


class Describer:
    """It lists the options of positions under one word list, for one thread.

    `memory` is how often words have been played. By default it is the model's own.
    """

    def __init__(self, model: Forecaster, words: WordList, memory: Arrays | None = None) -> None:
        self._model = model
        self._words = words
        self._memory = memory or model.resources.memory
        self._predict = model.folder.predictor()
        self._common = np.sort(vocabulary.keys(np.array(list(model.lists.common.words))))
        self.engine = Engine(lexicon.load(words), leaves.read_path(model.lists.leaves))

    def describe(self, positions: Sequence[Position], histories: Array) -> list[Options]:
        """`histories` holds the tallies that stand for the player of each position."""
        rows = (row for at, each in enumerate(positions) for row in _rows(at, each))
        turns = turns_table.frame(rows)
        turns["turn_number"] += (rules.SIZE**2 - turns.board.map(_empty_squares)) // TILES_A_TURN
        offers = Offers(turns, self._model.lists, is_stranger=True)
        offers.fill(np.ones(len(turns), bool), self._words, self._memory)
        arrays = offers.inputs_for(turns, np.zeros_like(histories), histories)
        outputs = self._predict(arrays)
        listed = findable.shortlists(arrays, np.arange(len(turns)), outputs["plays"])
        return list(map(self._options, positions, listed, outputs["chances"][:, 0]))

    def _options(self, position: Position, listed: findable.Shortlist, scoreless: float) -> Options:
        board = position.board
        plays = self.engine.raw_plays(board, position.rack)
        others = self.engine.exchanges(board, position.rack)
        if not others:  # People pass only when they may not exchange.
            others = [PASS._replace(equity=self.engine.worths(board, position.rack)[""])]
        features = np.zeros((len(plays) + len(others), len(FEATURES)), np.float32)
        if len(plays):
            _fill(features[: len(plays)], self._of_plays(position, plays, listed))
        _fill(features[len(plays) :], _of_others(others, scoreless))
        equities = np.concatenate([plays["equity"], [move.equity for move in others]])
        _fill(features, _of_equities(equities, position.bag))
        return Options(position, plays, others, features)

    def _of_plays(
        self, position: Position, plays: Array, listed: findable.Shortlist
    ) -> dict[str, Array]:
        """Plays of the same tiles for the same points are one kind, and share one chance."""
        found = findable.Findable(plays, listed, self._model.folder.calibration["findable"])
        kinds = _kinds(plays["points"], plays["part"])
        _, firsts, rows, ways = np.unique(kinds, True, True, True)
        letters = main_words(position.board, plays)
        keys = word_keys(letters)
        lengths = np.count_nonzero(letters, axis=1)
        amateurs, experts = (
            looked_up(self._memory["entries"], self._memory["counts"], keys + who)
            for who in (vocabulary.BY_AMATEURS, vocabulary.BY_EXPERTS)
        )
        tiles = plays["count"]
        placed = np.ascontiguousarray(plays["tiles"]).view(np.uint8).reshape(len(plays), -1)
        return {
            "findable": np.log(found.of_plays(plays) + _LEAST_CHANCE) / 3,
            "ways": np.log(ways[rows]),
            "first_of_kind": firsts[rows] == np.arange(len(plays)),
            "listed": np.isin(kinds, _kinds(listed.points, listed.parts)),
            "opens_down": (plays["line"] >= rules.SIZE) & (position.board == rules.EMPTY),
            "points": plays["points"] / 20,
            "log_points": np.log1p(plays["points"]) - 3,
            "one_tile": tiles == 1,
            "two_tiles": tiles == 2,
            "three_tiles": tiles == 3,
            "five_tiles": tiles == 5,
            "six_tiles": tiles == 6,
            "bingo": tiles == rules.RACK_SIZE,
            "blanks": (placed > 31).sum(1),
            "length": (lengths - 4) / 2,
            "short_word": lengths <= 3,
            "common_word": looked_up(self._common, self._common, keys) != 0,
            "unplayed_word": amateurs + experts == 0,
            "amateur_plays": np.log1p(amateurs) / 2,
            "expert_plays": np.log1p(experts) / 2,
        }


def _kinds(points: Array, parts: Array) -> Array:
    return points.astype(int) << 8 | parts


def _empty_squares(board: bytes) -> int:
    return board.count(0)


def _rows(number: int, position: Position) -> list[tuple[object, ...]]:
    """Return a position as a game of one turn, whose move is still to come."""
    event = Event("", position.rack, "", "", 0, HIDDEN)
    turn = Turn(event, position.board, position.lead, 0, True, None)
    return turns_table.rows(number, Game("", [event]), [turn], "", "")


def _of_others(others: list[Move], scoreless: float) -> dict[str, Array]:
    """`scoreless` is the network's chance that the turn scores nothing."""
    tiles = np.array([move.tiles for move in others])
    equities = np.array([move.equity for move in others])
    return {
        "scoreless_chance": np.full(len(others), np.log(scoreless + _LEAST_CHANCE) / 3),
        "below_best_exchange": np.log1p(equities.max() - equities),
        "exchange": tiles > 0,
        "tiles_exchanged": tiles / 4,
        "whole_rack": tiles == rules.RACK_SIZE,
        "pass": tiles == 0,
    }


def _of_equities(equities: Array, bag: int) -> dict[str, Array]:
    below = equities.max() - equities
    return {
        "below_best": below / 20,
        "log_below_best": np.log1p(below),
        "below_best_at_the_end": np.log1p(below) * (bag == 0),
    }


def _fill(features: Array, columns: dict[str, Array]) -> None:
    for name, column in columns.items():
        features[:, FEATURES.index(name)] = column
