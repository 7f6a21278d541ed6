"""Our proofs with one tile in the bag, beside MAGPIE's exhaustive pre-endgame solver.

The boards and racks come from static self-play. The score is set so that the game is close, since
a game that is won on every bag tests little. Both programs solve two plays. MAGPIE works out every
spread, which is slow where both racks stay large. So these are the leading plays of five tiles or
more, in positions whose endgames are all short.
"""

from itertools import count
from pathlib import Path

import click
import magpie

from boardlab.core.base.console import note
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import analyst, draws
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.analysis.pre_endgame import PreEndgame
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.word_lists import Words
from boardlab.scrabble.selfplay.games import self_play

FEWEST_TILES = 5
SPREAD_NODES = 150


def long_plays(adviser: Adviser, board: bytes, rack: str) -> list[Move]:
    return [move for move in adviser.engine.plays(board, rack) if move.tiles >= FEWEST_TILES][:2]


def is_short(adviser: Adviser, board: bytes, rack: str) -> bool:
    position = Position(board, rack, 0)
    solver = adviser.analyst.solver
    plays = list(filter(None, map(position.play, long_plays(adviser, board, rack))))
    return len(plays) == 2 and all(
        solver.value(play.board, other, SPREAD_NODES)[1]
        for play in plays
        for other in draws.other_racks(position)
    )


def solve(adviser: Adviser, board: bytes, rack: str) -> tuple[Position, list[Outcome]]:
    """Return the close position, and both plays' proven chances."""
    simulator = adviser.analyst.simulator
    level = Position(board, rack, 0)
    plays = long_plays(adviser, board, rack)
    close = level._replace(lead=-round(simulator.simulate(level, plays, 1)[0].spread))
    search = PreEndgame(adviser.analyst.solver, close, analyst.USUAL.one_in_the_bag)
    ranked = search.rank(simulator.simulate(close, plays, 1), None, [], shown=2)
    return close, [each for each in ranked if each.is_exact]


@click.command(help=__doc__)
@magpie.program_arguments
@click.option("--wanted", default=100, show_default=True, help="Positions that both must finish.")
@click.option("--seconds", default=6.0, show_default=True, help="For MAGPIE, on each.")
def main(binary: Path, winpct: Path, wanted: int, seconds: float) -> None:
    model = Forecaster.find()
    words = model.lists.to_propose("NWL23")
    adviser = Adviser(model, Words(words, words, ""))
    turns = (turn for seed in count() for turn in self_play(adviser.engine, seed))
    last = (turn for turn in turns if rules.bag_size(turn[0]) == 1 and is_short(adviser, *turn))
    asked = finished = agreed = open_games = 0
    with magpie.prepared(binary, winpct, words, model.lists.leaves) as program:
        while finished < wanted:
            position, proven = solve(adviser, *next(last))
            moves = [each.move for each in proven]
            theirs, is_finished = program.pre_endgame(position, moves, seconds, "all")
            asked += 1
            if not is_finished or len(proven) < 2:
                continue
            chances = [
                next(t.win_chance for t in theirs if position.are_same(t.move, move))
                for move in moves
            ]
            is_same = all(
                abs(o.win_chance - c) < 0.001 for o, c in zip(proven, chances, strict=True)
            )
            finished += 1
            agreed += is_same
            open_games += any(0 < chance < 1 for chance in chances)
            if not is_same:
                click.echo(f"{magpie.set_up(position)}\n  ours: {proven}\n  MAGPIE's: {chances}")
            note(f"{finished} of {wanted} finished, of {asked} asked")
    click.echo(
        f"Both finish {finished} of {asked} positions, and agree on {agreed}. "
        f"In {open_games} of them the bag decides."
    )


if __name__ == "__main__":
    main()
