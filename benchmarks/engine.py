"""Time the move generator and the simulator beside MAGPIE, on one thread, with the same words.

Each side finds the top-equity play on every turn of its own self-play games. MAGPIE's time also
covers drawing and placing tiles; ours covers working out the cross-words afresh each turn. Then
each simulates two plies in the same positions; the candidates themselves are not counted as moves.
The workspace must be on the public profile.
"""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import magpie

from boardlab.core.base.console import table
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import candidates
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.engine import Engine, as_array, counts
from boardlab.scrabble.engine.search import all_moves, workspace
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.word_lists import Words
from boardlab.scrabble.selfplay.games import self_play

REPEATS = 5
SIMULATED = 20
ITERATIONS = 1500
Turn = tuple[bytes, str]


def our_turns(engine: Engine, function: Callable, turns: list[Turn]) -> float:
    positions = [(as_array(board), counts(rack)) for board, rack in turns]
    work = workspace()
    function(engine.lexicon, engine.leaves, *positions[0], work)
    start = time.process_time()
    for board, rack in positions:
        function(engine.lexicon, engine.leaves, board, rack, work)
    return (time.process_time() - start) / len(turns)


def their_turns(program: magpie.Magpie, word_map: str, games: int) -> float:
    """Less the time of one game, which is mostly loading."""
    options = f"{magpie.SETTINGS} -wmp {word_map} -numplays 1"
    (loading, few), (total, many) = (
        (seconds, int(re.findall(r"Turns Played: (\d+)", said)[0]))
        for seconds, said in (program.run(f"autoplay games {n} {options}") for n in (1, games))
    )
    return (total - loading) / (many - few)


def our_simulation(adviser: Adviser, turns: list[Turn]) -> float:
    simulator = adviser.analyst.simulator
    start = time.process_time()
    before = simulator.moves_played
    for board, rack in turns:
        position = Position(board, rack, 0)
        simulator.simulate(position, candidates.leading(adviser.engine, position), 2 * ITERATIONS)
    return (time.process_time() - start) / (simulator.moves_played - before)


def their_simulation(program: magpie.Magpie, turns: list[Turn]) -> float:
    setups = [f"{magpie.set_up(Position(*turn, 0))} -wmp true" for turn in turns]
    options = f"-numplays 12 -plies 2 -iterations {ITERATIONS} -minplayiterations 48 -scond none"
    loading, _ = program.run(*setups)
    total, said = program.run(*(line for each in setups for line in (each, f"gsim {options}")))
    return (total - loading) / (2 * sum(map(int, re.findall(r"Iters:\s+(\d+)", said))))


@click.command(help=__doc__)
@magpie.program_arguments
@click.option("--games", default=500, show_default=True)
def main(binary: Path, winpct: Path, games: int) -> None:
    model = Forecaster.find()
    adviser = Adviser(model, Words(model.lists.open, model.lists.open, ""), remembers=False)
    turns = [turn for seed in range(games) for turn in self_play(adviser.engine, seed)]
    middle = [turn for turn in turns if rules.bag_size(turn[0]) > 21][::7][:SIMULATED]
    with magpie.prepared(binary, winpct, model.lists.open, model.lists.leaves) as program:
        timers = {
            "boardlab, the best play": partial(our_turns, adviser.engine, best_move, turns),
            "boardlab, every play": partial(our_turns, adviser.engine, all_moves, turns[::5]),
            "MAGPIE": partial(their_turns, program, "false", games),
            "MAGPIE with its word map": partial(their_turns, program, "true", games),
            "boardlab, simulating": partial(our_simulation, adviser, middle),
            "MAGPIE, simulating with its word map": partial(their_simulation, program, middle),
        }
        runs = [[timer() for timer in timers.values()] for _ in range(REPEATS)]
    seconds = [sorted(each)[REPEATS // 2] for each in zip(*runs, strict=True)]
    ours = [seconds[0]] * 4 + [seconds[4]] * 2
    rows = [
        (name, each * 1e6, round(1 / each), own / each)
        for name, each, own in zip(timers, seconds, ours, strict=True)
    ]
    click.echo(table(("", "µs a move", "moves a second", "our time over it"), rows, 2))


if __name__ == "__main__":
    main()
