import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from boardlab.scrabble import rules
from boardlab.scrabble.analysis import simulation, win_chance
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.simulation import Simulator
from boardlab.scrabble.engine.engine import PASS
from tests.scrabble.positions import a_turn, demo_engine

BY_LEFT = win_chance.lines([0, 2.0, 0, 1.0, 0])


@pytest.fixture(scope="module")
def simulator():
    return Simulator(demo_engine(), BY_LEFT)


def test_a_wasted_turn_is_dropped_early_and_a_moves_twin_is_never_worse(simulator):
    best = demo_engine().best(rules.EMPTY, "AEINRST")
    first, twin, last = simulator.simulate(rules.EMPTY, "AEINRST", 0, [PASS, best, best], 2000)
    assert last.move == PASS and last.is_worse and last.draws < first.draws
    assert first == twin and not twin.is_worse and first.win_chance > last.win_chance


def test_results_repeat_and_are_kept_on_disk(simulator, tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path))
    board, rack = a_turn(3, lambda board: 30 < rules.bag_size(board) < 60)
    asked = (board, rack, 10, simulation.candidates(demo_engine(), board, rack), 1000)
    first, second = (Simulator(demo_engine(), BY_LEFT, b"words") for _ in range(2))
    assert first.simulate(*asked) == second.simulate(*asked) == simulator.simulate(*asked)
    assert first.moves_played > 1000 and second.moves_played == 0
    assert second.simulate(board, rack, -90, *asked[3:])[0].win_chance < 0.5


@pytest.mark.parametrize("bag", [range(1, 6), range(30, 60)])
@pytest.mark.parametrize("threads", [2, 5, 64])
def test_the_number_of_threads_changes_no_result(simulator, bag, threads):
    board, rack = a_turn(3, lambda board: rules.bag_size(board) in bag)
    asked = (board, rack, 10, simulation.candidates(demo_engine(), board, rack)[:3], 3000)
    shared = Simulator(demo_engine(), BY_LEFT, threads=threads)
    assert shared.simulate(*asked) == simulator.simulate(*asked)


@pytest.mark.parametrize("seed", [0, 50, 100])
def test_with_one_tile_in_the_bag_it_is_near_the_solvers_mean(simulator, seed):
    engine = demo_engine()
    board, rack = a_turn(seed, lambda board: rules.bag_size(board) == 1)
    move, solver = engine.best(board, rack), Solver(engine.lexicon, engine.leaves)
    play = rules.play(board, move.location, move.move)
    unseen = rules.without("".join(rules.unplayed(board).elements()), rack)
    exact = [
        play.points - solver.solve(play.board, rules.without(unseen, t)).spread for t in unseen
    ]
    found = simulator.simulate(board, rack, 0, [move, move], 5000)[0]
    assert found.spread == pytest.approx(np.mean(exact), abs=10)


def test_an_exchange_keeps_the_bag_full_and_dumping_bad_tiles_beats_passing(simulator):
    board, _ = a_turn(0, lambda board: rules.bag_size(board) == 7)
    rack = "".join(sorted(rules.unplayed(board).elements())[-7:])
    everything = max(demo_engine().exchanges(board, rack), key=lambda move: move.tiles)
    assert all(abs(each.spread) < 150 for each in simulator.simulate(board, rack, 0, [everything]))
    moves = [PASS, demo_engine().exchanges(rules.EMPTY, "QUUVVWW")[0]]
    assert simulator.simulate(rules.EMPTY, "QUUVVWW", 0, moves)[1].move == PASS


def test_the_chance_of_winning_is_recovered_from_games_that_ended():
    rng, rows = np.random.default_rng(0), []
    for game in range(4000):
        lead, left = int(rng.normal(0, 60)), int(rng.integers(10, 100))
        is_won = rng.random() < expit(lead / 5 / left**0.5)
        board = b"A" * (100 - left) + bytes(125 + left)
        rows.append((game, "ann", 1 if is_won else -1, "Play", True, lead, board))
        rows.append((game, "bob", 0, "End" if game % 4 else "Timeout", False, 0, board))
    columns = ["game_id", "nickname", "points", "turn_type", "is_choice", "lead", "board"]
    turns = pd.DataFrame(rows, columns=columns)
    by_left = win_chance.lines(win_chance.fit(turns))
    assert len(win_chance.outcomes(turns)) == 3000
    assert win_chance.chance(by_left, 30, 36) == pytest.approx(expit(1), abs=0.04)
    assert win_chance.fit(turns[turns.turn_type != "End"]) is None
