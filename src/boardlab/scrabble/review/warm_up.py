"""Compiles the two searches in another process, while this one gets the rest of a review ready.

numba compiles on one core, and only the first time. Both processes share its cache on disk.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from boardlab.core.base.console import note
from boardlab.core.base.programs import cores
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.rollouts import roll_out
from boardlab.scrabble.analysis.simulation import Simulator
from boardlab.scrabble.engine import jit, leaves, lexicon
from boardlab.scrabble.engine.engine import PASS, Engine
from boardlab.scrabble.formats.lists import PACKAGED
from boardlab.scrabble.review import games, knowledge


@contextmanager
def compiling_searches() -> Iterator[None]:
    """The searches are ready when the block ends. If the helper fails, they compile when used."""
    if jit.is_cached(roll_out):
        yield
        return
    note("Compiling the Scrabble engine for this computer. It takes half a minute, once.")
    if cores() == 1:
        yield
        return
    with subprocess.Popen([sys.executable, "-m", __name__], stderr=subprocess.DEVNULL) as helper:
        try:
            yield
        except BaseException:
            helper.terminate()
            raise
        if helper.poll() is None:
            note("Compiling the simulation and the endgame solver.")


def _search_the_sample() -> None:
    _, turns = games.one(PACKAGED / "sample.gcg")
    words = lexicon.compile_words({word for turn in turns if turn.play for word in turn.play.words})
    values = np.zeros(leaves.TABLE_SIZE, np.float32)
    positions = knowledge.positions(turns)
    last = next(position for position in positions if not position.bag)
    Solver(words, values).solve(last.board, last.rack)
    by_left = np.zeros((rules.tiles_left(positions[0].board) + 1, 2))
    Simulator(Engine(words, values), by_left).simulate(positions[0], [PASS], effort=1)


if __name__ == "__main__":
    _search_the_sample()
