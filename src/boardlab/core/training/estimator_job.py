"""Fits a scikit-learn-style estimator for a train stage."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build
from boardlab.core.io import tensors
from boardlab.core.io.estimators import Wiring, array_of
from boardlab.core.io.inference import MAIN
from boardlab.core.training import estimator_export
from boardlab.core.training.curves import Curves

MOST_POINTS = 50
"""A booster's curve has at most this many points."""
CURVE_ROWS = 10_000
"""A curve is measured on at most this many rows of each split."""


class EstimatorJob:
    LIBRARIES = ("scikit-learn", "numpy", "skl2onnx", "skops")

    def __init__(
        self, params: Params, game: str, model: str, folder: Path, epochs: dict[str, int]
    ) -> None:
        self.label = f"{game}/{model}"
        self.folder = folder
        self.epochs = epochs
        self.config: Params = params[game]["models"][model]
        self.arrays, self.rows, _ = tensors.load(Layout(game).tensors(model))
        self.curves = Layout(game).curves(model)
        if not (task := GAMES[game].task):
            raise BoardlabError(f"{self.label}: a model of {game} must be a Lightning network")
        self._task = task
        self._wiring = self._wire(build(self.config["network"]))
        if unused := sorted(self.config["train"].keys() - {"seed", "inputs"}):
            note(f"notice: {self.label} is an estimator, so it has no use for {', '.join(unused)}")

    def _wire(self, estimator: Any) -> Wiring:
        task = self._task
        known = [name for name in self.arrays if name not in (task.target, *task.hidden)]
        inputs = self.config["train"].get("inputs") or known
        if unknown := [name for name in map(array_of, inputs) if name not in known]:
            raise BoardlabError(
                f"{self.label}: {unknown[0]} is no input of its encoding, which has "
                f"{', '.join(known)}"
            )
        if not task.is_binary:
            if hasattr(estimator, "__sklearn_tags__") and is_classifier(estimator):
                raise BoardlabError(
                    f"{self.label}: {task.output} need a regressor, not a classifier"
                )
            return Wiring(inputs, task.output, "predict", 0.0)
        methods = ("predict_proba", "decision_function", "predict")
        method = next(name for name in methods if hasattr(estimator, name))
        return Wiring(inputs, task.output, method, 0.5 if method == "predict" else 0.0)

    def fit(self, name: str, rows: Array, validation: Array | None = None, **changes: int) -> Any:
        estimator = self.train(name, rows, validation, **changes)
        sample = self._wiring.table(self.arrays, _some(rows if validation is None else validation))
        estimator_export.export(estimator, self._wiring, sample, self.folder, name)
        if name == MAIN:
            self._draw(estimator, {"train": rows, "validation": validation})
        return estimator

    def train(self, name: str, rows: Array, validation: Array | None = None, **changes: int) -> Any:
        """It has no epochs to choose, so it makes no use of `validation`."""
        estimator = build(self.config["network"])
        _seed(estimator, (self.config["train"] | changes)["seed"])
        truth = self.arrays[self._task.target][rows]
        table = self._wiring.table(self.arrays, rows)
        try:
            estimator.fit(table, truth.astype(int) if self._task.is_binary else truth)
        except ValueError as error:
            raise BoardlabError(f"{self.label} cannot be fitted: {error}") from None
        self.epochs[name] = 1
        return estimator

    def output(self, trained: Any, rows: Array, name: str) -> Array:
        answer = getattr(trained, self._wiring.method)
        return self._wiring.read(answer(self._wiring.table(self.arrays, rows)))

    def _draw(self, estimator: Any, splits: dict[str, Array | None]) -> None:
        """A booster's curves have a point for each of its rounds, and any other's have one."""
        losses = {
            f"{split}/loss": list(self._losses(estimator, _some(rows)))
            for split, rows in splits.items()
            if rows is not None
        }
        rounds = len(losses["train/loss"])
        curves = Curves(self.curves, "loss")
        for done in np.unique(np.linspace(1, rounds, MOST_POINTS).round().astype(int)).tolist():
            curves.add(done, rounds, {name: each[done - 1] for name, each in losses.items()})

    def _losses(self, estimator: Any, rows: Array) -> Iterator[float]:
        """Yield the squared error, or for a verdict the cross-entropy, after each round."""
        table = self._wiring.table(self.arrays, rows)
        truth = self.arrays[self._task.target][rows]
        method = self._wiring.method
        staged = getattr(estimator, f"staged_{method}", None)
        for answer in staged(table) if staged else [getattr(estimator, method)(table)]:
            output = self._wiring.read(answer)
            if self._task.is_binary:
                yield float(np.logaddexp(0, np.where(truth > 0, -output, output)).mean())
            else:
                yield float(np.square(output - truth).mean())


def _seed(estimator: Any, seed: int) -> None:
    """Give the seed to the estimator and to its parts, except where the settings give their own."""
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    unset = [
        key for key, value in settings.items() if key.endswith("random_state") and value is None
    ]
    if unset:
        estimator.set_params(**dict.fromkeys(unset, seed))


def _some(rows: Array) -> Array:
    return rows[:: -(-len(rows) // CURVE_ROWS)]
