"""Fit the projection on the training problems; the temperature and "same kind" on validation."""

import numpy as np
import pandas as pd
from safetensors.numpy import save
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build, main
from boardlab.core.io import tensors
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.go.encodings.protocols import Encoding
from boardlab.go.evaluation import grouping
from boardlab.go.formats import columns
from boardlab.go.similarity import projection
from boardlab.go.similarity.embedder import PROJECTION

MOST_MOVES = 20_000


def temperature(logits: Array, moves: Array) -> float:
    """The divisor of the logits that makes the moves played likeliest."""

    def surprise(log_temperature: float) -> float:
        scaled = log_softmax(logits.astype(float) / np.exp(log_temperature), axis=1)
        return -float(scaled[np.arange(len(moves)), moves].mean())

    return float(np.exp(minimize_scalar(surprise, bounds=(-10, 10)).x))


def run(params: Params, model: str) -> None:
    layout, config = Layout("go"), params["go"]["models"][model]
    folder = ModelFolder.of_stage("go", model)
    arrays, rows, _ = tensors.load(layout.tensors(model))
    network = folder.network()
    encoding: Encoding = build(config["encoding"])
    problems = pd.read_parquet(layout.clean / "problems.parquet")

    def describe(rows: pd.DataFrame) -> dict[str, Array]:
        return encoding.describe(network, [columns.problem(row) for row in rows.to_dict("records")])

    fitted = {}
    if config["calibrate"]["blocks"]:
        train = problems[problems.split == "train"].drop_duplicates("id")
        if train.empty:
            raise BoardlabError(f"go/{model}: go.benchmark leaves no problem to train on")
        kinds = (train.book + train.chapter).to_numpy(str)
        fitted = projection.fit(describe(train), kinds, config["calibrate"]["blocks"])
    held_out = problems[problems.split == "validation"]
    blocks = projection.project(describe(held_out), fitted)
    same_kind = {}
    for view, weights in config["calibrate"]["views"].items():
        labels = (held_out.book.to_numpy(str), held_out.chapter.to_numpy(str))
        cosines, alike = grouping.pairs(projection.mix(blocks, weights), *labels)
        same_kind[view] = logistic.fit(cosines, alike, "the validation problems")
    moves = rows["validation"][:MOST_MOVES]
    calibration = {
        "encoding": config["encoding"],
        "views": config["calibrate"]["views"],
        "temperature": temperature(
            network(arrays, moves, "logits")["logits"], arrays["move"][moves]
        ),
        "same_kind": same_kind,
    }
    with atomic(folder.path / PROJECTION) as scratch:
        scratch.write_bytes(save(fitted, {"format_version": str(FORMAT_VERSION)}))
    folder.save_calibration(calibration)


if __name__ == "__main__":
    main(run)
