"""The best move by equity alone, with no look ahead."""

from functools import cache

import numpy as np
import pandas as pd

from boardlab.core.base.console import progress
from boardlab.scrabble import lexicons, rules
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import Engine
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.lexicons import Family

MOST_GAMES = 2000


def on_offer(engine: Engine, board: bytes, rack: str) -> tuple[int, float]:
    """Return the points of the best play, and the equity of the best play, exchange or pass."""
    worths = engine.worths(board, rack)
    may_exchange = rules.bag_size(board) >= rules.RACK_SIZE
    otherwise = max(worths.values()) if may_exchange else worths[""]
    best = engine.best(board, rack)
    return (best.points, max(best.equity, otherwise)) if best else (0, otherwise)


def offers(turns: pd.DataFrame, lists: Lists) -> pd.DataFrame:
    """Return the `points` and `equity` on offer in each turn to predict, as a review finds them."""
    values = leaves.read_path(lists.leaves)
    engine_for = cache(lambda words: Engine(lexicon.load(words), values))
    games = np.random.default_rng(0).permutation(turns.game_id.unique())[:MOST_GAMES]
    turns = turns[turns.game_id.isin(games)]
    stood = turns.words[turns_table.stood(turns)].groupby(turns.game_id).agg(" ".join)
    wanted = turns[turns_table.to_predict(turns)]
    american = lists.strict[Family.AMERICAN].words
    found = {}
    for (game, name), own in progress(wanted.groupby(["game_id", "lexicon"]), "finding best plays"):
        told = lexicons.told_by(stood.get(game, "").split(), american, lists.open.words)
        engine = engine_for(lists.to_propose(name, told))
        for turn in own.itertuples():
            found[turn.Index] = on_offer(engine, turn.board, turn.rack)
    return pd.DataFrame.from_dict(found, "index", columns=["points", "equity"])
