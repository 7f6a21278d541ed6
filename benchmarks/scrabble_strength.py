"""The review's search against static equity, in paired self-play games.

The two games of a pair draw from one order of the tiles, with the seats changed. A tie is half a
win, and the interval resamples pairs. The chances of winning are `best`'s.
"""

import click
import numpy as np
import scrabble_table

from boardlab.core.base.console import table
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.scrabble.analysis import analyst, win_chance
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.word_lists import Words


def spread(adviser: Adviser, effort: analyst.Effort, seed: int, seat: int) -> int:
    """Return the final spread of the side that searches."""

    def searching(position: Position) -> Move:
        return adviser.analyst.rank(position, None, effort)[0].move

    def static(position: Position) -> Move:
        return adviser.static(position, None).move

    if seat:
        return -scrabble_table.play([static, searching], seed)[1]
    return scrabble_table.play([searching, static], seed)[1]


@click.command(help=__doc__)
@click.option("--pairs", default=200, show_default=True)
@click.option("--threads", default=cores(), help="Default: one for each core.")
@click.option("--deep", is_flag=True, help="Search as long as `review --deep` does.")
def main(pairs: int, threads: int, deep: bool) -> None:
    effort = analyst.DEEP if deep else analyst.USUAL
    model = Forecaster.find()
    words = Words(model.lists.to_propose("CSW21"), model.lists.open, "")
    adviser = Adviser(model, words, remembers=False)
    games = [(seed, seat) for seed in range(pairs) for seat in (0, 1)]
    spreads = np.array(
        mapped(lambda each: spread(adviser, effort, *each), games, "playing", threads)
    )
    wins = np.array([win_chance.of_final(each) for each in spreads])
    rows = [
        (name, each.mean(), *interval95(resampled_means(each, np.arange(len(games)) // 2)).values())
        for name, each in (("wins", wins), ("spread", spreads.astype(float)))
    ]
    click.echo(table((f"of {len(games)} games", "mean", "low", "high"), rows))


if __name__ == "__main__":
    main()
