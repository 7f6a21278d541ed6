"""The endgame solver as Python code calls it. `negamax` explains the search."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame import negamax
from boardlab.scrabble.analysis.endgame.memory import memory
from boardlab.scrabble.engine.engine import PASS, Move, as_array, counts, spelled
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import survey

NODES = 500_000
MOST_NODES = 1_000_000_000
_NODES_TO_BEGIN = 25
"""Setting a position up takes as long as this many nodes."""


class Ending(NamedTuple):
    spread: int
    """What the mover gains on the other player from here to the end."""
    exact: bool
    """If this is false the nodes ran out, and `spread` is the estimate of a shallower search."""
    line: list[Move]
    nodes: int


def other_rack(board: bytes, rack: str) -> str:
    """Return the other rack. With the bag empty, it is all that is not in sight."""
    if left := rules.bag_size(board):
        raise BoardlabError(f"the bag still has {left} tiles, so it is no endgame")
    unplayed = rules.unseen(board)
    other = rules.unseen(board, rack)
    if not rules.holds(unplayed, rack) or len(unplayed) != rules.tiles_left(board):
        raise BoardlabError(f"the board and the rack {rack} have tiles that one set does not")
    if len(other) > rules.RACK_SIZE:
        raise BoardlabError(f"the rack {rack} is only partly recorded")
    if not other:
        raise BoardlabError("the other player has gone out, so the game is over")
    return other


def _ended(rack: str, other: str, play: rules.Play | None, passed: bool) -> int | None:
    """Return the gain of a move that ends the game, and None for any other."""
    if play:
        return play.points + 2 * rules.value(other) if len(play.tiles) == len(rack) else None
    return rules.value(other) - rules.value(rack) if passed else None


class Solver:
    """It solves endgames for one thread, since it reuses its scratch memory.

    Its methods' `passed` says that a pass now would end the game, as after the other's pass.
    """

    def __init__(self, lexicon: Lexicon, leaves: Array) -> None:
        self._edges = lexicon.edges
        self._leaves = leaves
        self._memory = memory(20)
        self.nodes = 0
        """The number of nodes that it has searched so far, in all positions."""

    def solve(self, board: bytes, rack: str, nodes: int = NODES, passed: bool = False) -> Ending:
        if not 1 <= nodes <= MOST_NODES:
            raise BoardlabError(f"nodes is {nodes}, but it may be from 1 to {MOST_NODES:,}")
        self._begin(board, rack, passed)
        spread, reached = negamax.deepen(self._edges, self._memory, nodes)
        used = self._count_nodes()
        line = self._line(board, spread, reached, used + max(nodes, NODES))
        return Ending(spread, reached == negamax.TO_THE_END, line, used)

    def value(self, board: bytes, rack: str, nodes: int, passed: bool = False) -> tuple[int, bool]:
        """Return what the mover gains, and whether that is proven."""
        self._begin(board, rack, passed)
        spread, reached = negamax.deepen(self._edges, self._memory, nodes)
        self._count_nodes()
        return spread, reached == negamax.TO_THE_END

    def result(self, board: bytes, rack: str, lead: int, nodes: int) -> float | None:
        """Return 1 if the mover wins, 0 if they lose and a half for a tie, or None if unproven."""
        self._begin(board, rack, False)
        result = None
        if (ties := self._reaches(-lead, nodes)) is False:
            result = 0.0
        elif ties and (wins := self._reaches(1 - lead, nodes)) is not None:
            result = 1.0 if wins else 0.5
        self._count_nodes()
        return result

    def after(
        self, board: bytes, rack: str, play: rules.Play | None, nodes: int, passed: bool = False
    ) -> tuple[int, bool]:
        """Return what one play, or a pass, gains for its maker, and whether that is proven."""
        other = other_rack(board, rack)
        if (final := _ended(rack, other, play, passed)) is not None:
            return final, True
        after, points = (play.board, play.points) if play else (board, 0)
        reply, is_exact = self.value(after, other, nodes, passed=not play)
        return points - reply, is_exact

    def gains(
        self, board: bytes, rack: str, play: rules.Play | None, gain: int, nodes: int, passed: bool
    ) -> bool | None:
        """Return whether one play, or a pass, gains at least so much, or None if unproven."""
        other = other_rack(board, rack)
        if (final := _ended(rack, other, play, passed)) is not None:
            return final >= gain
        after, points = (play.board, play.points) if play else (board, 0)
        self._begin(after, other, passed=not play)
        is_refuted = self._reaches(points - gain + 1, nodes)
        self._count_nodes()
        return None if is_refuted is None else not is_refuted

    def _begin(self, board: bytes, rack: str, passed: bool) -> None:
        racks = np.array([counts(rack), counts(other_rack(board, rack))])
        lines = self._memory.work.lines
        survey(self._edges, as_array(board), lines)
        negamax.begin(self._memory, lines, self._leaves, racks, passed)

    def _reaches(self, gain: int, nodes: int) -> bool | None:
        value = negamax.probe(self._edges, self._memory, 0, gain, negamax.TO_THE_END, nodes)
        return None if value == negamax.UNKNOWN else value >= gain

    def _count_nodes(self) -> int:
        used = int(self._memory.tally[0]["nodes"])
        self.nodes += used + _NODES_TO_BEGIN
        return used

    def _line(self, board: bytes, value: int, depth: int, nodes: int) -> list[Move]:
        """Each play is one that is worth what is left of the value."""
        edges = self._edges
        kept = self._memory
        line: list[Move] = []
        while depth >= 0:
            if negamax.probe(edges, kept, len(line), value, depth, nodes) < value:
                break
            frame = kept.frames[len(line)]
            play = kept.plays[frame["best"]]
            points = int(play["points"])
            count = int(play["count"])
            line.append(Move(*spelled(board, play), points, value, count, False) if count else PASS)
            if play["part"] == frame["mine"] or (frame["passed"] and not count):
                break
            negamax.step_down(edges, kept, len(line) - 1)
            board = rules.play(board, *line[-1][:2]).board if count else board
            value = points - value
            depth = depth - (depth < negamax.TO_THE_END)
        return line
