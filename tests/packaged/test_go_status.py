"""What the packaged reader says becomes of a group, on positions whose status is beyond doubt."""

import pytest
from click.testing import CliRunner
from hypothesis import given, settings

from boardlab import api
from boardlab.core.base.errors import BoardlabError
from boardlab.go.commands.reader import solve
from boardlab.go.formats import record_files, sgf
from boardlab.go.reader import assessment, playout
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Move, Record, line
from boardlab.go.rules import Position, bit, bits, other, points, turn
from tests.go.boards import RECTANGULAR_SIX, position, problems

THREE = position(". . . O X", "O O O O X", "X X X X X", size=19)
TWO_EYES = position(". O . O X", "O O O O X", "X X X X X", size=19)


@pytest.fixture(scope="module")
def reader():
    return Reader.find(model="packaged")


@pytest.fixture
def ask(tmp_path):
    def ask(board, to_play="B", **options):
        (solution,) = api.Go(tmp_path).solve(sgf.write(Record(board, to_play)), **options)
        return solution

    return ask


def moved(board, symmetry):
    return Record(board, "B").turned(symmetry).start


def full_board(*corners):
    """Solid walls divide the board, and each corner holds one of the given positions."""
    black = bits((row, column) for row in range(19) for column in (7, 8))
    black |= bits((row, column) for row in (6, 12) for column in range(7))
    white = bits(turn(point, 2, 19) for point in points(black))
    for corner in corners:
        black |= corner.black
        white |= corner.white
    return Position(19, black, white)


def recoloured(board):
    return Position(board.size, board.white, board.black)


@pytest.mark.parametrize(("to_play", "outcome"), [("B", "dies"), ("white", "lives")])
def test_the_status_is_for_the_side_that_is_asked_about(tmp_path, to_play, outcome):
    (solution,) = api.Go(tmp_path).solve(sgf.write(Record(THREE, "B")), to_play=to_play)
    group = ["da", "ab", "bb", "cb", "db"]
    assert solution.move == "ba"
    assert solution.status == api.GoStatus(outcome, "W", group, None, sure=True, proved=True)


def test_where_the_wall_is_open_a_life_is_proved_and_a_death_is_only_read(ask):
    leaky = position(". . . O . .", "O O O O X .", "X X X X X .", ". . . . . .", size=19)
    statuses = [ask(leaky, side, group="A18", visits=32).status for side in "WB"]
    assert [(each.outcome, each.proved) for each in statuses] == [("lives", True), ("dies", False)]


def test_nothing_is_proved_where_the_wall_is_itself_in_danger(ask):
    """Black's wall has just three liberties, so there is a race that no proof reads."""
    rows = (". . . O X . O", "O O O O X . O", "X X X X X . O", "O O O O O O O")
    assert not ask(position(*rows, size=19), group="A18", visits=16).status.proved


def test_a_seki_is_told_from_two_eyes(ask):
    seki = position(". X X X . O X", "O O O O O O X", "X X X X X X X", size=19)
    solutions = [ask(board, group="A18", visits=16) for board in (seki, TWO_EYES)]
    assert [(each.move, each.status.outcome) for each in solutions] == [
        (None, "seki"),
        (None, "lives"),
    ]


def test_a_move_that_only_makes_a_ko_fails_and_is_told_why(tmp_path):
    (tmp_path / "ko.sgf").write_text(sgf.write(Record(RECTANGULAR_SIX, "B")), "utf-8")
    (solution,) = api.Go(tmp_path).solve(tmp_path / "ko.sgf", tried="B9")
    tried = solution.tried
    assert (solution.status.outcome, solution.is_ko) == ("dies", False)
    assert (tried.works, tried.only_ko, tried.status.outcome) == (False, True, "ko")
    shown = CliRunner().invoke(solve, [str(tmp_path / "ko.sgf"), "--try", "B9"]).output
    assert "why: it only makes a ko, where B8 kills outright" in shown
    assert "after it: White's group at D9 is in a ko, which White takes first" in shown


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"group": "K10"}, "K10 names no group: there is no stone at K10"),
        ({"group": "A25"}, "A25 names no group: it is not a point of the board"),
        ({"group": "corner"}, "'corner' is not a point"),
        ({"to_play": "red"}, "'red' is not a side"),
        ({"group": "A18", "check": True}, "no group and no side"),
    ],
)
def test_a_bad_group_or_side_is_named(tmp_path, options, said):
    with pytest.raises(BoardlabError, match=said):
        api.Go(tmp_path).solve(sgf.write(Record(THREE, "B")), **options)


@pytest.mark.parametrize("symmetry", [0, 1])
def test_the_fight_is_found_on_a_full_board(ask, symmetry):
    settled = [moved(TWO_EYES, 1 - symmetry), recoloured(moved(TWO_EYES, 3))]
    solution = ask(full_board(moved(THREE, symmetry), *settled), visits=16)
    assert (solution.move, solution.status.outcome) == (["ba", "bs"][symmetry], "dies")


def test_a_user_points_at_one_of_two_fights(ask):
    board = full_board(THREE, recoloured(moved(THREE, 3)))
    solutions = [ask(board, group=stone, visits=16) for stone in ("A18", "T2")]
    assert [(each.move, each.status.outcome) for each in solutions] == [
        ("ba", "dies"),
        ("rs", "lives"),
    ]


def test_a_full_board_with_no_fight_says_so(ask):
    solution = ask(full_board(TWO_EYES, recoloured(moved(TWO_EYES, 3))))
    assert (solution.move, solution.status) == (None, None) and "no fight" in solution.reason


def test_a_problem_on_a_full_board_is_played_out_where_its_answer_lies(reader):
    board = full_board(THREE, recoloured(moved(THREE, 3)))
    for answer, elsewhere in [((0, 1), (18, 17)), ((18, 17), (0, 1))]:
        record = Record(board, "B", (Move(-1, "B", answer, right=True),))
        fight = playout.fight_of(reader, record)
        verdicts = [
            playout.respond(reader, fight, record, [point])[0] for point in (answer, elsewhere)
        ]
        assert [each.works for each in verdicts] == [True, False]


def test_a_review_finds_a_lost_group_that_is_too_large_for_a_book(reader):
    rows = [". . . O X", *(6 * ["O O O O X"]), "X X X X X"]
    game = Record(position(*rows, size=13), "W", line([("W", (10, 10)), ("B", (0, 1))]))
    entry = record_files.Entry("game", game, {"PW": "ann"})
    assert moments.mine(reader, entry, "ann") == []
    (moment,) = moments.mine(reader, entry, "ann", is_review=True)
    assert (moment.kind, moment.missed, moment.record.solutions()) == ("Live", True, [(0, 1)])
    assert not moment.is_proved and not moment.record.pruned()[1]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(problems)
def test_any_group_gets_a_status_that_fits_its_position(reader, record):
    stone = next(points(record.start.black))
    group = assessment.group_at(record.start, stone)
    plays = assessment.for_either_side(reader, record, group, visits=8)
    assert list(plays) == [record.to_play, other(record.to_play)]
    for side, (solution, status) in plays.items():
        assert record.start.allows(side, solution.move) and bool(solution.move) != bool(
            solution.reason
        )
        assert status.stones & bit(stone) and not status.stones & ~record.start.black
        assert status.takes_first is None or status.outcome == "ko"
