"""Score each model's moves and embedding, beside random vectors and the raw stones."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from boardlab.core import tensors
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.intervals import interval95, resampled_means
from boardlab.core.tensors import Array
from boardlab.go import baselines, benchmark, maps
from boardlab.go.embedder import Embedder
from boardlab.go.exam import Exam, Metrics, mean_over_books

LAYOUT = Layout("go")


def score_moves(embedder: Embedder) -> Metrics:
    """Top-1 and log loss on the test games' moves."""
    arrays, rows, _ = tensors.load(LAYOUT.tensors(embedder.model))
    if not len(rows["test"]):
        raise BoardlabError(f"go/{embedder.model}: the test games have no moves to score it on")
    test = rows["test"]
    logits, moves = embedder.network(arrays, test, "logits")["logits"], arrays["move"][test]
    hits = logits.argmax(1) == moves
    tempered = log_softmax(logits / embedder.calibration["temperature"], axis=1)
    return {
        "top1": hits.mean(),
        "top1_95": interval95(resampled_means(hits, arrays["game"][test])),
        "move_log_loss": -tempered[np.arange(len(test)), moves].mean(dtype=float),
    }


def validation_top1(embedder: Embedder) -> float:
    arrays, rows, _ = tensors.load(LAYOUT.tensors(embedder.model))
    guesses = embedder.network(arrays, rows["validation"], "logits")["logits"].argmax(1)
    return (guesses == arrays["move"][rows["validation"]]).mean()


def score_model(embedder: Embedder, exam: Exam) -> tuple[Metrics, Array]:
    """An encoding with `examine` can solve problems, and describe them with no solution."""
    metrics = score_moves(embedder)
    if not hasattr(embedder.encoding, "examine"):
        vectors = embedder.embed(exam.records)
        metrics |= exam.score_embedding(vectors)
        metrics["validation"]["top1"] = validation_top1(embedder)
        return metrics, vectors
    described, position_only, solved = embedder.encoding.examine(embedder.network, exam.records)
    blocks = embedder.project(described)
    vectors, bare = embedder.mix(blocks), embedder.mix(embedder.project(position_only))
    metrics |= exam.score_embedding(vectors) | exam.score(bare, "precision_at_5_position_only")
    for view in sorted(embedder.calibration["views"].keys() - {"blend"}):
        metrics[view] = exam.score(embedder.mix(blocks, view))
    metrics |= exam.score_first_moves(solved)
    metrics["validation"] |= {
        "precision_at_5_position_only": mean_over_books(exam.precisions(bare, "validation")),
        "first_move": solved[exam.table.split == "validation"].mean(),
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
