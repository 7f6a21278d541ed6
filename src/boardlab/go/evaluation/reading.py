"""The reader on problems whose answers are known: what calibrates it, and what scores it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.processes import mapped
from boardlab.core.io.inference import PRETRAINED
from boardlab.core.stats import logistic
from boardlab.core.stats.measures import Measure
from boardlab.go.encodings.reading.lessons import Tree
from boardlab.go.encodings.views import View, after
from boardlab.go.evaluation.measures import MEASURES
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader
from boardlab.go.record import ROOT, Record
from boardlab.go.rules import Point

KEYS = ("first_move", "first_move_searched", "first_move_full_search", "refutation")
FULLY_SEARCHED = 800
"""A full search takes long, so it is tried on a fixed sample of this many test problems."""


def wrong_first_moves(record: Record) -> dict[Point, set[Point | None]]:
    """Return the first moves that the book refutes, each with its refutations."""
    tree = Tree(record)
    return {
        point: {record.tree[reply].point for reply in tree.children[node]}
        for node in tree.children[ROOT]
        if (point := record.tree[node].point) and point not in record.solutions()
        if tree.children[node]
    }


def drawn_moves(record: Record) -> dict[Point, bool]:
    """Return one recorded right first move and one wrong one, where there are such."""
    rng = np.random.default_rng(int(record.problem_id(), 16))
    pools = {True: list(filter(None, record.solutions())), False: list(wrong_first_moves(record))}
    return {each[rng.integers(len(each))]: is_right for is_right, each in pools.items() if each}


def _results(fight: FightReader, record: Record, visits: int) -> dict[str, float]:
    """Score one problem.

    The reply is to one wrong first move, after a search of half the visits.
    """
    results = {"first_move": float(fight.first_guess() in record.solutions()), "refutation": np.nan}
    for point, is_right in drawn_moves(record).items():
        if not is_right:
            line, _ = fight.search(after(fight.view, point)).run(max(1, visits // 2)).best_line()
            results["refutation"] = bool(line and line[0] in wrong_first_moves(record)[point])
    return results


def table(reader: Reader, records: Sequence[Record], visits: int) -> pd.DataFrame:
    """Return a row for each problem. Giving no answer counts as a miss."""

    def row(record: Record) -> dict[str, float]:
        fight = reader.fight(record)
        solution = reader.answer(fight, visits)
        is_right = solution.move is not None and solution.move in record.solutions()
        searched = {"first_move_searched": is_right, "chance": solution.chance}
        return _results(fight, record, visits) | searched

    return pd.DataFrame(mapped(row, records, "solving problems"), dtype=float)


def after_full_search(reader: Reader, records: Sequence[Record]) -> Array:
    """Score the first move after the longest search that the reader is calibrated for.

    A problem outside the fixed sample gets NaN.
    """
    visits = max(map(int, reader.fitted["answer"]))

    def is_right(at: int) -> bool:
        move = reader.answer(reader.fight(records[at]), visits).move
        return move is not None and move in records[at].solutions()

    order = pd.Series(range(len(records))).sample(frac=1, random_state=0)
    sample = order.tolist()[:FULLY_SEARCHED]
    found = np.full(len(records), np.nan)
    found[sample] = mapped(is_right, sample, "searching in full")
    return found


def pretrained_first_moves(reader: Reader, records: Sequence[Record]) -> Array:
    """Score the first moves of the network that training started from, through the same window."""
    network = reader.folder.network(PRETRAINED, threads=1)

    def is_right(record: Record) -> bool:
        fight = FightReader(network, True, View(record.start, record.to_play))
        return fight.first_guess() in record.solutions()

    return np.array(mapped(is_right, records, "asking the pretrained network"), float)


def surest_third(chances: Array, are_right: Array) -> float:
    surest = np.argsort(-chances, kind="stable")[: max(1, len(chances) // 3)]
    return float(are_right[surest].mean())


def scores(rows: pd.DataFrame) -> dict[str, Any]:
    """Return the figures of the rows that `table` made, each of which has an `id`."""
    measured: dict[str, Measure] = {k: MEASURES[k] for k in KEYS if MEASURES[k].count(rows)}
    chances = rows.chance.to_numpy()
    are_right = rows.first_move_searched.to_numpy()
    return {
        **{key: measure.value(rows) for key, measure in measured.items()},
        **{f"{key}_95": measure.interval(rows) for key, measure in measured.items()},
        "surest_third": surest_third(chances, are_right),
        "calibration_error": logistic.calibration_error(chances, are_right),
    }
