"""Fit the map from margin to probability, on out-of-fold margins."""

from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.tictactoe import margins


def run(params: Params, model: str) -> None:
    layout = Layout("tictactoe")
    arrays, rows, _ = tensors.load(layout.tensors(model))
    out_of_fold = margins.load(model, "out_of_fold")
    line = logistic.fit(out_of_fold, arrays["x_wins"][rows["train"]] > 0, "the training boards")
    ModelFolder.of_stage("tictactoe", model).save_calibration({"margin": line})


if __name__ == "__main__":
    main(run)
