"""Score each model's moves and embedding, beside random vectors and the raw stones."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.go.evaluation import baselines, grouping
from boardlab.go.evaluation.held_out import HeldOut, Metrics, mean_over_books
from boardlab.go.similarity import maps
from boardlab.go.similarity.embedder import Embedder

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


def score_model(embedder: Embedder, held_out: HeldOut) -> tuple[Metrics, Array]:
    """An encoding with `examine` can solve problems, and describe them with no solution."""
    metrics = score_moves(embedder)
    if not hasattr(embedder.encoding, "examine"):
        vectors = embedder.embed(held_out.records)
        metrics |= held_out.score_embedding(vectors)
        metrics["validation"]["top1"] = validation_top1(embedder)
        return metrics, vectors
    described, position_only, solved = embedder.encoding.examine(embedder.network, held_out.records)
    blocks = embedder.project(described)
    vectors, bare = embedder.mix(blocks), embedder.mix(embedder.project(position_only))
    metrics |= held_out.score_embedding(vectors) | held_out.score(
        bare, "precision_at_5_position_only"
    )
    for view in sorted(embedder.calibration["views"].keys() - {"blend"}):
        metrics[view] = held_out.score(embedder.mix(blocks, view))
    metrics |= held_out.score_first_moves(solved)
    metrics["validation"] |= {
        "precision_at_5_position_only": mean_over_books(held_out.precisions(bare, "validation")),
        "first_move": solved[held_out.table.split == "validation"].mean(),
    }
    return metrics, vectors


def run(params: Params) -> None:
    held_out = HeldOut(pd.read_parquet(LAYOUT.clean / "problems.parquet"))
    metrics: Metrics = {"data": params["data"]["profile"]}
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        for model in params["go"]["models"]:
            metrics[model], vectors = score_model(Embedder(Path(), model), held_out)
            np.save(folder / f"{model}.npy", vectors)
            points = pd.DataFrame(maps.tsne(vectors[held_out.classes]), columns=["x", "y"])
            points["kind"] = held_out.chapters[held_out.classes]
            points.to_csv(plots / f"tsne_{model}.csv", index=False, float_format="%.3f")
        held_out.table[["id", "split", "book", "chapter"]].to_parquet(folder / "problems.parquet")
        metrics["random"] = held_out.score_embedding(baselines.random(held_out.records))
        metrics["raw_stones"] = held_out.score_embedding(baselines.raw_stones(held_out.records))
        classes = [held_out.records[row] for row in held_out.classes]
        masked = grouping.buhlmann_k(
            baselines.masked_stones(classes), held_out.chapters[held_out.classes]
        )
        metrics["raw_stones"]["buhlmann_k_masked"] = masked
    write_json(LAYOUT.metrics, metrics, decimals=4)


if __name__ == "__main__":
    main(run)
