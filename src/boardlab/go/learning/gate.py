"""The step `gate`: how well a round's network reads the validation problems."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from boardlab.core.io.inference import Network
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.formats import columns
from boardlab.go.learning.lines import Fight
from boardlab.go.reader.evaluator import Evaluator


class Score(NamedTuple):
    first_move: float
    first_move_searched: float
    visits_on_right_moves: float
    """This share decides the gate, since it is less noisy than a count of right answers."""


def score(network: Network, teacher: Network | None, row: Mapping[str, Any], visits: int) -> Score:
    record = columns.problem(row)
    right = list(filter(None, record.solutions()))
    view = View(record.start, record.to_play)
    fight = Fight(Evaluator(network, Window.of_problem(record)), teacher, view)
    moves = fight.search(view).run(visits).root.ranked()
    likeliest = max(moves, key=lambda node: node.prior)
    on_right_moves = sum(node.visits for node in moves if node.move in right)
    total = sum(node.visits for node in moves)
    return Score(likeliest.move in right, moves[0].move in right, on_right_moves / max(1, total))
