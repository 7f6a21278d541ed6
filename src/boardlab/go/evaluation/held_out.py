"""The held-out problems, and the metrics of an embedding of them."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.stats import intervals
from boardlab.go.evaluation import grouping
from boardlab.go.evaluation.near_duplicates import near_copies
from boardlab.go.formats import columns
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.embedder import Embedder

Metrics = dict[str, Any]


class HeldOut:
    """The held-out problems.

    Without the write-up's classes, the test chapters stand in for them.
    """

    def __init__(self, problems: pd.DataFrame) -> None:
        self.table = problems[problems.split.isin(["test", "validation", "classes"])]
        self.table = self.table.reset_index(drop=True)
        self.records = [columns.problem(row) for row in self.table.to_dict("records")]
        self.chapters = self.table.chapter.to_numpy(str)
        self.books = {
            split: {book: part.index.to_numpy() for book, part in rows.groupby("book")}
            for split, rows in self.table.groupby("split")
        }
        self.classes = np.concatenate(list(self.books.get("classes", self.books["test"]).values()))
        self.duplicates = {
            book: near_copies(*[[self.records[row] for row in rows]] * 2)
            for book, rows in self.books["test"].items()
        }

    def precisions(self, vectors: Array, split: str, duplicates: bool = True) -> dict[str, Array]:
        return {
            book: grouping.precision(
                vectors[rows], self.chapters[rows], None if duplicates else self.duplicates[book]
            )
            for book, rows in self.books[split].items()
        }

    def by_problem(self, vectors: Array) -> Array:
        """Return the precision of each validation and test problem, and NaN for the others."""
        values = np.full(len(vectors), np.nan)
        for split in ("validation", "test"):
            for book, each in self.precisions(vectors, split).items():
                values[self.books[split][book]] = each
        return values

    def rows(self, **results: Array) -> pd.DataFrame:
        rows = self.table[["id", "split", "book", "chapter", "rank"]].assign(**results)
        return rows[rows.split != "classes"]

    def score(self, vectors: Array, key: str = "precision_at_5") -> Metrics:
        """Return the figures of an embedding, as means over the books.

        The interval resamples the problems asked about within each book.
        """
        by_book = self.precisions(vectors, "test")
        return {
            key: mean_over_books(by_book),
            f"{key}_95": intervals.of_stratified_share([(each, None) for each in by_book.values()]),
            f"{key}_without_twins": mean_over_books(
                self.precisions(vectors, "test", duplicates=False)
            ),
            f"{key}_by_book": {book: each.mean() for book, each in by_book.items()},
        }

    def score_embedding(self, vectors: Array) -> Metrics:
        return self.score(vectors) | {
            "buhlmann_k": grouping.buhlmann_k(vectors[self.classes], self.chapters[self.classes]),
            "validation": {
                "precision_at_5": mean_over_books(self.precisions(vectors, "validation"))
            },
        }

    def chances_alike(self, embedder: Embedder, vectors: Array) -> tuple[Array, Array]:
        """Return, for each test problem's nearest in its book, the chance given, and the truth."""
        test = self.table[self.table.split == "test"]
        labels = (test.book.to_numpy(str), test.chapter.to_numpy(str))
        cosines, shares, alike = grouping.pairs(vectors[test.index], *labels)
        return same_kind.chances(embedder.calibration, "blend", cosines, shares), alike

    def score_first_moves(self, solved: Array) -> Metrics:
        test = solved[self.table.split == "test"]
        return {"first_move": test.mean(), "first_move_95": intervals.of_share(test)}


def mean_over_books(by_book: dict[str, Array]) -> float:
    return float(np.mean([each.mean() for each in by_book.values()]))
