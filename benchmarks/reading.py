"""The reader on the benchmark's problems, at the defaults of `go solve` and of `--try`.

Giving no answer counts as a miss. Each problem has one recorded right first move and one wrong
one tried. With --katago, that program reads some of the same problems with the network that the
reader started from, on one thread, for the processor time that the reader took on each. It gets
the reader's window as its board, and plays for points.
"""

import time
from functools import partial
from pathlib import Path

import click
import numpy as np
import pandas as pd
from katago import analyse

from boardlab.core.base import processes
from boardlab.core.base.console import progress, table
from boardlab.core.base.layout import Layout
from boardlab.core.stats import logistic
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.go.evaluation import measures, reading
from boardlab.go.formats import columns, katago_network
from boardlab.go.formats.problems import ONE_DAN
from boardlab.go.reader import playout
from boardlab.go.reader.reader import Reader, Verdict
from boardlab.go.record import COLUMNS, Record
from boardlab.go.rules import points

BUDGETS = (16, 64, 400, 1600)
KATAGO_VISITS = 100_000
"""This is more than it ever has time for."""


def budgets(reader: Reader) -> list[int]:
    return sorted({*BUDGETS, reader.visits})


def sureness(name: str, verdict: Verdict | None, is_right: bool) -> dict:
    is_sure = bool(verdict and verdict.sure)
    agrees = verdict.works == is_right if is_sure else np.nan
    return {f"{name}: sure": is_sure, f"{name}: sure verdicts agree": agrees}


def read(reader: Reader, record: Record) -> dict:
    """One search, looked at as it passes each budget. Its time includes the first look."""
    start = time.thread_time()
    fight = reader.fight(record)
    row: dict = {"no search": fight.first_guess() in record.solutions()}
    search = None if fight.refusal or fight.proof else fight.search()
    solutions = {}
    for visits in budgets(reader):
        solution = reader.conclude(fight, search.run(visits)) if search else reader.answer(fight)
        solutions[visits] = solution
        row[visits] = solution.move is not None and solution.move in record.solutions()
        row[f"seconds {visits}"] = time.thread_time() - start
    solution = solutions[reader.visits]
    row |= {"chance": solution.chance, "no answer": solution.move is None}
    for point, is_right in reading.drawn_moves(record).items():
        verdict = reader.judge(fight, [point]) if solution.move else None
        side = "right" if is_right else "wrong"
        row |= sureness(f"{side} moves", verdict, is_right)
        shorter = verdict and reader.judge(fight, [point], playout.VISITS)
        row |= sureness(f"at the app's visits, {side} moves", shorter, is_right)
        if not is_right:
            row["refutation"] = (
                bool(verdict) and verdict.reply in reading.wrong_first_moves(record)[point]
            )
    return row


def katago(program: Path, reader: Reader, record: Record, seconds: list[float]) -> list[tuple]:
    """For each time, whether its move is right, and its visits."""
    window = reader.fight(record).evaluate.window
    height, width = window.shape
    place = {
        (row, column): f"({x},{y})"
        for y, row in enumerate(window.rows)
        for x, column in enumerate(window.columns)
    }
    query = {
        "initialStones": [
            [side, place[p]]
            for side in "BW"
            for p in points(record.start.stones(side) & window.area)
        ],
        "initialPlayer": record.to_play,
        "moves": [],
        "rules": "chinese",
        "komi": 0,
        "boardXSize": width,
        "boardYSize": height,
    }
    right = {
        f"{COLUMNS[p[1] - window.columns.start]}{window.rows.stop - p[0]}"
        for p in record.solutions()
        if p in place
    }
    network = Layout("go").clean / katago_network.FILE
    results = []
    for each in seconds:  # Each has a program of its own, so that no search finds a warm cache.
        (reply,) = analyse(program, network, [query], maxVisits=KATAGO_VISITS, maxTime=each)
        results.append((reply["moveInfos"][0]["move"] in right, reply["rootInfo"]["visits"]))
    return results


def share(name: str, values: pd.Series) -> tuple:
    known = values.dropna().to_numpy(float)
    interval = interval95(resampled_means(known, np.arange(len(known))))
    return name, len(known), known.mean(), interval["low"], interval["high"]


@click.command(help=__doc__)
@click.option("--split", type=click.Choice(["test", "validation"]), default="test")
@click.option("--problems", type=int, help="Draw this many at random. Default: all.")
@click.option(
    "--katago", "program", type=click.Path(exists=True, path_type=Path), help="The KataGo program."
)
@click.option("--katago-problems", default=200, show_default=True)
@click.option("--model", default="packaged", show_default=True, help="A name, or a folder.")
def main(
    split: str, problems: int | None, program: Path | None, katago_problems: int, model: str
) -> None:
    reader = Reader.find(model=model)
    known = pd.read_parquet(Layout("go").clean / "problems.parquet")
    chosen = known[known.split == split].sample(frac=1, random_state=0)[:problems]
    records = [columns.problem(row) for row in chosen.to_dict("records")]
    rows = pd.DataFrame(processes.mapped(partial(read, reader), records, "reading"), chosen.index)
    right = rows[reader.visits].astype(float)
    seconds = rows[f"seconds {reader.visits}"]
    easier = rows[(chosen["rank"] < ONE_DAN).to_numpy(bool, na_value=False)]
    shares = [
        share("first move, no search", rows["no search"]),
        *(share(f"first move, {visits} visits", rows[visits]) for visits in budgets(reader)),
        *(
            share(f"  {grade}", part)
            for grade, part in right.groupby(measures.grades(chosen), observed=True)
        ),
        share("  the surest third", right[rows.chance.nlargest(len(rows) // 3).index]),
        *(share(name, rows[name]) for name in ("no answer", "refutation")),
        *(share(name, rows[name]) for name in sorted(rows.filter(like=" moves: "))),
        *(
            share(f"  to 1 kyu, {name}", easier[name])
            for name in sorted(rows.filter(regex=": sure$"))
        ),
    ]
    header = ["", "count", "share", "low", "high"]
    click.echo(table(header, shares))
    error = logistic.calibration_error(rows.chance.to_numpy(), right.to_numpy())
    click.echo(f"expected calibration error: {error:.3f}")
    click.echo(
        f"processor seconds: mean {seconds.mean():.2f}, 95% within {seconds.quantile(0.95):.2f}"
    )
    if not program:
        return
    rows = rows[:katago_problems]
    times = rows[[f"seconds {visits}" for visits in BUDGETS]].to_numpy().tolist()
    pairs = progress(list(zip(records, times, strict=False)), "asking KataGo")
    theirs = np.array([katago(program, reader, *pair) for pair in pairs], float)
    compared = [
        (visits, np.mean(times, axis=0)[at], rows[visits].mean(), *theirs[:, at].mean(0))
        for at, visits in enumerate(BUDGETS)
    ]
    click.echo(f"\nThe first {len(rows)}:")
    click.echo(table(["visits", "seconds", "reader", "KataGo", "KataGo's visits"], compared))


if __name__ == "__main__":
    main()
