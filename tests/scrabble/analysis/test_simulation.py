from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from boardlab.scrabble import rules
from boardlab.scrabble.analysis import analyst, candidates, win_chance
from boardlab.scrabble.analysis.analyst import Analyst
from boardlab.scrabble.analysis.draws import Dealer
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.analysis.simulation import Simulator
from boardlab.scrabble.engine.engine import PASS
from tests.scrabble.positions import BY_LEFT, a_position, demo_engine

BRIEF = analyst.USUAL._replace(early=1000)


@pytest.fixture(scope="module")
def simulator():
    return Simulator(demo_engine(), BY_LEFT)


def test_a_wasted_turn_is_worse_and_a_moves_twin_is_not(simulator):
    position = Position(rules.EMPTY, "AEINRST", 0)
    best = demo_engine().best(*position[:2])
    first, twin, last = simulator.simulate(position, [PASS, best, best._replace(equity=0)], 2000)
    assert last.move == PASS and last.is_worse
    assert first[1:] == twin[1:] and not twin.is_worse and first.win_chance > last.win_chance


def test_results_repeat_and_are_kept_on_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path))
    position = a_position(3, range(30, 60), lead=10)
    first, second = (Analyst(demo_engine(), BY_LEFT, b"words") for _ in range(2))
    forgetful = Analyst(demo_engine(), BY_LEFT)
    ranked = [each.rank(position, PASS, BRIEF) for each in (first, second, forgetful)]
    assert ranked[0] == ranked[1] == ranked[2]
    assert first.simulator.moves_played > 1000 and second.simulator.moves_played == 0
    assert second.rank(position._replace(lead=-150), PASS, BRIEF)[0].win_chance < 0.5


@pytest.mark.parametrize("bag", [range(1, 6), range(30, 60)])
@pytest.mark.parametrize("threads", [2, 5, 64])
def test_the_number_of_threads_changes_no_result(simulator, bag, threads):
    position = a_position(3, bag, lead=10)
    asked = (position, candidates.leading(demo_engine(), position)[:3], 3000)
    shared = Simulator(demo_engine(), BY_LEFT, threads=threads)
    assert shared.simulate(*asked) == simulator.simulate(*asked)


def test_an_exchange_puts_its_tiles_back_in_the_bag(simulator):
    """If they were lost, the racks would run out early, and the spread would be another."""
    position = a_position(0, [7])
    everything = max(demo_engine().exchanges(*position[:2]), key=lambda move: move.tiles)
    (exchanged,) = simulator.simulate(position, [everything], 20_000)
    assert exchanged.spread == pytest.approx(spread_after_exchanging_all(position), abs=8)


def spread_after_exchanging_all(position):
    """Play the game out in Python, by static equity, over many orders of the unseen tiles."""
    rng, engine, spreads = np.random.default_rng(0), demo_engine(), []
    for _ in range(300):
        unseen = "".join(rng.permutation(list(position.unknown)))
        board, racks = position.board, [unseen[7:], unseen[:7]]
        bag = "".join(rng.permutation(list(position.rack)))
        spread, side, passes = position.lead, 1, 0
        while all(racks) and passes < 2:
            move = next(iter(engine.plays(board, racks[side], 1)), None)
            passes = 0 if move else passes + 1
            if move:
                play = rules.play(board, move.location, move.move)
                kept = "".join((Counter(racks[side]) - Counter(play.tiles)).elements())
                board, racks[side], bag = play.board, kept + bag[: move.tiles], bag[move.tiles :]
                spread += -move.points if side else move.points
            side = 1 - side
        left = rules.value(racks[1]) - rules.value(racks[0])
        spreads.append(spread + (left if all(racks) else 2 * left))
    return np.mean(spreads)


def test_dumping_bad_tiles_beats_passing(simulator):
    opening = Position(rules.EMPTY, "QUUVVWW", 0)
    moves = [PASS, demo_engine().exchanges(*opening[:2])[0]]
    assert simulator.simulate(opening, moves, 3000)[1].move == PASS


def test_after_five_scoreless_turns_a_pass_that_wins_is_the_best_move():
    position = a_position(3, range(30, 60), lead=70)._replace(scoreless=5)
    best = Analyst(demo_engine(), BY_LEFT).rank(position, None, BRIEF)[0]
    assert not best.move.location and best.win_chance == pytest.approx(1)
    behind = Analyst(demo_engine(), BY_LEFT).rank(position._replace(lead=-70), PASS, BRIEF)
    assert behind[0].move.location and behind[-1].win_chance == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("bag", [[1], [2], range(30, 60)])
def test_tiles_that_were_shown_are_dealt_to_the_other_rack(bag):
    position = a_position(3, bag)
    known = position.unknown[-3:]
    for row in Dealer(position._replace(known=known)).deal(20):
        tiles = "".join(rules.TILES[number] for number in row)
        assert rules.holds(tiles[: rules.RACK_SIZE], known)
        assert sorted(tiles) == sorted(position.unknown)


def test_late_candidates_hold_a_play_of_every_single_tile():
    position = a_position(3, range(3, 8))
    every, wide = demo_engine().plays(*position[:2]), candidates.wide(demo_engine(), position)

    def fishes(moves):
        return {position.play(move).tiles for move in moves if move.tiles == 1}

    assert fishes(wide) == fishes(every) != set()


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
    by_left = win_chance.lines(win_chance.fit(win_chance.outcomes(turns)))
    assert len(win_chance.outcomes(turns)) == 3000
    assert win_chance.chance(by_left, 30, 36) == pytest.approx(expit(1), abs=0.04)
    assert win_chance.fit(win_chance.outcomes(turns[turns.turn_type != "End"])) is None
