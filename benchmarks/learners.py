"""How well the study app coaches simulated learners, each of whom has one weak chapter.

A learner's rank is the book's median grade. At that grade they solve 30% of one chapter and 75% of
the rest, and each rank of difficulty moves the logit by 0.3. They try 100 problems.

\b
lift      the weak chapter's share of problems 41 to 100 over its share of the book
ungraded  the lift if all problems have one grade
control   the lift with random embeddings
rating    the final rating less that of the same learner in Random mode, in ranks
run       the most problems of the weak chapter in a row

Each is averaged over seeds, chapters and then books.
"""

from itertools import groupby

import click
import go_problems
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from threadpoolctl import threadpool_limits

from boardlab.core.base.console import table
from boardlab.go.similarity import maps
from boardlab.go.similarity.cosines import unit
from boardlab.go.study.coaching import coach
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.coaching.weakness import SLOPE

PROBLEMS = 100
SETTLED = 40
RANK = 15


def learn(shelf: Shelf, is_weak: np.ndarray, rng: np.random.Generator, is_coached: bool) -> tuple:
    """One learner's lift, final rating and longest run."""
    rank = int(np.median(shelf.ranks))
    chances = expit(logit(np.where(is_weak, 0.3, 0.75)) + SLOPE * (rank - shelf.ranks))
    student = Student(1, rank)
    served = []
    for _ in range(PROBLEMS):  # The clock stands still, so no review comes due.
        if is_coached:
            place, _ = coach.for_weakness(shelf, student, 0, rng, None, None)
        else:
            place, _ = coach.at_random(shelf, student, rng)
        attempt = {"problem": str(place), "solved": rng.random() < chances[place], "at": 0}
        weakness = student.weakness_at(shelf, place)
        student.add(attempt | {"rank": int(shelf.ranks[place]), "weakness": weakness})
        served.append(is_weak[place])
    run = max(sum(group) for _, group in groupby(served))
    return np.mean(served[SETTLED:]) / is_weak.mean(), student.rating.mean, run


def simulate(
    book: pd.DataFrame, vectors: np.ndarray, seeds: int, is_coached: bool = True
) -> np.ndarray:
    rows = book.assign(id=list(map(str, range(len(book)))), has_answer=True).to_dict("records")
    shelf = Shelf(rows, np.zeros(len(rows), int), {"blend": vectors})
    chapters = book.chapter.to_numpy(str)
    learners = [
        learn(shelf, chapters == chapter, np.random.default_rng([seed, number]), is_coached)
        for number, chapter in enumerate(np.unique(chapters))
        for seed in range(seeds)
    ]
    return np.mean(learners, axis=0)


def measure(book: pd.DataFrame, vectors: np.ndarray, seeds: int) -> tuple[float, ...]:
    book = book.assign(region=maps.regions(maps.tsne(vectors)))
    noise = unit(np.random.default_rng(0).standard_normal((len(vectors), 64), np.float32))
    lift, rating, run = simulate(book, vectors, seeds)
    _, at_random, _ = simulate(book, vectors, seeds, is_coached=False)
    ungraded = simulate(book.assign(rank=RANK), vectors, seeds)
    control = simulate(book, noise, seeds)
    return lift, ungraded[0], control[0], rating - at_random, run


@click.command(help=__doc__)
@click.option("--seeds", default=20, show_default=True)
@go_problems.split_option
@go_problems.model_option
def main(seeds: int, split: str, model: str | None) -> None:
    problems, vectors = go_problems.embedded(split, model)
    problems["rank"] = problems["rank"].fillna(RANK).astype(int)
    threadpool_limits(1)  # On such small matrices, numpy's and SciPy's threads fight for the cores.
    rows = [
        (name, *map(float, measure(book, vectors[book.index], seeds)))
        for name, book in problems.groupby("book")
    ]
    rows.append(("mean", *np.mean([row[1:] for row in rows], axis=0).tolist()))
    click.echo(table(("book", "lift", "ungraded", "control", "rating", "run"), rows, 2))


if __name__ == "__main__":
    main()
