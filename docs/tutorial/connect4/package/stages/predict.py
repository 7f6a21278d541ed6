"""Score every model on the validation and test games."""

from typing import Any

import pandas as pd
from boardlab.connect4.measures import MEASURES, sliced

from boardlab.core.base import profiles
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats import logistic


def figures(rows: pd.DataFrame) -> dict[str, Any]:
    accuracy = MEASURES["accuracy"]
    return {"accuracy": accuracy.value(rows), "accuracy_95": accuracy.interval(rows)}


def run(params: Params) -> None:
    layout = Layout("connect4")
    table = read_table(layout.clean / "games.parquet")
    metrics: dict[str, Any] = {"data": profiles.of_input(layout.clean)}
    with atomic_folder(layout.predictions) as predictions:
        for model in params["connect4"]["models"]:
            folder = ModelFolder.of_stage("connect4", model)
            margins = folder.network()(tensors.load(layout.tensors(model)).arrays)["margin"]
            chances = logistic.probability(margins, folder.calibration["margin"])
            rows = table.assign(probability=chances, verdict=chances > 0.5)
            rows[rows.split != "train"].to_parquet(predictions / f"{model}.parquet")
            test = rows[rows.split == "test"]
            validation = figures(rows[rows.split == "validation"])
            metrics[model] = figures(test) | {"validation": validation, "slices": sliced(test)}
    write_json(layout.metrics, metrics, decimals=4)


if __name__ == "__main__":
    main(run)
