"""Score each model's moves and embedding, beside random vectors and the raw stones."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from boardlab.core.base import processes, profiles
from boardlab.core.base.arrays import Array, joined
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats import intervals, logistic
from boardlab.go.encodings.protocols import Solving
from boardlab.go.evaluation import baselines, grouping, measures, reading
from boardlab.go.evaluation.held_out import HeldOut, Metrics, mean_over_books
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity import maps
from boardlab.go.similarity.embedder import Embedder

LAYOUT = Layout("go")


def score_moves(embedder: Embedder) -> Metrics:
    """Return top-1 and log loss on the test games' moves."""
    arrays, rows, _ = tensors.load(LAYOUT.tensors(embedder.model))
    if not len(rows["test"]):
        raise BoardlabError(f"go/{embedder.model}: the test games have no moves to score it on")
    test = rows["test"]
    logits = embedder.network(arrays, test, "logits")["logits"]
    moves = arrays["move"][test]
    hits = logits.argmax(1) == moves
    tempered = log_softmax(logits / embedder.calibration["temperature"], axis=1)
    return {
        "top1": hits.mean(),
        "top1_95": intervals.of_share(hits, arrays["game"][test]),
        "move_log_loss": -tempered[np.arange(len(test)), moves].mean(dtype=float),
    }


def validation_top1(embedder: Embedder) -> float:
    arrays, rows, _ = tensors.load(LAYOUT.tensors(embedder.model))
    guesses = embedder.network(arrays, rows["validation"], "logits")["logits"].argmax(1)
    return (guesses == arrays["move"][rows["validation"]]).mean()


def score_model(embedder: Embedder, held_out: HeldOut) -> tuple[Metrics, Array, pd.DataFrame]:
    """Return the metrics, the vectors, and a row for each validation and test problem."""
    is_reader = "reading" in embedder.calibration  # It is not trained on games' moves.
    metrics = {} if is_reader else score_moves(embedder)
    encoding = embedder.encoding
    if not isinstance(encoding, Solving):
        vectors = embedder.embed(held_out.records)
        metrics |= held_out.score_embedding(vectors)
        metrics["validation"]["top1"] = validation_top1(embedder)
        return metrics, vectors, held_out.rows(precision_at_5=held_out.by_problem(vectors))
    examine = partial(encoding.examine, embedder.network)
    parts = processes.by_parts(examine, held_out.records, "examining problems")
    position_only = joined([part.position_only for part in parts])
    solved = np.concatenate([part.solved for part in parts])
    blocks = embedder.project(joined([part.blocks for part in parts]))
    vectors = embedder.mix(blocks)
    bare = embedder.mix(embedder.project(position_only))
    metrics |= held_out.score_embedding(vectors)
    metrics |= held_out.score(bare, "precision_at_5_position_only")
    for view in sorted(embedder.calibration["views"].keys() - {"blend"}):
        metrics[view] = held_out.score(embedder.mix(blocks, view))
    metrics |= held_out.score_first_moves(solved)
    metrics["validation"] |= {
        "precision_at_5_position_only": mean_over_books(held_out.precisions(bare, "validation")),
        "first_move": solved[held_out.table.split == "validation"].mean(),
    }
    rows = held_out.rows(
        precision_at_5=held_out.by_problem(vectors),
        precision_at_5_position_only=held_out.by_problem(bare),
        first_move=solved,
    )
    return metrics, vectors, rows


def score_reading(
    reader: Reader, held_out: HeldOut, rows: pd.DataFrame, metrics: Metrics
) -> Metrics:
    """Add the reader's results to its `rows` and `metrics`. Returns its starting network's."""
    records = [held_out.records[row] for row in rows.index]
    visits = min(map(int, reader.fitted["answer"]))
    results = reading.table(reader, records, visits)
    rows[list(results)] = results.to_numpy()
    tested = rows.index[rows.split == "test"]
    found = reading.after_full_search(reader, [held_out.records[row] for row in tested])
    rows["first_move_full_search"] = pd.Series(found, tested)
    validation, test = (rows[rows.split == split] for split in ("validation", "test"))
    metrics |= reading.scores(test) | {"visits": visits}
    metrics["validation"] |= {
        k: v for k, v in reading.scores(validation).items() if k in reading.KEYS
    }
    if not reader.folder.is_pretrained:
        return {}
    solved = reading.pretrained_first_moves(reader, held_out.records)
    is_validation = held_out.table.split == "validation"
    alone = held_out.score_first_moves(solved) | {
        "validation": {"first_move": solved[is_validation].mean()}
    }
    return {"pretrained": alone}


def run(params: Params) -> None:
    held_out = HeldOut(read_table(LAYOUT.clean / "problems.parquet"))
    classes = held_out.classes
    kinds = held_out.chapters[held_out.classes]
    metrics: Metrics = {"data": profiles.of_input(LAYOUT.clean)}
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        for model in params["go"]["models"]:
            embedder = Embedder(ModelFolder.of_stage("go", model))
            metrics[model], vectors, rows = score_model(embedder, held_out)
            metrics[model]["same_kind_calibration_error"] = logistic.calibration_error(
                *held_out.chances_alike(embedder, vectors)
            )
            if "reading" in embedder.calibration:
                rows = rows.copy()
                metrics |= score_reading(Reader(embedder.folder), held_out, rows, metrics[model])
            validation, test = (rows[rows.split == split] for split in ("validation", "test"))
            interval = measures.MEASURES["precision_at_5"].interval(validation)
            metrics[model]["validation"]["precision_at_5_95"] = interval
            metrics[model]["slices"] = measures.sliced(test)
            rows.to_parquet(folder / f"{model}.parquet", index=False)
            np.save(folder / f"{model}.npy", vectors)
            points = pd.DataFrame(maps.tsne(vectors[classes]), columns=["x", "y"]).assign(
                kind=kinds
            )
            points.to_csv(plots / f"tsne_{model}.csv", index=False, float_format="%.3f")
        held_out.table[["id", "split", "book", "chapter"]].to_parquet(folder / "problems.parquet")
        metrics["random"] = held_out.score_embedding(baselines.random(held_out.records))
        metrics["raw_stones"] = held_out.score_embedding(baselines.raw_stones(held_out.records))
        masked = baselines.masked_stones([held_out.records[row] for row in classes])
        metrics["raw_stones"]["buhlmann_k_masked"] = grouping.buhlmann_k(masked, kinds)
    metrics["test_problems"] = len(test)
    write_json(LAYOUT.metrics, metrics, decimals=4)


if __name__ == "__main__":
    main(run)
