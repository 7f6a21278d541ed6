"""Fit the map from margin to probability, on the validation games."""

from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic


def run(params: Params, model: str) -> None:
    folder = ModelFolder.of_stage("connect4", model)
    arrays, rows, _ = tensors.load(Layout("connect4").tensors(model))
    margins = folder.network()(arrays, rows["validation"])["margin"]
    truth = arrays["red_wins"][rows["validation"]] > 0
    folder.save_calibration({"margin": logistic.fit(margins, truth, "the validation games")})


if __name__ == "__main__":
    main(run)
