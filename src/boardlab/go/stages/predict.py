"""Score each model's moves and embedding, beside random vectors and the raw stones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core import tensors
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.intervals import interval95, resampled_means
from boardlab.core.tensors import Array
from boardlab.go import baselines, benchmark, maps
from boardlab.go.embedder import Embedder
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.twins import near_copies

LAYOUT = Layout("go")
Metrics = dict[str, Any]


class Exam:
    """The held-out problems. Without the write-up's classes, the test chapters stand in."""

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
        self.twins = {
            book: near_copies(*[[self.records[row] for row in rows]] * 2)
            for book, rows in self.books["test"].items()
        }

    def precisions(self, vectors: Array, split: str, twins: bool = True) -> dict[str, Array]:
        return {
            book: benchmark.precision(
                vectors[rows], self.chapters[rows], None if twins else self.twins[book]
            )
            for book, rows in self.books[split].items()
        }

    def score(self, vectors: Array, key: str = "precision_at_5") -> Metrics:
        """Means over books. The interval resamples the problems asked about within each book."""
        by_book = self.precisions(vectors, "test")
        resamples = [resampled_means(each, np.arange(len(each))) for each in by_book.values()]
        return {
            key: _mean(by_book),
            f"{key}_95": interval95(np.mean(resamples, axis=0)),
            f"{key}_without_twins": _mean(self.precisions(vectors, "test", twins=False)),
            f"{key}_by_book": {book: each.mean() for book, each in by_book.items()},
        }

    def score_embedding(self, vectors: Array) -> Metrics:
        return self.score(vectors) | {
            "buhlmann_k": benchmark.buhlmann_k(vectors[self.classes], self.chapters[self.classes]),
            "validation": {"precision_at_5": _mean(self.precisions(vectors, "validation"))},
        }

    def first_moves(self, choose: Callable[[Sequence[Record]], list[Any]], split: str) -> Array:
        records = [self.records[row] for row in np.flatnonzero(self.table.split == split)]
        answers = zip(choose(records), records, strict=True)
        return np.array([move in record.solutions() for move, record in answers], float)


def _mean(by_book: dict[str, Array]) -> float:
    return float(np.mean([each.mean() for each in by_book.values()]))


def score_moves(embedder: Embedder) -> tuple[Metrics, float]:
    """Top-1 on the test games' moves, and on the model's validation rows."""
    arrays, rows, _ = tensors.load(LAYOUT.tensors(embedder.model))
    hits = {
        split: embedder.network(arrays, rows[split], "logits")["logits"].argmax(1)
        == arrays["move"][rows[split]]
        for split in ("test", "validation")
    }
    interval = interval95(resampled_means(hits["test"], arrays["game"][rows["test"]]))
    return {"top1": hits["test"].mean(), "top1_95": interval}, hits["validation"].mean()


def score_model(embedder: Embedder, exam: Exam) -> tuple[Metrics, Array]:
    blocks = embedder.blocks(exam.records)
    vectors = embedder.mix(blocks)
    metrics, validation_top1 = score_moves(embedder)
    metrics |= exam.score_embedding(vectors)
    if not hasattr(embedder.encoding, "first_moves"):
        metrics["validation"]["top1"] = validation_top1
        return metrics, vectors
    bare = embedder.mix(embedder.blocks([replace(record, tree=()) for record in exam.records]))
    metrics |= exam.score(bare, "precision_at_5_position_only")
    for view in sorted(embedder.calibration["views"].keys() - {"blend"}):
        metrics[view] = exam.score(embedder.mix(blocks, view))

    def choose(records: Sequence[Record]) -> list[Any]:
        return embedder.encoding.first_moves(embedder.network, records)

    solved = exam.first_moves(choose, "test")
    metrics["first_move"] = solved.mean()
    metrics["first_move_95"] = interval95(resampled_means(solved, np.arange(len(solved))))
    metrics["validation"] |= {
        "precision_at_5_position_only": _mean(exam.precisions(bare, "validation")),
        "first_move": exam.first_moves(choose, "validation").mean(),
    }
    return metrics, vectors


def run(params: Params) -> None:
    exam = Exam(pd.read_parquet(LAYOUT.clean / "problems.parquet"))
    metrics: Metrics = {"data": params["data"]["profile"]}
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        for model in params["go"]["models"]:
            metrics[model], vectors = score_model(Embedder(Path(), model), exam)
            np.save(folder / f"{model}.npy", vectors)
            points = pd.DataFrame(maps.tsne(vectors[exam.classes]), columns=["x", "y"])
            points["kind"] = exam.chapters[exam.classes]
            points.to_csv(plots / f"tsne_{model}.csv", index=False, float_format="%.3f")
        exam.table[["id", "split", "book", "chapter"]].to_parquet(folder / "problems.parquet")
        metrics["random"] = exam.score_embedding(baselines.random(exam.records))
        metrics["raw_stones"] = exam.score_embedding(baselines.raw_stones(exam.records))
        classes = [exam.records[row] for row in exam.classes]
        masked = benchmark.buhlmann_k(baselines.masked_stones(classes), exam.chapters[exam.classes])
        metrics["raw_stones"]["buhlmann_k_masked"] = masked
    write_json(LAYOUT.metrics, metrics, decimals=4)


if __name__ == "__main__":
    main(run)
