"""Builds the inputs of `best`. No feature of a turn uses its move, later turns or the other rack.

What is learned from the training games, their words and their players, is out of fold: a
training game gets what the other folds teach, and every other game gets all of it.
"""

import threading
from dataclasses import replace

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble.encodings import arrays
from boardlab.scrabble.encodings.choices import candidates, history, recent, vocabulary
from boardlab.scrabble.engine import leaves, search
from boardlab.scrabble.engine.cache import cached
from boardlab.scrabble.engine.lexicon import Lexicon, compile_words, load
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.formats.play_features import Detail, Feature
from boardlab.scrabble.game import BOT, PASS, WITHDRAWN

TURNS_PER_TASK = 500


def _compile(words: WordList, lists: Lists, learned: Arrays) -> dict[str, Array]:
    """Return the arrays of the lexicon, and the table of what is known about each word."""
    familiar = set(map(bytes.decode, learned.get("familiar", ())))
    lexicon = compile_words(words.words | words.unlisted, lists.common.words | familiar)
    listed = vocabulary.membership(
        {
            vocabulary.IN_COMMON: lists.common.words,
            vocabulary.IN_SPELLING: lists.spelling.words,
            vocabulary.IN_LEXICON: words.words,
        }
    )
    entries = zip(listed, (learned["entries"], learned["counts"]), strict=True)
    return lexicon._asdict() | {"counts": vocabulary.tabulate(*map(np.concatenate, entries))}


class Offers:
    """The candidates and totals of a table's turns, filled in for some rows at a time."""

    def __init__(
        self, turns: pd.DataFrame, lists: Lists, is_stranger: Array | bool = False
    ) -> None:
        self.turns = turns
        self.formed = vocabulary.formed(turns)
        self.lists = lists
        self.leaves = leaves.read_path(lists.leaves)
        self.dialect = np.zeros((len(turns), 2), np.float32)
        self.wanted = (turns.is_choice & turns.rack_known).to_numpy()
        is_bot = np.array(turns.nickname == BOT)
        self.inputs = (
            arrays.boards(turns),
            arrays.racks(turns),
            np.where(is_stranger, vocabulary.NOBODY, vocabulary.salts(turns.nickname)),
            is_bot,
            recent.fresh_squares(turns),
        )
        shape = (len(turns), candidates.FAMILIAR + candidates.RARE, len(Feature))
        self.candidates = np.zeros(shape, np.uint8)
        self.details = np.zeros((*shape[:2], len(Detail)), np.uint8)
        self.bingo_words = np.zeros((len(turns), len(candidates.BINGO_WORDS)), np.float32)
        self.parts = np.zeros(shape[:2], np.uint8)
        self.totals = np.zeros((len(turns), len(candidates.TOTALS)), np.float32)

    def fill(self, chosen: Array, words: WordList, learned: Arrays) -> None:
        rows = np.flatnonzero(chosen & self.wanted)
        if not len(rows):
            return
        self.dialect[chosen] = vocabulary.dialect(self.turns[chosen], self.formed, learned)
        key = [each.digest for each in (words, self.lists.common, self.lists.spelling)]
        key += [learned["entries"].tobytes(), learned["counts"].tobytes()]
        kit = cached(key, lambda: _compile(words, self.lists, learned))
        lexicon = Lexicon(*(kit[name] for name in Lexicon._fields))
        bot = self._bot(words) if self.inputs[3][rows].any() else (lexicon, self.leaves)
        shared = (lexicon, self.leaves, bot, kit["counts"])
        outputs = (self.candidates, self.details, self.parts, self.totals, self.bingo_words)
        local = threading.local()

        def work(part: Array) -> None:
            local.space = getattr(local, "space", None) or search.workspace()
            candidates.shortlist(*shared, local.space, part, self.inputs, outputs)

        parts = np.split(rows, range(TURNS_PER_TASK, len(rows), TURNS_PER_TASK))
        mapped(work, parts, "finding plays", cores())

    def _bot(self, words: WordList) -> tuple[Lexicon, Array]:
        """Return BetterBot's words, and its leave values or else ours."""
        table = self.lists.bot_leaves
        values = leaves.read_path(table) if table.exists() else self.leaves
        return load(replace(self.lists.common, within=words)), values

    def inputs_for(self, turns: pd.DataFrame, tally: Array, elsewhere: Array) -> dict[str, Array]:
        """`elsewhere` holds, for each turn, the player's tallies from outside this turn."""
        totals = self.totals[:, :-1].copy()
        counts = [
            at for at, name in enumerate(candidates.TOTALS) if name.endswith(("plays", "bingos"))
        ]
        totals[:, counts] = np.log1p(totals[:, counts]) * 12
        own = turns[["game_id", "nickname"]].assign(
            passed=turns.turn_type == PASS, lost=turns.move == WITHDRAWN
        )
        last = own.groupby(["game_id", "nickname"]).shift(fill_value=False)
        state = [
            *(
                turns.bag / 40,
                turns.bag == 0,
                turns.bag < 7,
                turns.bag < 14,
                turns.turn_number.clip(upper=12) / 6,
                turns.turn_number == 1,
            ),
            *(
                np.tanh(turns.lead / 100),
                (turns.rating.fillna(1700) - 1700) / 200,
                turns.rating.isna(),
            ),
            *(last.passed, last.lost, *arrays.conditions(turns)),
        ]
        rates = [history.rates(sums) for sums in (elsewhere, history.earlier_in_game(turns, tally))]
        parts: list[Array] = [
            totals / 40,
            np.array(state, np.float32).T,
            self.inputs[1],
            self.dialect,
            *rates,
        ]
        chosen = recent.chosen(turns, self.candidates, self.parts)
        outlook = [np.log1p(self.bingo_words) / 2, recent.features(turns, self.candidates, chosen)]
        return {
            "candidates": self.candidates,
            "details": self.details,
            "outlook": np.hstack(outlook, dtype=np.float32),
            "chosen": chosen,
            "parts": self.parts,
            "context": np.hstack(parts, dtype=np.float32),
            "bot_points": self.totals[:, -1],
            "bingo": (turns.tiles == 7).to_numpy(np.float32),
        }


