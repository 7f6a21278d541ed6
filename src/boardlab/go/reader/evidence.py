"""What a search shows about how far to trust it: the inputs of the calibrated chances."""

import math

from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.search import Search
from boardlab.go.record import Record
from boardlab.go.rules import Point


def _logit(share: float) -> float:
    share = min(max(share, 0.002), 0.998)
    return math.log(share / (1 - share))


def _owned_at_the_end(fight: FightReader, search: Search) -> float:
    """Return how far the solver has the stakes where the best line ends."""
    view = [search.root, *search.root.line()][-1].view
    assert view
    owned = fight.stakes.owned(fight.evaluate(view), view.mover == fight.solver)
    return math.tanh(owned)


def for_answer(fight: FightReader, search: Search) -> list[float]:
    """Return the evidence that the search's first move is right."""
    best, *rest = search.root.ranked()
    rival = max((each.value for each in rest if each.visits > 1), default=-0.5)
    policy = fight.evaluate(fight.view).policy
    return [
        _logit((best.visits + 0.5) / (search.root.visits + 1)),
        best.value,
        best.value - rival,
        _logit(best.prior),
        math.log(float((policy**2).sum())),
        math.log(fight.stones.bit_count() / 20),
        math.log(1 + len(search.root.line())),
        _owned_at_the_end(fight, search),
    ]


def for_verdict(
    fight: FightReader, search: Search, choice: Search, move: Point | None
) -> list[float]:
    """Return the evidence that `move` works.

    `search` starts after it, and `choice` before, among its rivals.
    """
    assert search.root.view and choice.root.view
    policy = fight.policy(choice.root.view)
    likelihood = float(policy[move]) if move else 0.0
    top = float(policy.max())
    first = fight.stakes.value(fight.evaluate(search.root.view), is_solvers=False)
    visits = sum(each.visits for each in choice.root.children if each.move == move)
    rivals = [each.value for each in choice.root.children if each.move != move and each.visits > 1]
    return [
        *(search.value, _logit((1 + search.value) / 2), first, _logit(likelihood), math.log(top)),
        *(_logit((visits + 0.5) / (choice.root.visits + 1)), max(rivals, default=-0.5)),
        _owned_at_the_end(fight, search),
    ]


def for_grade(fight: FightReader, record: Record) -> list[float]:
    """Return the evidence of how hard a problem is.

    It says how unlikely the answer looks, how open the choice is, and how long the line is.
    """
    policy = fight.policy(fight.view)
    found = sum(float(policy[point]) for point in record.solutions() if point)
    length = len(record.solution_lines()[0])
    return [_logit(found), math.log(float((policy**2).sum())), math.log(length)]
