import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import boards

from boardlab.go.evaluation.near_duplicates import near_copies
from boardlab.go.record import Record
from boardlab.go.rules import IllegalMove, Position, other, points
from tests.go.boards import position, problems, random_problem


def test_a_ko_cannot_be_retaken_until_a_move_has_passed():
    taken = position(
        ". X O .",
        "X O . O",
        ". X O .",
    ).play("B", (1, 2))
    assert (1, 1) not in points(taken.white)
    with pytest.raises(IllegalMove, match="ko"):
        taken.play("W", (1, 1))
    later = taken.play("W", (8, 8)).play("B", (7, 7)).play("W", (1, 1))
    assert (1, 2) not in points(later.black)


def test_suicide_is_illegal_unless_it_captures():
    with pytest.raises(IllegalMove, match="suicide"):
        position(". O .", "O . .").play("B", (0, 0))
    assert position(". O X", "O X .", "X . .").play("B", (0, 0)).white == 0


@given(st.integers(0, 1000))
def test_random_games_agree_with_sgfmill(seed):
    rng, ours, theirs, colour = random.Random(seed), Position(5), boards.Board(5), "B"
    for _ in range(80):
        point = (rng.randrange(5), rng.randrange(5))
        try:
            ours = ours.play(colour, point)
        except IllegalMove:
            continue
        theirs.play(*point, colour.lower())
        colour = other(colour)
        stones = [("b", p) for p in points(ours.black)] + [("w", p) for p in points(ours.white)]
        assert sorted(theirs.list_occupied_points()) == stones


@given(problems, st.integers(0, 7), st.booleans())
def test_a_turned_problem_keeps_its_id_and_is_a_near_copy(record, symmetry, swap):
    turned = record.turned(symmetry, swap)
    assert turned.problem_id() == record.problem_id()
    assert len(list(turned.replay())) == len(record.tree)
    assert near_copies([record], [turned]).all()


@given(problems, st.integers(0, 7))
def test_playing_and_turning_commute_and_four_turns_are_none(record, symmetry):
    turned = record.turned(symmetry, True)
    for (*_, after), (*_, image) in zip(record.replay(), turned.replay(), strict=True):
        assert Record(after, "B").turned(symmetry, True).start[:3] == image[:3]
    assert turned.turned(symmetry, True).turned(symmetry).turned(symmetry) == record


def test_unrelated_problems_are_not_near_copies():
    assert not near_copies([random_problem(1)], [random_problem(2), random_problem(3)]).any()
