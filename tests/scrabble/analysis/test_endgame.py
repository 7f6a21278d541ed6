from functools import cache

import pytest
from hypothesis import assume, given, settings

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame import plays
from boardlab.scrabble.analysis.endgame.solver import Solver, other_rack
from tests.scrabble.positions import a_turn, demo_engine, seeds


@pytest.fixture(scope="module")
def solver():
    return Solver(demo_engine().lexicon, demo_engine().leaves)


@cache
def brute_force(board, mine, theirs, passed=False):
    """Every line, with no pruning."""
    both_pass = rules.value(theirs) - rules.value(mine)
    values = [both_pass if passed else -brute_force(board, theirs, mine, True)]
    for move in demo_engine().plays(board, mine):
        play = rules.play(board, move.location, move.move)
        left = rules.without(mine, play.tiles)
        rest = -brute_force(play.board, theirs, left) if left else 2 * rules.value(theirs)
        values.append(play.points + rest)
    return max(values)


def played_out(board, rack, line):
    """The mover's gain along a line, which must be legal and must end the game."""
    racks, gain = [rack, other_rack(board, rack)], 0
    for ply, move in enumerate(line):
        assert all(racks)
        if move.location:
            assert move[:3] in [each[:3] for each in demo_engine().plays(board, racks[ply % 2])]
            play = rules.play(board, move.location, move.move)
            board, racks[ply % 2] = play.board, rules.without(racks[ply % 2], play.tiles)
            gain += play.points * (-1) ** ply
    assert not all(racks) or [move.move for move in line[-2:]] == ["-", "-"]
    return gain + (rules.value(racks[1]) - rules.value(racks[0])) * (1 if all(racks) else 2)


@settings(max_examples=40)
@given(seeds)
def test_small_endgames_agree_with_brute_force(solver, seed):
    board, rack = a_turn(seed, lambda board: 2 < rules.tiles_left(board) <= 5)
    for passed in (False, True):
        ending = solver.solve(board, rack, passed=passed)
        assert ending.exact
        assert ending.spread == brute_force(board, rack, other_rack(board, rack), passed)


@pytest.mark.parametrize("seed", range(3))
def test_a_blank_or_a_stuck_tile_agrees_with_brute_force(solver, seed):
    def holds(tile):
        return lambda board: rules.tiles_left(board) <= 4 and rules.unplayed(board)[tile]

    for board, rack in (a_turn(1000 * seed, holds(tile)) for tile in "?Q"):
        assert solver.solve(board, rack).spread == brute_force(board, rack, other_rack(board, rack))


@settings(max_examples=15)
@given(seeds)
def test_the_line_is_legal_and_worth_the_spread_and_no_play_is_better(solver, seed):
    board, rack = a_turn(seed, lambda board: 7 < rules.tiles_left(board) <= 11)
    ending = solver.solve(board, rack, 30_000)
    assume(ending.exact)
    assert played_out(board, rack, ending.line) == ending.spread
    others = [rules.play(board, *move[:2]) for move in demo_engine().plays(board, rack, 4)]
    endings = (solver.after(board, rack, play, 30_000) for play in [*others, None])
    assert all(gain <= ending.spread for gain, is_exact in endings if is_exact)


def test_too_few_nodes_give_a_move_that_is_not_proven_and_results_repeat(solver):
    board, rack = a_turn(0, lambda board: rules.tiles_left(board) == 14)
    first, full, again = (solver.solve(board, rack, nodes) for nodes in (100, 10**7, 100))
    assert not first.exact and first.line and full.exact and first == again


def test_a_full_store_of_plays_is_emptied_and_the_answer_stays(solver):
    board, rack = a_turn(0, lambda board: rules.tiles_left(board) == 12)
    small = Solver(demo_engine().lexicon, demo_engine().leaves)
    roomy = solver.solve(board, rack)
    room = solver._memory.tally[0]["stored"] // 2
    small._memory = small._memory._replace(plays=small._memory.plays[: plays.ROOM + room])
    cramped = small.solve(board, rack)
    assert cramped.exact and cramped.spread == roomy.spread and cramped.nodes != roomy.nodes


def test_what_is_no_endgame_is_refused(solver):
    board, rack = a_turn(0, lambda board: rules.tiles_left(board) == 14)
    for position, message in [
        ((rules.EMPTY, "ABC"), "still has 86 tiles"),
        ((board, rack[:3]), "partly recorded"),
        ((board, "QQ"), "one set does not"),
        ((board, rack, 0), "may be from 1"),
    ]:
        with pytest.raises(BoardlabError, match=message):
            solver.solve(*position)
