import random
from collections import Counter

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


def sgfmills_verdict(board, ko, colour, point):
    """The board and the ko after a move, or the rule that it breaks."""
    if board.get(*point):
        return "occupied"
    after = board.copy()
    next_ko = after.play(*point, colour.lower())
    return "ko" if point == ko else "suicide" if not after.get(*point) else (after, next_ko)


def test_random_games_agree_with_sgfmill_on_the_stones_and_on_each_refusal():
    rng, refusals = random.Random(0), Counter()
    for size in [2, 3, 4, 5] * 60:
        ours, theirs, ko, colour = Position(size), boards.Board(size), None, "B"
        for _ in range(120):
            point = (rng.randrange(size), rng.randrange(size))
            verdict = sgfmills_verdict(theirs, ko, colour, point)
            if isinstance(verdict, str):
                with pytest.raises(IllegalMove, match=verdict):
                    ours.play(colour, point)
                refusals[verdict] += 1
                continue
            ours, (theirs, ko), colour = ours.play(colour, point), verdict, other(colour)
            stones = [(c.lower(), p) for c in "BW" for p in points(ours.stones(c))]
            assert sorted(theirs.list_occupied_points()) == stones
    assert min(refusals[rule] for rule in ("occupied", "ko", "suicide")) > 5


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
