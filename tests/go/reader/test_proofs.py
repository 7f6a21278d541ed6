"""The exact searches that need no wall: Benson's algorithm, relevance zones, and sekis."""

import random
from contextlib import suppress

import pytest
from hypothesis import given

from boardlab.go.encodings.views import View
from boardlab.go.reader.proofs import benson, seki
from boardlab.go.reader.proofs.zones import Prover
from boardlab.go.rules import IllegalMove, Position, bit, largest_chain, points, whole_board
from tests.go.boards import RECTANGULAR_SIX, position, problems

THREE = position(". . . O X", "O O O O X", "X X X X X")
OPEN_SEKI = position(". . O . X X X . O . .", ". X O O O O O O O X .", ". " + 9 * "X ", size=13)


@pytest.mark.parametrize(
    ("board", "is_alive"),
    [
        (position(". O . O X", "O O O O X", "X X X X X"), True),
        (position("X . O . O", "O O O O O"), True),
        (position(". O . O X", "O O O X X", "X X X X X"), False),  # The second eye is false.
        (THREE, False),
    ],
)
def test_two_true_eyes_are_pass_alive(board, is_alive):
    assert benson.pass_alive(board, "W") == (board.white if is_alive else 0)


@given(problems)
def test_no_run_of_moves_takes_a_pass_alive_stone(record):
    eyed = position(". O . O", "O O O O", size=record.start.size)
    clear = ~(eyed.white | bit((0, 0)) | bit((0, 2)))
    start = record.start
    board = start._replace(black=start.black & clear, white=start.white & clear | eyed.white)
    alive = benson.pass_alive(board, "W")
    for point in 3 * list(points(board.empty))[:40]:
        if board.allows("B", point):
            board = board.play("B", point)
    assert eyed.white & ~alive == 0 and alive & ~board.white == 0


@pytest.mark.parametrize(
    ("board", "black_first", "white_first"),
    [
        (THREE, False, True),
        (position(". . . . O", "O O O O O"), True, True),
        (position(". . O X", ". . O X", "O O O X", "X X X X"), False, False),
        (position("O . X X X . O X", "O O O O O O O X", "X X X X X X X X"), False, False),  # seki
        (position(". . . O X", ". O O O X", "O O X X X", "X X X . ."), False, True),  # ko
        (RECTANGULAR_SIX, False, True),
        # Seven stones on the second line live only by playing first, and eight live anyway.
        (position(". " * 13, ". X X " + "O " * 7 + "X X", ". " + "X " * 11, size=13), False, True),
        (position(". " * 14, ". X X " + "O " * 8 + "X X", ". " + "X " * 12, size=19), True, True),
    ],
)
def test_the_textbook_shapes_are_proved_to_live_when_they_do(board, black_first, white_first):
    prover = Prover(board, largest_chain(board.white))
    assert [prover.lives(board, mover, 60_000) for mover in "BW"] == [black_first, white_first]


def test_a_search_that_ran_out_of_positions_can_go_on():
    board = position(". . . . . O", "O O O O O O")
    prover = Prover(board, board.white)
    assert not prover.lives(board, "B", 5)
    assert prover.lives(board, "B", 5000)


def crowded(seed):
    """A 4x4 board with five empty points or so, and more white stones than black."""
    rng = random.Random(seed)
    board = Position(4)
    for point in rng.sample(list(points(whole_board(4))), 11):
        with suppress(IllegalMove):
            board = board.play(rng.choice("BWWW"), point)._replace(ko=None)
    return board


def can_be_captured(board, mover, stones, depth, known):
    """Try every move of Black's, who wins all kos, against every one of White's."""
    if not board.white & stones:
        return True
    if not depth or benson.pass_alive(board, "W") & stones:
        return False
    if (key := (board, mover, depth)) not in known:
        board = board._replace(ko=None) if mover == "B" else board
        moves = [each for each in (None, *points(board.empty)) if board.allows(mover, each)]
        then = "W" if mover == "B" else "B"
        results = (
            can_be_captured(board.play(mover, each), then, stones, depth - 1, known)
            for each in moves
        )
        known[key] = any(results) if mover == "B" else all(results)
    return known[key]


def test_no_group_that_is_proved_to_live_can_be_captured_by_brute_force():
    outcomes = set()
    for seed in range(150):
        board = crowded(seed)
        stones = largest_chain(board.white)
        for mover in "BW":
            lives = Prover(board, stones).lives(board, mover, 2000)
            is_captured = can_be_captured(board, mover, stones, 7, {})
            outcomes.add((lives, is_captured))
    assert outcomes == {(True, False), (False, True), (False, False)}


@pytest.mark.parametrize(
    ("board", "is_seki"),
    [
        (position("O . X X X . O X", "O O O O O O O X", "X X X X X X X X"), True),
        (OPEN_SEKI, True),
        (position(". X X . O X", "O O O O O X", "X X X X X X"), False),  # It is dead.
        (position(". O . X . O X", "O O O O O O X", "X X X X X X X"), False),  # It has two eyes.
    ],
)
def test_a_seki_is_seen_whether_or_not_its_outside_liberties_are_filled(board, is_seki):
    assert seki.holds([View(board, "B")], "W", largest_chain(board.white)) == is_seki
