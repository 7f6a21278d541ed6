"""How often the default review blames MAGPIE, in games that it plays against itself.

It has the review's words and leave values. It simulates its leading moves, and then the best of
them for longer. With one or two tiles in the bag its pre-endgame solver picks among the best, and
with none its endgame solver moves.
"""

from functools import partial
from pathlib import Path

import click
import magpie
import pandas as pd
import scrabble_games
import scrabble_table

from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.game import replay
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import summaries

LEXICON = "NWL23"
LEADING = 12
LATE_LEADING = 100
FINALISTS = 4
FIRST_DRAWS = 60
FINAL_DRAWS = 300
SECONDS = 5
BAGS = {"0": (0, 0), "1 to 7": (1, 7), "8 to 20": (8, 20), "more": (21, 86)}


def choose(program: magpie.Magpie, position: Position) -> Move:
    if not position.bag:
        return program.ending(position, SECONDS)[0]
    leading = LATE_LEADING if position.bag <= 7 else LEADING
    finalists = [each.move for each in program.simulate(position, leading, [], FIRST_DRAWS)]
    finalists = finalists[:FINALISTS]
    if len(finalists) == 1:
        return finalists[0]
    if position.bag <= 2:
        solved, is_finished = program.pre_endgame(position, finalists, SECONDS, str(FINALISTS))
        if is_finished:
            return solved[0].move
    return program.simulate(position, 0, finalists, FINAL_DRAWS)[0].move


@click.command(help=__doc__)
@magpie.program_arguments
@click.option("--games", "count", default=40, show_default=True)
@click.option("--seed", default=0, show_default=True, help="Of the first game.")
def main(binary: Path, winpct: Path, count: int, seed: int) -> None:
    model = Forecaster.find()
    words = model.lists.to_propose(LEXICON)
    with magpie.prepared(binary, winpct, words, model.lists.leaves) as program:
        play = partial(scrabble_table.play, [partial(choose, program)] * 2)
        played = mapped(play, range(seed, seed + count), "playing", cores())
    games = [(game, replay(game)) for game, _ in played]
    review = summaries.review(model, games, None, None, LEXICON)
    turns = pd.DataFrame(
        (each.game, each.position.bag, each.verdict.loss_kind, each.verdict.spread_lost or 0)
        for game in review.games
        for each in game
    )
    turns = turns.set_axis(["game", "bag", "kind", "lost"], axis=1).set_index("game")
    figures = {}
    for name, sizes in BAGS.items():
        row = turns[turns.bag.between(*sizes)]
        figures[f"{name} in the bag: blamed"] = row.kind.notna()
        figures[f"{name} in the bag: by 10 points or more"] = row.lost >= 10
    click.echo(scrabble_games.shares(figures))


if __name__ == "__main__":
    main()
