"""Fits the reader's chances, and its grades, to problems that it has not been trained on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.processes import mapped
from boardlab.core.stats import logistic
from boardlab.go.evaluation.reading import drawn_moves
from boardlab.go.formats.problems import ONE_DAN
from boardlab.go.reader import evidence, looks
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Record

AGREEMENT = 0.98
"""Sure verdicts must agree with the book this often, on right and on wrong moves alike."""
DAN_AGREEMENT = 0.97
"""They must agree this often on the dan problems, which are few, and where most errors are."""
THRESHOLDS = np.arange(0.9, 1, 0.005)
PENALTY = 1.0
_WHAT = "the validation problems"
Case = tuple[list[float], bool]


class _Cases(NamedTuple):
    answers: list[Case]
    """One for each budget."""
    verdicts: list[tuple[list[list[float]], bool]]
    """Each has the evidence of every look."""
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
    for point, works in drawn_moves(record).items():
        cases.verdicts.append((list(looks.Looks(fight, [point]).evidence(budgets[-1])), works))
    return cases


def _fit(cases: Sequence[Case]) -> list[float]:
    inputs, truth = map(np.array, zip(*cases, strict=True))
    return logistic.fit_several(inputs, truth, _WHAT, PENALTY)


def sure_from(chances: Array, works: Array, is_dan: Array) -> float:
    """Return the least confidence at which verdicts agree with the book often enough."""
    agrees = (chances >= 0.5) == works
    for least in THRESHOLDS:
        is_sure = np.maximum(chances, 1 - chances) >= least
        sides = [agrees[is_sure & (works == side)] for side in (True, False)]
        hard = agrees[is_sure & is_dan]
        is_enough = all(len(each) and each.mean() >= AGREEMENT for each in sides)
        if is_enough and hard.sum() >= DAN_AGREEMENT * len(hard):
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
    verdicts = [case for each in cases for case in each.verdicts]
    verdict = _fit([(inputs[-1], works) for inputs, works in verdicts])
    chances = np.array([looks.chance(inputs, verdict) for inputs, _ in verdicts])
    truth = np.array([works for _, works in verdicts])
    is_dan = np.repeat(ranks >= ONE_DAN, [len(each.verdicts) for each in cases])
    proved = [is_right for each in cases for is_right in each.proved]
    hardness = np.array([[1, *each.hardness] for each in cases])
    graded = ~np.isnan(ranks)
    return {
        "knows_ownership": reader.knows_ownership,
        "answer": {
            str(visits): _fit([each.answers[at] for each in cases])
            for at, visits in enumerate(budgets)
        },
        "verdict": verdict,
        "sure": sure_from(chances, truth, is_dan),
        "proved": (sum(proved) + 19) / (len(proved) + 20),  # from a prior of 95%
        "grade": np.linalg.lstsq(hardness[graded], ranks[graded])[0].tolist(),
    }
