"""Learns what each leave is worth, by value iteration over self-play.

A leave is worth the mean equity of the racks that it is drawn to, less that of a fresh rack. Equity
in turn counts the next leave, so the values start from zero and are learned in rounds:

1. The engine plays games against itself with the values so far, which gives boards.
2. Random racks are tried on those boards, each for the equity of its best play or exchange.
3. A ridge regression on a rack's terms smooths those equities, and so values every rack.
4. Each leave's value follows exactly, from the chances of the tiles that it may draw.
"""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import progress
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble import rules
from boardlab.scrabble.engine.best import best_of_parts
from boardlab.scrabble.engine.engine import Engine, as_array
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.leaves import TABLE_SIZE
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import HIDDEN, divide, survey
from boardlab.scrabble.engine.search import Workspace, workspace
from boardlab.scrabble.selfplay import racks
from boardlab.scrabble.selfplay.games import self_play

RACKS_A_BOARD = 200
BOARDS_A_TASK = 50
PENALTY = 20.0


def learn(lexicon: Lexicon, rounds: int, boards: int, seed: int) -> Array:
    """Return the table of leave values after `rounds`, each of which uses this many `boards`."""
    rng = np.random.default_rng(seed)
    by_size = racks.every_rack()
    full = by_size[-1]
    terms = racks.terms(full, lexicon.anagrams)
    ways = racks.ways_to_draw(full)
    values = np.zeros(TABLE_SIZE, np.float32)
    for _ in progress(range(rounds), "learning leave values"):
        played = _boards(Engine(lexicon, values), boards, rng)
        drawn = rng.choice(len(full), (boards, RACKS_A_BOARD), p=ways / ways.sum())
        equities = _equities(lexicon, values, played, full[drawn])
        above_the_board = equities - equities.mean(1, keepdims=True)
        weights = _fit(terms[drawn.ravel()], above_the_board.ravel())
        worths = np.zeros(len(full))
        for column in terms.T:
            worths += weights[column]
        table = racks.expected(by_size, worths)
        values = (table - table[0]).astype(np.float32)
    return values


def _boards(engine: Engine, count: int, rng: np.random.Generator) -> Array:
    """Collect boards on which the bag still allows an exchange."""
    games = (self_play(engine, int(seed)) for seed in rng.integers(1 << 62, size=count))
    boards = (board for game in games for board, _ in game)
    early = (board for board in boards if rules.bag_size(board) >= rules.RACK_SIZE)
    return np.array([as_array(board) for board in islice(early, count)])


def _equities(lexicon: Lexicon, values: Array, boards: Array, tried: Array) -> Array:
    def of_some(first: int) -> Array:
        rows = slice(first, first + BOARDS_A_TASK)
        return _best_equities(lexicon, values, boards[rows], tried[rows], workspace())

    firsts = range(0, len(boards), BOARDS_A_TASK)
    return np.concatenate(mapped(of_some, firsts, "trying racks", cores()))


@jit
def _best_equities(
    lexicon: Lexicon, values: Array, boards: Array, tried: Array, work: Workspace
) -> Array:
    """Find the equity of the best play or exchange, for each board and each of its racks."""
    equities = np.empty(tried.shape[:2])
    counts = np.empty(len(rules.TILES), np.int64)
    for board in range(len(boards)):
        survey(lexicon.edges, boards[board], work.lines)
        for row in range(tried.shape[1]):
            counts[:] = 0
            for tile in tried[board, row]:
                counts[tile] += 1
            parts = work.parts[: divide(values, counts, HIDDEN, work.strides, work.parts)]
            best_of_parts(lexicon, work.lines, parts, work.moves)
            best = work.moves[0].equity
            for exchanged in range(1, len(parts)):
                best = max(best, parts[exchanged].worth)
            equities[board, row] = best
    return equities


def _fit(terms: Array, equities: Array) -> Array:
    """Return a weight for each term."""
    row_starts = np.arange(0, terms.size + 1, racks.TERMS_A_RACK, dtype=np.int32)
    entries = (np.ones(terms.size), terms.ravel().astype(np.int32), row_starts)
    design = csr_array(entries, shape=(len(terms), racks.TERMS))
    design.sum_duplicates()
    return Ridge(PENALTY, fit_intercept=False, solver="cholesky").fit(design, equities).coef_
