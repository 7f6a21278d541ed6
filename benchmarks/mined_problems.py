"""Whether mined problems hold, in the view of GNU Go's owl reader, which has no network.

A problem holds if its first answer settles the group outright, and the group's fate would be in
the other side's hands after a pass. Up to a quarter of those drawn are from professional games.
"""

import subprocess

import click
import numpy as np
import pandas as pd

from boardlab.core.base.console import progress, table
from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.go.formats import columns
from boardlab.go.record import Record, coordinate
from boardlab.go.rules import bit, largest_chain, points


def owl(program: str, record: Record, group: int) -> tuple[bool, bool]:
    """Whether the answer works, and whether passing fails."""
    start, size, answer = record.start, record.start.size, record.solutions()[0]
    stone = next(points(largest_chain(group)))
    is_own = bool(group & start.stones(record.to_play))
    ask = f"{'owl_attack' if is_own else 'owl_defend'} {coordinate(stone, size)}"
    commands = [
        f"boardsize {size}",
        *(
            f"play {side} {coordinate(p, size)}"
            for side in "BW"
            for p in points(start.stones(side))
        ),
        ask,
        f"play {record.to_play} {coordinate(answer, size)}",
        ask,
    ]
    said = subprocess.run(
        [program, "--mode", "gtp"], input="\n".join(commands) + "\n", capture_output=True, text=True
    )
    passed, _, answered = (reply.split() for reply in said.stdout.strip().split("\n\n")[-3:])
    is_taken = bool(start.play(record.to_play, answer).empty & bit(stone))
    return is_taken or answered[:2] == ["=", "0"], passed[0] == "=" and passed[1] != "0"


@click.command(help=__doc__)
@click.option("--problems", default=200, show_default=True)
@click.option("--gnugo", default="gnugo", show_default=True, help="Debian's is /usr/games/gnugo.")
def main(problems: int, gnugo: str) -> None:
    folder = Layout("go").outputs / "mined/reader"
    mined = pd.read_parquet(folder / "problems.parquet").sample(frac=1, random_state=0)
    classics = mined[mined["from"] == "classics"][: problems // 4]
    drawn = pd.concat([classics, mined[mined["from"] == "games"]])[:problems]
    verdicts = [
        owl(gnugo, columns.problem(row), columns.stones(row["group"]))
        for row in progress(drawn.to_dict("records"), "asking GNU Go")
    ]
    drawn[["works", "passing fails"]] = verdicts
    rows, counts = [], read_json(folder / "counts.json")
    for source, part in [*drawn.groupby("from"), ("all", drawn)]:
        holds = (part.works & part["passing fails"]).to_numpy(float)
        interval = interval95(resampled_means(holds, np.arange(len(holds))))
        per_game = (
            counts[source]["problems"] / counts[source]["games"] if source in counts else None
        )
        means = (part.works.mean(), part["passing fails"].mean(), holds.mean())
        rows.append((source, per_game, len(part), *means, *interval.values()))
    header = ["from", "a game", "drawn", "answer works", "passing fails", "hold", "low", "high"]
    click.echo(table(header, rows))


if __name__ == "__main__":
    main()
