"""Whether mined problems hold, in the view of GNU Go, which has no network.

A problem holds if its first answer settles the marked stones outright, and their fate would be in
the other side's hands after a pass. GNU Go's owl reader judges life and death, and its tactical
reader the other kinds. By default these are the packaged problems.
"""

from pathlib import Path

import click
import pandas as pd
from gnugo import GnuGo, gnugo_option

from boardlab.core.base.console import progress, table
from boardlab.core.stats import intervals
from boardlab.go import tasks
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.rules import Position, bit, points
from boardlab.go.similarity.index import PACKAGED, Index


def is_won(judge: GnuGo, position: Position, record: Record, kind: str) -> bool:
    """Say whether the solver gets its way outright in a position, with the other side to play."""
    target = tasks.named_chain(record)
    stone = next(points(target))
    is_defence = bool(target & record.start.stones(record.to_play))
    if position.empty & bit(stone):
        return not is_defence
    resist = judge.attack if is_defence else judge.defend
    return resist(position, stone, "owl_" if kind in tasks.LIFE_AND_DEATH else "") == "fails"


def checks(judge: GnuGo, record: Record, kind: str) -> tuple[bool, bool]:
    """Say whether the answer works, and whether passing fails."""
    answered = record.start.play(record.to_play, record.solutions()[0])
    return is_won(judge, answered, record, kind), not is_won(judge, record.start, record, kind)


@click.command(help=__doc__)
@click.option("--index", type=Path, default=PACKAGED, help="Such as outputs/go/index.")
@click.option("--problems", default=300, show_default=True, help="To draw from each book.")
@gnugo_option
def main(index: Path, problems: int, gnugo: str) -> None:
    served = pd.DataFrame(Index.load(index).problems).sample(frac=1, random_state=0)
    drawn = served[served.title.str.endswith("from games")].groupby("title").head(problems)
    with GnuGo(gnugo) as judge:
        drawn[["works", "passing fails"]] = [
            checks(judge, columns.problem(row), row["chapter"])
            for row in progress(drawn.to_dict("records"), "asking GNU Go")
        ]
    rows = []
    for name, part in [*drawn.groupby("chapter"), *drawn.groupby("title")]:
        holds = (part.works & part["passing fails"]).to_numpy(float)
        means = (part.works.mean(), part["passing fails"].mean(), holds.mean())
        rows.append((name, len(part), *means, *intervals.of_share(holds).values()))
    click.echo(table(["", "drawn", "answer works", "passing fails", "hold", "low", "high"], rows))


if __name__ == "__main__":
    main()
