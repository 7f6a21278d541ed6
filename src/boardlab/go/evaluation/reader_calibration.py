"""Fits the reader's chances, and its grades, to problems that it has not been trained on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.processes import mapped
from boardlab.core.stats import logistic
from boardlab.go.encodings.views import after
from boardlab.go.evaluation.reading import drawn_moves
from boardlab.go.reader import evidence
from boardlab.go.reader.reader import Reader, verdict_visits
from boardlab.go.record import Record

AGREEMENT = 0.98
"""Sure verdicts must agree this often on validation, in order to reach 97% on harder books."""
THRESHOLDS = np.arange(0.9, 1, 0.005)
PENALTY = 1.0
_WHAT = "the validation problems"
Case = tuple[list[float], bool]


class _Cases(NamedTuple):
    answers: list[Case]
    """One for each budget."""
    verdicts: list[Case]
    proved: list[bool]
    hardness: list[float]


def _cases(reader: Reader, record: Record, budgets: Sequence[int]) -> _Cases:
    fight = reader.fight(record)
    right = record.solutions()
    cases = _Cases([], [], [], evidence.for_grade(fight, record))
    if fight.proof:
        cases.proved.append(fight.likeliest(fight.view, fight.proof.best(fight.state)) in right)
    search = fight.search()
    for visits in budgets:
        inputs = evidence.for_answer(fight, search.run(visits))
        cases.answers.append((inputs, search.root.ranked()[0].move in right))
    trying = min(verdict_visits(budgets[-1]), budgets[-1])
    choice = fight.search().run(2 * trying)
    for point, works in drawn_moves(record).items():
        reply = fight.search(after(fight.view, point)).run(trying)
        cases.verdicts.append((evidence.for_verdict(fight, reply, choice, point), works))
    return cases


def _fit(cases: Sequence[Case]) -> tuple[list[float], Array, Array]:
    inputs, truth = map(np.array, zip(*cases, strict=True))
    weights = logistic.fit_several(inputs, truth, _WHAT, PENALTY)
    return weights, logistic.chances(inputs, weights), truth


def sure_from(chances: Array, works: Array) -> float:
    """Return the least confidence at which verdicts agree with the book often enough.

    They must do so both on right moves and on wrong ones.
    """
    for least in THRESHOLDS:
        is_sure = np.maximum(chances, 1 - chances) >= least
        agreed = [((chances >= 0.5) == works)[is_sure & (works == side)] for side in (True, False)]
        if all(len(each) and each.mean() >= AGREEMENT for each in agreed):
            return float(least)
    return 1.0


def fit(
    reader: Reader, records: Sequence[Record], ranks: Array, budgets: Sequence[int]
) -> dict[str, Any]:
    """Return what `Reader.fitted` holds. A rank is NaN where the book gives none."""
    kept = [at for at, record in enumerate(records) if any(record.solutions())]
    if not kept:
        raise BoardlabError(f"cannot calibrate the reader: none of {_WHAT} has a marked answer")
    budgets = sorted(set(budgets))
    ranks = ranks[kept]
    cases = mapped(lambda at: _cases(reader, records[at], budgets), kept, "solving problems")
    verdict, chances, works = _fit([case for each in cases for case in each.verdicts])
    proved = [is_right for each in cases for is_right in each.proved]
    hardness = np.array([[1, *each.hardness] for each in cases])
    graded = ~np.isnan(ranks)
    return {
        "knows_ownership": reader.knows_ownership,
        "answer": {
            str(visits): _fit([each.answers[at] for each in cases])[0]
            for at, visits in enumerate(budgets)
        },
        "verdict": verdict,
        "sure": sure_from(chances, works),
        "proved": (sum(proved) + 19) / (len(proved) + 20),  # from a prior of 95%
        "grade": np.linalg.lstsq(hardness[graded], ranks[graded])[0].tolist(),
    }
