"""The step `search`: reads a start out, move by move, until its result is plain.

A result is plain when three judges agree on it for several moves on end: the search, who owns the
stakes in the network's view, and the same in the pretrained network's. That one has seen no book,
so it does not share the reader's habits. No judge is needed once the group is proved to live.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from boardlab.core.io.inference import Network
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.formats import columns
from boardlab.go.learning import starts
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.search import Node, Search
from boardlab.go.reader.stakes import Stakes, swing
from boardlab.go.rules import Colour, Point

PLAIN = 0.65
"""The judges' mean must be this far from 0."""
AGREES = 0.25
"""Each judge must be this far to the same side."""
PLAIN_MOVES = 3
PROOF_POSITIONS = 1000
LONGEST = 16
OPEN_KO = 0.35
"""A ko that is taken while the value is nearer 0 than this ends the line."""
DEEPER = 4
"""A line that goes against the book is read again, with this many times the visits."""
GAME_TRIES = 6
LEAST_AT_STAKE = 2.0
"""A position from a game is a fight if this many stones hang on who plays next."""


class Choice(NamedTuple):
    move: Point | None
    visits: int
    value: float
    """The value for the side that plays the move."""


@dataclass(frozen=True)
class Line:
    start: starts.Start
    bounds: tuple[int, int, int, int]
    """The window's first row, the row past its last, and the same of its columns."""
    searches: list[list[Choice]]
    """At each turn, the moves that were visited. The first is the one that was played."""
    result: float
    """It runs from -1 to 1, for the side that moves first."""

    @property
    def window(self) -> Window:
        rows, columns = range(*self.bounds[:2]), range(*self.bounds[2:])
        return Window(rows, columns, self.start.view.position.size)

    @property
    def goes_against_the_book(self) -> bool:
        view, winner = self.start
        return winner is not None and (self.result > 0) != (winner == view.mover)


class Fight:
    """What is at stake is settled at one position, and holds for every start made from it."""

    def __init__(
        self, evaluate: Evaluator, teacher: Network | None, view: View, images: int = 2
    ) -> None:
        window = evaluate.window
        self.evaluate = evaluate
        self.teacher = teacher and Evaluator(teacher, window)
        self.solver: Colour = view.mover
        first = evaluate.mean_over_symmetries(view, images)
        passed = evaluate(after(view, None))
        stones = unpack([view.position.black | view.position.white], window.size)[0][window.slices]
        self.at_stake = float((swing(first, passed) * stones).sum()) if teacher else 0.0
        self.stakes = Stakes.of_swing(first, passed, stones) if teacher else Stakes.unknown(window)

    def search(self, view: View) -> Search:
        return Search(self.evaluate, self.stakes, self.solver, view)

    def read_out(self, start: starts.Start, visits: int) -> Line:
        view = start.view
        searches: list[list[Choice]] = []
        plain_for = 0
        result = 0.0  # This is for the solver.
        while len(searches) < LONGEST and plain_for < PLAIN_MOVES:
            search = self.search(view).run(max(2, visits // 4 if plain_for else visits))
            searches.append([_choice(node) for node in search.root.ranked() if node.visits])
            view = after(view, searches[-1][0].move)
            prover = search.prover
            if prover and prover.lives(view.position, view.mover, PROOF_POSITIONS):
                result = 1.0 if prover.colour == self.solver else -1.0
                break
            opinions = np.array([search.value, *self._owned(view)])
            is_as_before = opinions.mean() * result >= 0
            result = float(opinions.mean())
            if view.position.ko and abs(result) < OPEN_KO:
                break
            is_plain = abs(result) >= PLAIN and min(opinions * np.sign(result)) >= AGREES
            plain_for = plain_for * is_as_before + 1 if is_plain else 0
        if plain_for == PLAIN_MOVES:
            result = float(np.sign(result))
        rows, columns = self.evaluate.window.rows, self.evaluate.window.columns
        bounds = (rows.start, rows.stop, columns.start, columns.stop)
        return Line(start, bounds, searches, result if start.view.mover == self.solver else -result)

    def _owned(self, view: View) -> list[float]:
        """Return how far the solver has the stakes, by each network that knows ownership."""
        seen = [self.evaluate(view), self.teacher(view._replace(last=0))] if self.teacher else []
        owned = (self.stakes.owned(each, view.mover == self.solver) for each in seen)
        return [min(1.0, max(-1.0, each)) for each in owned]


def _choice(node: Node) -> Choice:
    return Choice(node.move, node.visits, node.value)


def read(
    network: Network, teacher: Network | None, row: Mapping[str, Any], seed: list[int], visits: int
) -> Line | None:
    """Draw a start from a row of the problems or of the games, and read it out."""
    rng = np.random.default_rng(seed)
    if "tree" not in row:
        evaluate = Evaluator(network, Window.around(0, row["size"]))
        for view in starts.of_game(columns.game(row), rng)[:GAME_TRIES]:
            if (fight := Fight(evaluate, teacher, view, images=1)).at_stake >= LEAST_AT_STAKE:
                return fight.read_out(starts.Start(view), visits)
        return None
    record = columns.problem(row)
    evaluate = Evaluator(network, Window.of_problem(record))
    fight = Fight(evaluate, teacher, View(record.start, record.to_play))
    if not (start := starts.of_problem(record, evaluate, rng)):
        return None
    line = fight.read_out(start, visits)
    return fight.read_out(start, DEEPER * visits) if line.goes_against_the_book else line
