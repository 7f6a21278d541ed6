"""Sets an endgame's other moves beside its best."""

from collections.abc import Sequence

from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine.engine import Move

_SHARE_FOR_ONE_MOVE = 20
"""One move gets one part in this many of the budget for all of them."""


def rank(solver: Solver, position: Position, moves: Sequence[Move], nodes: int) -> list[Outcome]:
    """Return the solver's move, and then `moves` by their spread. Only a proven loss is worse."""
    board = position.board
    rack = position.rack
    is_last = position.is_last_scoreless
    ending = solver.solve(board, rack, nodes, is_last)
    best = _outcome(position, (ending.line or moves)[0], ending.spread, ending.exact)
    each_nodes = nodes if best.is_exact else nodes // _SHARE_FOR_ONE_MOVE
    others = []
    for move in moves:
        if position.are_same(move, best.move):
            continue
        gain, is_exact = solver.after(board, rack, position.play(move), each_nodes, is_last)
        other = _outcome(position, move, gain, is_exact)
        others.append(other._replace(is_worse=is_exact and best.is_exact and gain < ending.spread))
    return [best, *sorted(others, key=lambda outcome: -outcome.spread)]


def every_proven(
    solver: Solver, position: Position, moves: Sequence[Move], best: Outcome, nodes: int
) -> list[Outcome]:
    """Return those of many moves that `nodes` are enough to judge against a proven best.

    Finding those that tie takes little, so it comes first. The spread of a move that is known to
    be worse, but not by how much, is an upper bound.
    """
    board = position.board
    rack = position.rack
    is_last = position.is_last_scoreless
    best_gain = int(best.spread) - position.lead
    each_nodes = nodes // _SHARE_FOR_ONE_MOVE
    judged: dict[Move, Outcome] = {}
    until = solver.nodes + nodes
    for move in moves:
        if solver.nodes >= until:
            break
        ties = solver.gains(board, rack, position.play(move), best_gain, each_nodes, is_last)
        if ties is not None:
            bound = _outcome(position, move, best_gain if ties else best_gain - 1, ties)
            judged[move] = bound._replace(is_worse=not ties)
    for move in [move for move, outcome in judged.items() if outcome.is_worse]:
        if solver.nodes >= until:
            break
        gain, is_exact = solver.after(board, rack, position.play(move), each_nodes, is_last)
        if is_exact:
            judged[move] = _outcome(position, move, gain, True)._replace(is_worse=True)
    return list(judged.values())


def _outcome(position: Position, move: Move, gain: int, is_exact: bool) -> Outcome:
    final = position.lead + gain
    return Outcome(move, win_chance.of_final(final), final, is_exact=is_exact)
