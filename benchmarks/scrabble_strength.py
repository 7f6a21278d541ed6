"""Simulation with the solver, against static equity, in paired self-play games.

The two games of a pair draw from one order of the tiles, with the seats changed. A tie is half a
win, and the interval resamples pairs. The chances of winning are `best`'s.
"""

import random
from pathlib import Path

import click
import numpy as np

from boardlab.core.base.console import table
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import simulation, win_chance
from boardlab.scrabble.engine.engine import PASS, Move
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser


def choose(adviser: Adviser, board: bytes, rack: str, lead: int, passed: bool) -> Move:
    if not rules.bag_size(board):
        return adviser.solver.solve(board, rack, passed=passed).line[0]
    moves = simulation.candidates(adviser.engine, board, rack)
    return adviser.simulator.simulate(board, rack, lead, moves)[0].move


def play(adviser: Adviser, seed: int, seat: int) -> int:
    """The final spread of the simulating side. Each seat draws from its own end of the bag."""
    rng, bag = random.Random(seed), list(rules.unplayed(rules.EMPTY).elements())
    rng.shuffle(bag)

    def draw(side: int, rack: str) -> str:
        drawn = [bag.pop(-side) for _ in range(min(len(bag), rules.RACK_SIZE - len(rack)))]
        return "".join(sorted([*rack, *drawn]))

    board, racks, scores, side, scoreless = rules.EMPTY, [draw(0, ""), draw(1, "")], [0, 0], 0, 0
    while all(racks) and scoreless < (6 if bag else 2):
        rack, engine = racks[side], adviser.engine
        if side == seat:
            move = choose(adviser, board, rack, scores[side] - scores[1 - side], scoreless > 0)
        else:
            options = [*filter(None, [engine.best(board, rack)]), *engine.exchanges(board, rack)]
            move = max(options, key=lambda each: each.equity, default=PASS)
        made = rules.play(board, move.location, move.move) if move.location else None
        racks[side] = draw(side, rules.without(rack, made.tiles if made else move.move[1:]))
        for tile in "" if made else move.move[1:]:
            bag.insert(rng.randint(0, len(bag)), tile)
        board, scoreless = (made.board, 0) if made else (board, scoreless + 1)
        scores[side], side = scores[side] + move.points, 1 - side
    left = rules.value(racks[1 - seat]) - rules.value(racks[seat])
    return scores[seat] - scores[1 - seat] + left * (1 if all(racks) else 2)


@click.command(help=__doc__)
@click.option("--pairs", default=200, show_default=True)
@click.option("--threads", default=cores(), help="Default: one for each core.")
def main(pairs: int, threads: int) -> None:
    model = Forecaster(Path())
    adviser = Adviser(model, model.lists.open, keeps_simulations=False)
    games = [(seed, seat) for seed in range(pairs) for seat in (0, 1)]
    spreads = np.array(mapped(lambda game: play(adviser, *game), games, "playing", threads))
    wins = np.array([win_chance.of_final(spread) for spread in spreads])
    rows = [
        (name, each.mean(), *interval95(resampled_means(each, np.arange(len(games)) // 2)).values())
        for name, each in (("wins", wins), ("spread", spreads.astype(float)))
    ]
    click.echo(table((f"of {len(games)} games", "mean", "low", "high"), rows))


if __name__ == "__main__":
    main()