def encode(
    turns: pd.DataFrame, lists: Lists, folds: int, strangers: float = 0.0
) -> tuple[dict[str, Array], dict[str, Array]]:
    """Return the arrays, and the memory that `encode_new` needs.

    In the share `strangers` of the training games, the players are shown as if they were unknown.
    Most people who use the model are, and the packaged copy knows nobody at all.
    """
    fold = np.where(turns.split == "train", turns.game_id % folds, folds)
    draws = np.random.default_rng(0).random(turns.game_id.max() + 1)
    is_stranger = (fold != folds) & (draws[turns.game_id] < strangers)
    offers = Offers(turns, lists, is_stranger)
    listed = turns.lexicon.map({name: lists.for_lexicon(name) for name in turns.lexicon.unique()})
    for each in range(folds + 1):
        taught = (fold != each) & (fold != folds)
        learned = vocabulary.learn(offers.formed[taught[offers.formed.index]])
        for words in listed.unique():
            offers.fill((fold == each) & (listed == words).to_numpy(), words, learned)
    tally = history.tallies(turns, offers.totals)
    player, players = pd.factorize(turns.nickname.str.lower(), sort=True)
    taught = (fold != folds) & turns.usable.to_numpy()
    groups = (player * (folds + 1) + fold)[taught]
    by_fold = history.by_group(tally[taught], groups, len(players) * (folds + 1))
    by_fold = by_fold.reshape(len(players), folds + 1, *tally.shape[1:])
    overall = by_fold.sum(1)
    elsewhere = (overall[:, None] - by_fold).astype(np.float32)[player, fold]
    elsewhere[is_stranger] = 0
    memory = learned | {"players": players.to_numpy(dtype=str), "tallies": overall}
    return offers.inputs_for(turns, tally, elsewhere), memory


def encode_new(
    turns: pd.DataFrame, lists: Lists, memory: Arrays, words: WordList
) -> dict[str, Array]:
    """Return the arrays for a player's own games.

    A player's strength is what training knows of them, and their other turns in these games.
    """
    offers = Offers(turns, lists)
    offers.fill(np.ones(len(turns), bool), words, memory)
    tally = history.tallies(turns, offers.totals)
    player, players = pd.factorize(turns.nickname.str.lower())
    sums = history.by_group(tally * turns.usable.to_numpy()[:, None, None], player, len(players))
    known = pd.Index(memory["players"]).get_indexer(players)
    sums[known >= 0] += memory["tallies"][known[known >= 0]]
    return offers.inputs_for(
        turns, tally, sums[player] - tally * turns.usable.to_numpy()[:, None, None]
    )
