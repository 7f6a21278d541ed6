"""Whether mined problems hold, in the view of GNU Go, which has no network.

A problem holds if its first answer settles the marked stones outright, and their fate would be in
the other side's hands after a pass. GNU Go's owl reader judges life and death, and its tactical
reader the other kinds. By default these are the packaged problems.
"""

import subprocess
from pathlib import Path

import click
import pandas as pd

from boardlab.core.base.console import progress, table
from boardlab.core.stats import intervals
from boardlab.go import tasks
from boardlab.go.formats import columns
from boardlab.go.record import Record, coordinate
from boardlab.go.rules import bit, points
from boardlab.go.similarity.index import PACKAGED, Index


def judge(program: str, record: Record, kind: str) -> tuple[bool, bool]:
    """Say whether the answer works, and whether passing fails."""
    start = record.start
    size = record.start.size
    answer = record.solutions()[0]
    target = tasks.named_chain(record)
    stone = next(points(target))
    reader = "owl_" if kind in tasks.LIFE_AND_DEATH else ""
    aim = "attack" if target & start.stones(record.to_play) else "defend"
    ask = f"{reader}{aim} {coordinate(stone, size)}"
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
@click.option("--index", type=Path, default=PACKAGED, help="Such as outputs/go/index.")
@click.option("--problems", default=300, show_default=True, help="To draw from each book.")
@click.option("--gnugo", default="gnugo", show_default=True, help="Debian's is /usr/games/gnugo.")
def main(index: Path, problems: int, gnugo: str) -> None:
    served = pd.DataFrame(Index.load(index).problems).sample(frac=1, random_state=0)
    drawn = served[served.title.str.endswith("from games")].groupby("title").head(problems)
    drawn[["works", "passing fails"]] = [
        judge(gnugo, columns.problem(row), row["chapter"])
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
