"""Fit the projection on the training problems; the temperature and "same kind" on validation."""

import warnings

import numpy as np
import pandas as pd
from safetensors.numpy import save
from scipy.special import log_softmax
from statsmodels.base.model import GenericLikelihoodModel

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build, main
from boardlab.core.io import tensors
from boardlab.core.io.inference import FORMAT_VERSION, Network
from boardlab.core.stats import logistic
from boardlab.go.evaluation import grouping
from boardlab.go.formats import columns
from boardlab.go.similarity import projection
from boardlab.go.similarity.embedder import projection_path

MOST_MOVES = 20_000


def temperature(logits: Array, moves: Array) -> float:
    """The divisor of the logits that makes the moves played likeliest."""

    def likelihood(log_temperature: Array) -> float:
        scaled = log_softmax(logits.astype(float) / np.exp(log_temperature[0]), axis=1)
        return float(scaled[np.arange(len(moves)), moves].sum())

    with warnings.catch_warnings(action="ignore"):
        model = GenericLikelihoodModel(moves, np.ones((len(moves), 1)), loglike=likelihood)
        return float(np.exp(model.fit([0.0], method="powell", disp=False).params[0]))


def run(params: Params, model: str) -> None:
    layout, config = Layout("go"), params["go"]["models"][model]
    network, encoding = Network(layout.network(model)), build(config["encoding"])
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
    arrays, rows, _ = tensors.load(layout.tensors(model))
    moves = rows["validation"][:MOST_MOVES]
    calibration = {
        "format_version": FORMAT_VERSION,
        "encoding": config["encoding"],
        "views": config["calibrate"]["views"],
        "temperature": temperature(
            network(arrays, moves, "logits")["logits"], arrays["move"][moves]
        ),
        "same_kind": same_kind,
    }
    with atomic(projection_path(layout, model)) as scratch:
        scratch.write_bytes(save(fitted, {"format_version": str(FORMAT_VERSION)}))
    write_json(layout.calibration(model), calibration)


if __name__ == "__main__":
    main(run)
