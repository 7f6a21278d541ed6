"""How well the study app finds a simulated learner's weak chapter.

A learner solves 30% of one chapter and 75% of the rest. The lift is that chapter's share of
problems 41 to 100 over its share of the book, averaged over seeds, chapters and then books.
Nothing is served twice, and reviews and grades are off. Random embeddings are the control.
"""

import click
import numpy as np
import pandas as pd

from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.go.similarity.cosines import unit
from boardlab.go.study.coaching import coach
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student

RANK = 15


def lift(vectors: np.ndarray, chapters: np.ndarray, seeds: int) -> float:
    rows = [
        {"id": str(at), "rank": RANK, "region": 0, "title": "", "has_answer": True}
        for at in range(len(vectors))
    ]
    shelf, lifts = Shelf(rows, np.zeros(len(rows), int), {"blend": vectors}), []
    for number, chapter in enumerate(np.unique(chapters)):
        is_weak = chapters == chapter
        for seed in range(seeds):
            student, rng, served = Student(1, RANK), np.random.default_rng([seed, number]), []
            for _ in range(100):  # The clock stands still, so no review comes due.
                place, _ = coach.for_weakness(shelf, student, 0, rng, None, None)
                solved = rng.random() < (0.3 if is_weak[place] else 0.75)
                student.add({"problem": str(place), "solved": solved, "rank": RANK, "at": 0})
                served.append(place)
            lifts.append(is_weak[served[40:]].mean() / is_weak.mean())
    return float(np.mean(lifts))


@click.command(help=__doc__)
@click.option("--seeds", default=20, show_default=True)
@click.option("--split", type=click.Choice(["test", "validation"]), default="test")
def main(seeds: int, split: str) -> None:
    folder = Layout("go").predictions
    problems, vectors = pd.read_parquet(folder / "problems.parquet"), np.load(folder / "best.npy")
    control = unit(np.random.default_rng(0).standard_normal((len(vectors), 64), np.float32))
    rows = [
        (
            book,
            *(lift(x[part.index], part.chapter.to_numpy(str), seeds) for x in (vectors, control)),
        )
        for book, part in problems[problems.split == split].groupby("book")
    ]
    rows.append(("mean", *np.mean([row[1:] for row in rows], axis=0).tolist()))
    click.echo(table(("book", "best", "random"), rows, 2))


if __name__ == "__main__":
    main()
