"""Score every model, and the majority baseline, on the test boards."""

from typing import Any

import numpy as np
import pandas as pd
from safetensors.numpy import load_file
from scipy.special import betaincinv

from boardlab.core.base import profiles
from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats import intervals, logistic
from boardlab.tictactoe import baselines, margins
from boardlab.tictactoe.measures import sliced

LAYOUT = Layout("tictactoe")


def _share(key: str, hits: int, total: int) -> dict[str, Any]:
    """Return a share and its exact interval, which is Clopper and Pearson's.

    With nothing to count, it is 0 and could be anything.
    """
    misses = total - hits
    low = betaincinv(hits, misses + 1, 0.025) if hits else 0.0
    high = betaincinv(hits + 1, misses, 0.975) if misses else 1.0
    return {key: hits / max(1, total), f"{key}_95": {"low": low, "high": high}}


def scores(verdicts: Array, truth: Array) -> dict[str, Any]:
    hits = int((verdicts & truth).sum())
    right = int((verdicts == truth).sum())
    return {
        **_share("accuracy", right, len(truth)),
        **_share("precision", hits, int(verdicts.sum())),
        **_share("recall", hits, int(truth.sum())),
        "confusion": {
            "true_positive": hits,
            "false_negative": int((~verdicts & truth).sum()),
            "false_positive": int((verdicts & ~truth).sum()),
            "true_negative": right - hits,
        },
    }


def _weights(model: str) -> list[int]:
    path = LAYOUT.network(model) / "model.safetensors"
    stored = load_file(path) if path.exists() else {}
    if "weights" not in stored:
        raise BoardlabError(f"{model} is no perceptron, so its trials.random_starts must be 0")
    return stored["weights"].astype(int).tolist()


def evaluate(model: str, trials: Params, families: Array) -> tuple[dict[str, Any], Array]:
    """Return a model's metrics, and its margins: out of fold, and then on the test boards."""
    arrays, rows, _ = tensors.load(LAYOUT.tensors(model))
    truth = arrays["x_wins"] > 0

    def are_right(name: str, split: str) -> Array:
        return (margins.load(model, name) > 0) == truth[rows[split]]

    tested = ModelFolder.of_stage("tictactoe", model).predictor()(arrays, rows["test"])["margin"]
    metrics = scores(tested > 0, truth[rows["test"]])
    apart = are_right("apart", "apart_test")
    metrics["accuracy_twins_together"] = float(apart.mean())
    metrics["accuracy_twins_together_95"] = intervals.of_share(apart, families[rows["apart_test"]])
    if trials["seeds"] > 1:
        others = [are_right(f"seed-{offset}", "test") for offset in range(1, trials["seeds"])]
        metrics["accuracy_by_seed"] = [
            metrics["accuracy"],
            *(float(each.mean()) for each in others),
        ]
    if trials["random_starts"]:
        metrics["weights"] = _weights(model)
        starts = np.random.default_rng(0).integers(0, 6, (trials["random_starts"], 9))
        ends = baselines.perceptron_pass(
            starts, arrays["board"][rows["train"]], truth[rows["train"]]
        )
        spread = ((ends @ arrays["board"][rows["test"]].T > 0) == truth[rows["test"]]).mean(1)
        quantiles = np.quantile(spread, [0, 0.5, 1]).tolist()
        metrics["random_starts"] = dict(zip(("min", "median", "max"), quantiles, strict=True))
    out_of_fold = margins.load(model, "out_of_fold")
    validation = scores(out_of_fold > 0, truth[rows["train"]])
    metrics["validation"] = {key: validation[key] for key in ("accuracy", "accuracy_95")}
    return metrics, np.concatenate([out_of_fold, tested])


def run(params: Params) -> None:
    table = read_table(LAYOUT.clean / "boards.parquet")
    train = table[table.split == "train"]
    test = table[table.split == "test"]
    metrics: dict[str, Any] = {
        "data": profiles.of_input(LAYOUT.clean),
        "test_boards": len(test),
        "test_boards_with_a_twin_in_training": float(test.family.isin(train.family).mean()),
    }
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        outcomes = []
        asked = pd.concat([train.assign(split="validation"), test])
        for model, config in params["tictactoe"]["models"].items():
            metrics[model], found = evaluate(model, config["trials"], table.family.to_numpy(str))
            line = ModelFolder.of_stage("tictactoe", model).calibration["margin"]
            predictions = asked[["board", "x_wins", "split"]].assign(
                verdict=found > 0, probability=logistic.probability(found, line)
            )
            tested = predictions.loc[test.index]
            metrics[model]["slices"] = sliced(tested)
            predictions.to_parquet(folder / f"{model}.parquet", index=False)
            outcomes.append(tested.verdict.rename(model))
        pd.concat([test.x_wins, *outcomes], axis=1).to_csv(plots / "verdicts.csv", index=False)
        verdicts = baselines.majority(train.x_wins.to_numpy(), len(test))
        metrics["majority"] = scores(verdicts, test.x_wins.to_numpy())
        metrics["majority"]["validation"] = {"accuracy": (train.x_wins == verdicts[0]).mean()}
    write_json(LAYOUT.metrics, metrics, decimals=6)


if __name__ == "__main__":
    main(run)
