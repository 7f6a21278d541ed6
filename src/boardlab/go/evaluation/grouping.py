"""How well an embedding groups problems of one kind."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.cosines import unit

NEIGHBOURS = 5


def buhlmann_k(vectors: Array, classes: Array) -> float | None:
    """Return the variance within classes over that between their means. Lower is better."""
    groups = [vectors[classes == name].astype(float) for name in np.unique(classes)]
    between = np.var([group.mean(0) for group in groups], axis=0).sum() if groups else 0
    return float(np.mean([group.var(0).sum() for group in groups]) / between) if between else None


def by_book(books: Array) -> Iterator[tuple[str, Array]]:
    for book in np.unique(books):
        yield str(book), np.flatnonzero(books == book)


def precision(vectors: Array, chapters: Array, barred: Array | None = None) -> Array:
    """Return, for each problem of one book, the share of its five nearest others that are in its
    chapter.

    Books are stored in chapter order, so ties break at random. `barred` pairs are no neighbours.
    """
    order = np.random.default_rng(0).permutation(len(vectors))
    units = unit(vectors.astype(float))
    cosines = (units @ units.T).round(6)
    np.fill_diagonal(cosines, -np.inf)
    if barred is not None:
        cosines[barred] = -np.inf
    ranked = order[np.argsort(-cosines[:, order], axis=1, kind="stable")]
    nearest = ranked[:, : min(NEIGHBOURS, max(1, len(vectors) - 1))]
    return (chapters[nearest] == chapters[:, None]).mean(1)


class Pairs(NamedTuple):
    cosines: Array
    shares: Array
    """The votes for the neighbour's chapter, as `same_kind.shares` counts them."""
    alike: Array


def pairs(vectors: Array, books: Array, chapters: Array, queries: Array | None = None) -> Pairs:
    """Pair each problem with its nearest in its book, and say whether they share a chapter.

    `queries` stand in for the problems that ask.
    """
    cosines = [np.empty(0)]
    shares = [np.empty(0)]
    alike = [np.empty(0, bool)]
    for book, rows in by_book(books):
        units = unit(vectors[rows].astype(float))
        similar = (units if queries is None else queries[rows]) @ units.T
        np.fill_diagonal(similar, -np.inf)
        count = min(same_kind.VOTERS, len(rows) - 1)
        nearest = np.argsort(-similar, axis=1, kind="stable")[:, :count]
        theirs = chapters[rows][nearest]
        cosines.append(np.take_along_axis(similar, nearest, 1).ravel())
        shares += [same_kind.shares([(book, name) for name in each]) for each in theirs]
        alike.append((theirs == chapters[rows][:, None]).ravel())
    return Pairs(*map(np.concatenate, (cosines, shares, alike)))
