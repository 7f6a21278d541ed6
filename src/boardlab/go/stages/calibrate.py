"""Fit the projection on the training problems; the temperature and the chances on validation."""

from functools import partial

import numpy as np
import pandas as pd
from safetensors.numpy import save
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from boardlab.core.base import processes
from boardlab.core.base.arrays import Array, Arrays, joined
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build, main
from boardlab.core.io import tensors
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats import logistic
from boardlab.go.encodings.protocols import Encoding
from boardlab.go.evaluation import grouping, reader_calibration
from boardlab.go.formats import columns
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Record
from boardlab.go.rules import Position, bits, points
from boardlab.go.similarity import projection, same_kind
from boardlab.go.similarity.embedder import FRAGMENT, PROJECTION

MOST_MOVES = 20_000
WHAT = "the validation problems"


def temperature(logits: Array, moves: Array) -> float:
    """Return the divisor of the logits that makes the moves played likeliest."""

    def cross_entropy(log_temperature: float) -> float:
        scaled = log_softmax(logits.astype(float) / np.exp(log_temperature), axis=1)
        return -float(scaled[np.arange(len(moves)), moves].mean())

    return float(np.exp(minimize_scalar(cross_entropy, bounds=(-10, 10)).x))


def fragment(record: Record, rng: np.random.Generator) -> Record:
    """Return a few of a problem's stones, round one of them."""
    start = record.start
    stones = np.array(list(points(start.black | start.white)))
    nearest = np.abs(stones - rng.choice(stones)).sum(1).argsort(kind="stable")
    kept = bits(map(tuple, stones[nearest[: rng.integers(FRAGMENT) + 1]].tolist()))
    return Record(Position(start.size, start.black & kept, start.white & kept), record.to_play)


def _records(rows: pd.DataFrame) -> list[Record]:
    return [columns.problem(row) for row in rows.to_dict("records")]


def _by_cosine(pairs: dict[str, grouping.Pairs]) -> Params:
    return {view: logistic.fit(each.cosines, each.alike, WHAT) for view, each in pairs.items()}


def run(params: Params, model: str) -> None:
    layout = Layout("go")
    config = params["go"]["models"][model]
    folder = ModelFolder.of_stage("go", model)
    settings = config["calibrate"]
    arrays, rows, _ = tensors.load(layout.tensors(model))
    network = folder.network()
    encoding: Encoding = build(config["encoding"])
    if settings.get("visits") and "ownership" not in network.outputs:
        raise BoardlabError(f"go/{model} has calibrate.visits, but its network is not a reader's")
    problems = read_table(layout.clean / "problems.parquet")
    fitted = {}

    def describe(records: list[Record]) -> Arrays:
        return joined(
            processes.by_parts(partial(encoding.describe, network), records, "describing")
        )

    if settings["blocks"]:
        train = problems[problems.split == "train"].drop_duplicates("id")
        if train.empty:
            raise BoardlabError(f"go/{model}: go.benchmark leaves no problem to train on")
        kinds = (train.book + train.chapter).to_numpy(str)
        fitted = projection.fit(describe(_records(train)), kinds, settings["blocks"])
    held_out = problems[problems.split == "validation"]
    rng = np.random.default_rng(0)
    records = _records(held_out)
    labels = (held_out.book.to_numpy(str), held_out.chapter.to_numpy(str))
    blocks, fragments = (
        projection.project(describe(each), fitted)
        for each in (records, [fragment(record, rng) for record in records])
    )

    def paired(queries: Arrays) -> dict[str, grouping.Pairs]:
        return {
            view: grouping.pairs(
                projection.mix(blocks, weights), *labels, queries=projection.mix(queries, weights)
            )
            for view, weights in settings["views"].items()
        }

    whole = paired(blocks)
    moves = rows["validation"][:MOST_MOVES]
    calibration = {
        "encoding": config["encoding"],
        "moves_fights": True,
        "views": settings["views"],
        "temperature": temperature(
            network(arrays, moves, "logits")["logits"], arrays["move"][moves]
        ),
        "same_kind": _by_cosine(whole),
        "same_kind_by_chapter": {view: same_kind.fit(*each, WHAT) for view, each in whole.items()},
        "same_kind_fragments": _by_cosine(paired(fragments)),
    }
    if budgets := settings.get("visits"):
        ranks = held_out["rank"].to_numpy(float, na_value=np.nan)
        reader = Reader(folder, {"knows_ownership": folder.is_pretrained})
        calibration["reading"] = reader_calibration.fit(reader, records, ranks, budgets)
    with atomic(folder.path / PROJECTION) as scratch:
        scratch.write_bytes(save(fitted, {"format_version": str(FORMAT_VERSION)}))
    folder.save_calibration(calibration)


if __name__ == "__main__":
    main(run)
