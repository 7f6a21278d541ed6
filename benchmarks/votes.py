"""What simulated votes do for precision@5.

Twenty voters cast 2,000 votes on half of each book: up if a problem and one of its ten nearest
share a chapter. The other half is scored. Honest voters slip on one vote in twenty. In the noisy
runs three vote at random and three vote the opposite. These models supply no headline figure.
"""

import click
import go_problems
import numpy as np
import pandas as pd

from boardlab.core.base.console import table
from boardlab.core.base.stage import load_params
from boardlab.go.evaluation import grouping
from boardlab.go.similarity.votes import adapter, voters

VOTES = 2000
SHOWN = 10
HONEST = np.full(20, 0.95)
NOISY = np.array([0.95] * 14 + [0.5] * 3 + [0.05] * 3)
RUNS = {
    "honest": (HONEST, True),
    "noisy, weighted": (NOISY, True),
    "noisy, unweighted": (NOISY, False),
}


def trial(
    problems: pd.DataFrame, vectors: np.ndarray, settings: dict, seed: int
) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    books = problems.book.to_numpy(str)
    chapters = problems.chapter.to_numpy(str)
    distinct, which = np.unique(problems.id, return_inverse=True)
    is_voted = (rng.random(len(distinct)) < 0.5)[which]
    cosines = np.where((books == books[:, None]) & is_voted, vectors @ vectors.T, -np.inf)
    np.fill_diagonal(cosines, -np.inf)
    first = rng.choice(np.flatnonzero(is_voted), VOTES)
    second = np.argsort(-cosines, axis=1)[first, rng.integers(SHOWN, size=VOTES)]
    voter = rng.integers(20, size=VOTES)
    luck = rng.random(VOTES)

    def score(embedded: np.ndarray) -> float:
        scored = (np.flatnonzero((books == book) & ~is_voted) for book in np.unique(books))
        return np.mean([grouping.precision(embedded[r], chapters[r]).mean() for r in scored])

    scores = {"no votes": score(vectors)}
    for name, (honesty, weighted) in RUNS.items():
        up = (chapters[first] == chapters[second]) == (luck < honesty[voter])
        pairs, _ = voters.weigh(vectors, voters.Votes(first, second, voter, up), weighted)
        matrix, _ = adapter.adapt(vectors, pairs, **settings)
        scores[name] = score(vectors if matrix is None else vectors @ matrix)
    return scores


@click.command(help=__doc__)
@click.option("--seeds", default=20, show_default=True)
@go_problems.split_option
@go_problems.model_option
def main(seeds: int, split: str, model: str | None) -> None:
    settings = load_params()["go"]["adapt"]
    problems, vectors = go_problems.embedded(split, model)
    means = pd.DataFrame([trial(problems, vectors, settings, seed) for seed in range(seeds)]).mean()
    gains = means - means["no votes"]
    rows = [(name, means[name], gains[name], gains[name] / gains["honest"]) for name in means.index]
    click.echo(table(("votes", "precision@5", "gain", "share of the honest gain"), rows))


if __name__ == "__main__":
    main()
