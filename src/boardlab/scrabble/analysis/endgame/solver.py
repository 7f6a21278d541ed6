"""The endgame solver, for Python callers."""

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

NODES, MOST_NODES = 500_000, 1_000_000_000


class Ending(NamedTuple):
    spread: int
    """What the mover gains on the other player from here to the end."""
    exact: bool
    """Otherwise the nodes ran out, and this is the estimate of a shallower search."""
    line: list[Move]
    nodes: int


def other_rack(board: bytes, rack: str) -> str:
    """With the bag empty, it is all the tiles that are neither on the board nor on `rack`."""
    if left := rules.bag_size(board):
        raise BoardlabError(f"the bag still has {left} tiles, so it is no endgame")
    unplayed, other = rules.unseen(board), rules.unseen(board, rack)
    if not rules.holds(unplayed, rack) or len(unplayed) != rules.tiles_left(board):
        raise BoardlabError(f"the board and the rack {rack} have tiles that one set does not")
    if len(other) > rules.RACK_SIZE:
        raise BoardlabError(f"the rack {rack} is only partly recorded")
    if not other:
        raise BoardlabError("the other player has gone out, so the game is over")
    return other


class Solver:
    """For one thread: it reuses its scratch memory."""

    def __init__(self, lexicon: Lexicon, leaves: Array) -> None:
        self._edges, self._leaves, self._memory = lexicon.edges, leaves, memory(20)

    def solve(self, board: bytes, rack: str, nodes: int = NODES, passed: bool = False) -> Ending:
        """`passed` says that a pass led here, so that another ends the game."""
        if not 1 <= nodes <= MOST_NODES:
            raise BoardlabError(f"nodes is {nodes}, but it may be from 1 to {MOST_NODES:,}")
        edges, kept, tally = self._edges, self._memory, self._memory.tally[0]
        racks = np.array([counts(rack), counts(other_rack(board, rack))])
        survey(edges, as_array(board), kept.work.lines)
        negamax.begin(kept, kept.work.lines, self._leaves, racks, passed)
        spread, reached = negamax.deepen(edges, kept, nodes)
        used = int(tally["nodes"])
        line = self._line(board, spread, reached, used + max(nodes, NODES))
        return Ending(spread, reached == negamax.TO_THE_END, line, used)

    def after(self, board: bytes, rack: str, play: rules.Play | None, nodes: int = NODES) -> Ending:
        """The worth of one play, or of a pass, to whoever makes it. The line starts after it."""
        other = other_rack(board, rack)
        if play and len(play.tiles) == len(rack):
            return Ending(play.points + 2 * rules.value(other), True, [], 0)
        reply = self.solve(play.board if play else board, other, nodes, passed=not play)
        return reply._replace(spread=(play.points if play else 0) - reply.spread)

    def _line(self, board: bytes, value: int, depth: int, nodes: int) -> list[Move]:
        """Each play is one that is worth what is left of the value."""
        edges, kept = self._edges, self._memory
        line: list[Move] = []
        while depth >= 0:
            if negamax.probe(edges, kept, len(line), value, depth, nodes) < value:
                break
            frame = kept.frames[len(line)]
            play = kept.plays[frame["best"]]
            points, count = int(play["points"]), int(play["count"])
            line.append(Move(*spelled(board, play), points, value, count, False) if count else PASS)
            if play["part"] == frame["mine"] or (frame["passed"] and not count):
                break
            negamax.step_down(edges, kept, len(line) - 1)
            board = rules.play(board, *line[-1][:2]).board if count else board
            value, depth = points - value, depth - (depth < negamax.TO_THE_END)
        return line
