"""Our proofs with one tile in the bag, beside MAGPIE's exhaustive pre-endgame solver.

The boards and racks come from static self-play. The score is set so that the game is close, since
a game that is won on every bag tests little. Both programs solve two plays. MAGPIE works out every
spread, which takes it minutes where both racks stay large. So these are the leading plays of five
tiles or more, and the positions whose spreads cost us least go first.
"""

from itertools import count, islice
from pathlib import Path

import click
import magpie

from boardlab.core.base.console import progress
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import analyst, draws
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.analysis.pre_endgame import PreEndgame
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.word_lists import Words
from boardlab.scrabble.selfplay.games import self_play

FEWEST_TILES, SPREAD_NODES = 5, 2000


def long_plays(adviser: Adviser, board: bytes, rack: str) -> list[Move]:
    return [move for move in adviser.engine.plays(board, rack) if move.tiles >= FEWEST_TILES][:2]


def solve(adviser: Adviser, board: bytes, rack: str) -> tuple[int, Position, list[Outcome]]:
    """Return the nodes that the spreads took, the close position, and the plays that are proven."""
    simulator, solver = adviser.analyst.simulator, adviser.analyst.solver
    level, plays = Position(board, rack, 0), long_plays(adviser, board, rack)
    close = level._replace(lead=-round(simulator.simulate(level, plays, 1)[0].spread))
    search = PreEndgame(solver, close, analyst.USUAL.one_in_the_bag)
    ranked = search.rank(simulator.simulate(close, plays, 1), None, [], shown=2)
    before = solver.nodes
    for play in filter(None, map(close.play, plays)):
        for other in draws.other_racks(close):
            solver.value(play.board, other, SPREAD_NODES)
    return solver.nodes - before, close, [each for each in ranked if each.is_exact]


@click.command(help=__doc__)
@magpie.program_arguments
@click.option("--positions", default=300, show_default=True, help="That we try.")
@click.option("--wanted", default=100, show_default=True, help="That both must finish.")
@click.option("--seconds", default=8.0, show_default=True, help="For MAGPIE, on each.")
def main(binary: Path, winpct: Path, positions: int, wanted: int, seconds: float) -> None:
    model = Forecaster(Path())
    words = model.lists.to_propose("NWL23")
    adviser = Adviser(model, Words(words, words, ""))
    turns = (turn for seed in count() for turn in self_play(adviser.engine, seed))
    last = (t for t in turns if rules.bag_size(t[0]) == 1 and len(long_plays(adviser, *t)) == 2)
    ours = [solve(adviser, *turn) for turn in progress(list(islice(last, positions)), "solving")]
    ours = sorted((each for each in ours if len(each[2]) == 2), key=lambda each: each[0])
    asked = finished = agreed = open_games = 0
    with magpie.prepared(binary, winpct, words, model.lists.leaves) as program:
        for _, position, proven in progress(ours, "asking MAGPIE"):
            if finished == wanted:
                break
            theirs, is_finished = program.pre_endgame(
                position, [o.move for o in proven], seconds, "all"
            )
            asked += 1
            if not is_finished:
                continue
            chances = [
                next(t.win_chance for t in theirs if position.are_same(t.move, each.move))
                for each in proven
            ]
            is_same = all(
                abs(o.win_chance - c) < 0.001 for o, c in zip(proven, chances, strict=True)
            )
            finished += 1
            agreed += is_same
            open_games += any(0 < chance < 1 for chance in chances)
            if not is_same:
                click.echo(f"{magpie.set_up(position)}\n  ours: {proven}\n  MAGPIE's: {chances}")
    click.echo(
        f"We prove both plays in {len(ours)} of {positions} positions. MAGPIE finishes {finished} "
        f"of {asked}, and agrees on {agreed}. In {open_games} of them the bag decides."
    )


if __name__ == "__main__":
    main()
