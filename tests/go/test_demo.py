from collections import Counter

import pytest

from boardlab.go.demo.solver import Solver
from boardlab.go.formats import record_files
from boardlab.go.record import ROOT
from boardlab.go.rules import bits
from tests.go.boards import position
from tests.workspaces import DEMO


def eye_space(*space):
    """A white wall round some points of the corner, and a black wall round that."""
    inner = {(r + a, c + b) for r, c in space for a in (-1, 0, 1) for b in (-1, 0, 1)}
    outer = {(r + a, c + b) for r, c in inner for a in (-1, 0, 1) for b in (-1, 0, 1)}
    black, white = (
        bits(p for p in ring if min(p) >= 0) for ring in (outer - inner, inner - {*space})
    )
    walls = position()._replace(black=black, white=white)
    return Solver(walls, bits(space)), walls


@pytest.mark.parametrize(
    ("space", "black_first", "white_first"),
    [
        ([(0, 3), (0, 4)], "B", "B"),
        ([(0, 3), (0, 4), (0, 5)], "B", "W"),
        ([(0, 3), (0, 4), (1, 3), (1, 4)], "B", "B"),
        ([(0, 2), (0, 3), (0, 4), (0, 5)], "W", "W"),
        ([(0, 3), (0, 4), (0, 5), (1, 3), (1, 4)], "B", "W"),
        ([(0, 0), (0, 1), (0, 2), (1, 0)], None, "W"),  # bent four in the corner is a ko
    ],
)
def test_the_solver_knows_the_textbook_shapes(space, black_first, white_first):
    solver, walls = eye_space(*space)
    for mover, winner in (("B", black_first), ("W", white_first)):
        assert [side for side in "BW" if solver.wins(side, (walls, mover))] == [winner] * bool(
            winner
        )


def test_the_shipped_problems_are_distinct_legal_and_have_right_and_wrong_lines():
    entries = record_files.read_path(DEMO["go"] / "problems.sgf")
    kinds = Counter(entry.root["GN"] for entry in entries)
    assert len(kinds) >= 6 and min(kinds.values()) >= 25
    assert len({entry.record.problem_id() for entry in entries}) == len(entries) >= 300
    for _, record, *_ in entries:
        assert len(record.solutions()) == 1
        assert sum(move.parent == ROOT and not move.right for move in record.tree) >= 3
