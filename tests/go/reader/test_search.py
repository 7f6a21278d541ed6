"""The exact solver against known shapes, and the tree search with a network that knows no Go."""

import numpy as np
import pytest

from boardlab.core.stats import logistic
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.evaluation.reader_calibration import sure_from
from boardlab.go.formats import record_files
from boardlab.go.formats.point_flags import MINE, THEIRS
from boardlab.go.reader import looks
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.proofs import exact
from boardlab.go.reader.search import Node, Search
from boardlab.go.reader.stakes import Stakes
from boardlab.go.rules import bits
from tests.go.boards import position
from tests.workspaces import DEMO

THREE = position(". . . O X", "O O O O X", "X X X X X")
FOUR = position(". . . . O X", "O O O O O X", "X X X X X X")
SEKI = position("O . X X X . O X", "O O O O O O O X", "X X X X X X X X")
BENT_FOUR = position(". . . O X", ". O O O X", "O O X X X", "X X X . .")


def proof_of(board):
    (enclosure,) = (each for each in exact.enclosures(board) if each.defender == "W")
    return exact.Proof.of(board, enclosure)


@pytest.mark.parametrize(
    ("board", "black_first", "white_first"),
    [
        (THREE, exact.DEAD, exact.ALIVE),
        (FOUR, exact.ALIVE, exact.ALIVE),
        (SEKI, exact.ALIVE, exact.ALIVE),
        (BENT_FOUR, exact.KO, exact.ALIVE),
    ],
)
def test_the_textbook_shapes(board, black_first, white_first):
    proof = proof_of(board)
    assert [proof.result((board, side), "W") for side in "BW"] == [black_first, white_first]


def test_the_proved_moves_are_those_of_the_generated_problems():
    agreed = 0
    for _, record, *_ in record_files.read_path(DEMO["go"] / "problems.sgf")[::20]:
        state = (record.start, record.to_play)
        proofs = (exact.Proof.of(record.start, each) for each in exact.enclosures(record.start))
        for proof in (each for each in proofs if each and each.is_urgent(state)):
            assert proof.best(state) == record.solutions()
            agreed += 1
    assert agreed >= 18


def test_a_wall_that_is_short_of_liberties_proves_nothing():
    weak = THREE._replace(
        white=THREE.white | bits([(3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (2, 5)])
    )
    assert [each.defender for each in exact.enclosures(weak)] == []


class Counter:
    """In the network's place: every move is as likely as another, and a stone owns its point."""

    def run(self, inputs, names):
        mine, theirs = (inputs["flags"] >> flag & 1 for flag in (MINE, THEIRS))
        return -1e4 * (mine + theirs).reshape(1, -1), np.zeros(1), 9.0 * (mine - theirs)


def searched(board, mover, group, rows, columns, visits=600):
    window = Window(range(rows), range(columns), board.size)
    stakes = Stakes.of_group(group, window)
    return Search(Evaluator(Counter(), window), stakes, mover, View(board, mover)).run(visits)


def test_the_search_finds_a_capture_and_repeats_itself():
    board = position(". . O X", "O O O X", "X X X X")
    first, again = (searched(board, "B", board.white, 2, 4) for _ in range(2))
    assert first.best_line() == again.best_line() and first.value == again.value > -0.5
    assert first.best_line()[0][0] in [(0, 0), (0, 1)]


def test_a_line_ends_where_the_group_is_proved_to_live():
    search = searched(THREE, "W", THREE.white, 3, 6)
    best = search.root.ranked()[0]
    assert (best.move, best.value, best.is_end) == ((0, 1), 1, True)
    assert sum(each.visits for each in best.children) < 4 < best.visits


def test_a_move_that_was_refuted_hardly_lowers_the_value_of_its_position():
    node = Node(None, 1.0)
    node.children = [Node((0, 0), 0.5), Node((0, 1), 0.5)]
    for child, visits, value in zip(node.children, (60, 40), (0.9, -0.9), strict=True):
        child.visits, child.value = visits, value
    node.visits = 101
    node.back_up()
    assert node.value == pytest.approx(-0.9, abs=0.02)


@pytest.mark.parametrize(("visits", "reply"), [(40, (0, 1)), (5, (0, 0))])
def test_the_natural_reply_is_the_likelier_one_unless_the_search_gave_it_up(visits, reply):
    search = Search(None, None, "B", View(THREE, "W"))
    search.root.children = [Node((0, 0), 0.1), Node((0, 1), 0.6)]
    search.root.children[0].visits = 60
    search.root.children[1].visits = visits
    assert (search.best_line()[0], search.natural_line()[0]) == (((0, 0),), (reply,))


@pytest.mark.parametrize(
    ("visits", "budgets"), [(8, [8]), (255, [255]), (300, [75, 300]), (1600, [100, 400, 1600])]
)
def test_the_looks_at_a_move_grow_to_the_visits_that_are_asked_for(visits, budgets):
    assert looks.budgets(visits) == budgets


def test_no_look_is_taken_after_one_that_is_confident_enough():
    evidence = iter([[1.0], [-6.0], [9.0]])
    assert looks.chance(evidence, [0, 1]) < 0.01 and list(evidence) == [[9.0]]
    assert looks.chance([[1.0], [0.0]], [0, 1]) == 0.5


def test_in_a_seki_the_search_passes():
    assert searched(SEKI, "W", SEKI.white, 2, 8).best_line() == ((), False)


def test_a_ko_is_worth_less_than_a_win_and_its_line_is_legal():
    board = position("O . O .", "X O O .", "X X . .")
    search = searched(board, "B", bits([(0, 1)]), 1, 2, visits=200)
    line, is_ko = search.best_line()
    assert (line, is_ko) == (((0, 1),), True) and -0.3 < search.value < 0.5


def test_sure_verdicts_must_agree_on_right_and_on_wrong_moves():
    chances = np.array([0.99] * 50 + [0.07] * 5 + [0.01] * 50 + [0.3] * 20)
    works = np.arange(125) < 55
    no_dan = np.zeros(125, bool)
    assert 0.925 < sure_from(chances, works, no_dan) < 0.94
    assert sure_from(chances, ~works, no_dan) == 1


def test_sure_verdicts_must_agree_on_dan_problems_too():
    chances = np.array([0.04] + [0.99] * 199 + [0.01] * 200)
    works = np.arange(400) < 200
    assert sure_from(chances, works, np.zeros(400, bool)) == 0.9
    assert 0.96 <= sure_from(chances, works, np.arange(400) < 10) < 0.97


def test_a_fit_of_several_inputs_is_calibrated_and_a_bold_guess_is_not():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(4000, 2))
    truth = inputs @ [1, -2] + rng.logistic(size=4000) > 0
    weights = logistic.fit_several(inputs, truth, "noise", penalty=1)
    chances = logistic.chances(inputs, weights)
    assert weights == pytest.approx([0, 1, -2], abs=0.15)
    assert logistic.calibration_error(chances, truth) < 0.03
    assert logistic.calibration_error(chances.round(), truth) > 0.1
