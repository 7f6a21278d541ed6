"""Proves a play's chance of winning when it empties a bag of one or two tiles.

Such a play leads to one endgame for each rack that the other player may hold. Only who wins each
matters, and one or two null-window probes settle that. A play is given up as soon as it has lost
too many endgames to beat the best so far, so most plays cost a few short probes.
"""

from collections import Counter
from collections.abc import Iterable

from boardlab.scrabble import rules
from boardlab.scrabble.analysis import draws
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine.engine import Move

LARGEST_BAG = 2
SPREAD_NODES = 2500
"""The search for one endgame's spread gets this many nodes."""
SPREAD_DOUBT = 4.0
"""Two mean spreads within this many points of each other count as alike."""
_SHARE_FOR_A_RIVAL = 20
"""An endgame of a play that merely might be better gets one part of the budget in this many."""
_SHARE_FOR_A_SHOWN_PLAY = 4
"""An endgame of a play that will be shown gets one part of the budget in this many."""


def applies(position: Position) -> bool:
    """The tiles must also be those of one set, or no rack can be worked out."""
    unseen = len(position.unknown) + len(position.known)
    return position.bag <= LARGEST_BAG and unseen == position.bag + rules.RACK_SIZE


class PreEndgame:
    """One position's search, within a budget of nodes."""

    def __init__(self, solver: Solver, position: Position, nodes: int) -> None:
        self._solver = solver
        self._position = position
        self._racks = draws.other_racks(position)
        self._budget = nodes
        self._until = solver.nodes + nodes
        self._results: dict[Move, dict[str, float]] = {}
        self._losses = Counter[str]()

    def rank(
        self, simulated: list[Outcome], played: Move | None, rest: Iterable[Move], shown: int
    ) -> list[Outcome]:
        """Prove what the budget allows of a simulation, and look for a better play in the `rest`.

        The first `shown` moves are solved whole, on as large a budget again. Unless the
        simulation's leader and the move played are both proven, the simulation stands as it is.
        """
        needed = [simulated[0].move, *filter(None, [played])]
        if not all(self._solve(move, -1, self._budget) for move in needed):
            return simulated
        best = max(self._bounds(move)[0] for move in needed)
        outcomes = {outcome.move: outcome for outcome in simulated}
        for move in (*outcomes, *rest):
            if best == 1 or self._solver.nodes >= self._until:
                break
            if self._solve(move, best, self._budget // _SHARE_FOR_A_RIVAL):
                best = max(best, self._bounds(move)[0])
                outcomes.setdefault(move, Outcome(move, best, self._spread(move)))
        tried: set[Move] = set()
        self._until = self._solver.nodes + self._budget
        while untried := [o.move for o in self._bounded(outcomes)[:shown] if o.move not in tried]:
            if self._solve(untried[0], -1, self._budget // _SHARE_FOR_A_SHOWN_PLAY):
                best = max(best, self._bounds(untried[0])[0])
            tried.add(untried[0])
        return self._judged(self._bounded(outcomes), played, best)

    def _solve(self, move: Move, to_beat: float, nodes: int) -> bool:
        """Return whether every endgame was settled before the play fell to `to_beat`."""
        play = self._position.play(move)
        if not play or move.tiles < self._position.bag:
            return False
        results = self._results.setdefault(move, {})
        for rack in sorted(self._racks, key=lambda rack: -self._losses[rack]):
            if rack in results:
                continue
            allowed = min(nodes, self._until - self._solver.nodes)
            if allowed <= 0 or self._bounds(move)[1] <= to_beat:
                return False
            lead = self._position.lead + move.points
            theirs = self._solver.result(play.board, rack, -lead, allowed)
            if theirs is None:
                return False
            results[rack] = 1 - theirs
            self._losses[rack] += theirs == 1
        return True

    def _bounds(self, move: Move) -> tuple[float, float]:
        """Return the least and the most that the play's chance of winning can be."""
        results = self._results.get(move, {})
        total = self._racks.total()
        won = sum(self._racks[rack] * result for rack, result in results.items())
        still_open = total - sum(self._racks[rack] for rack in results)
        return won / total, (won + still_open) / total

    def _bounded(self, outcomes: dict[Move, Outcome]) -> list[Outcome]:
        """Keep each estimate within what was proven, and put the best first."""
        bounded = []
        for move, outcome in outcomes.items():
            least, most = self._bounds(move)
            chance = min(max(least, outcome.win_chance), most)
            bounded.append(outcome._replace(win_chance=chance, is_exact=least == most))
        return sorted(bounded, key=lambda outcome: (-outcome.win_chance, -outcome.spread))

    def _spread(self, move: Move) -> float:
        board = rules.play(self._position.board, move.location, move.move).board
        nodes = SPREAD_NODES // self._position.bag**3
        gains = (self._solver.value(board, rack, nodes)[0] * n for rack, n in self._racks.items())
        return self._position.lead + move.points - sum(gains) / self._racks.total()

    def _judged(self, ranked: list[Outcome], played: Move | None, best: float) -> list[Outcome]:
        """Among the plays that win most often, a closer look at the spread picks the first."""
        equals = [each for each in ranked if each.is_exact and each.win_chance == best]
        finalists = [*equals[:2], *(each for each in ranked if each.move == played)]
        closer = {each.move: each._replace(spread=self._spread(each.move)) for each in finalists}
        first = max(closer.values(), key=lambda each: (each.win_chance, each.spread))
        others = [closer.get(each.move, each) for each in ranked if each.move != first.move]
        judged = [first._replace(is_worse=False)]
        for each in others:
            is_behind = each.win_chance == best and each.spread < first.spread - SPREAD_DOUBT
            wins_less = self._bounds(each.move)[1] < best
            simulates_worse = each.is_worse and not each.is_exact
            judged.append(each._replace(is_worse=wins_less or is_behind or simulates_worse))
        return judged
