"""Runs a stored scikit-learn-style estimator, as `inference.Network` runs a network.

`<fit>.estimator.json` says which arrays it sees and how its answer is read. The estimator itself is
in ONNX where that can express it, and otherwise in skops' format. Neither is a pickle.
"""

from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.base.files import read_json
from boardlab.core.io.inference import Network, require_file, require_format

INPUT = "X"
"""The name of the one input of its ONNX file."""
ROWS_AT_ONCE = 8192
_LEAST_CHANCE = 1e-4
"""A tree may be certain, and the log odds of a certainty are infinite."""


class Wiring(NamedTuple):
    """How an estimator is joined to the encoded arrays, and to the later stages."""

    inputs: list[str]
    """Each is an array's name, and perhaps a slice of each of its rows: `candidates[:6]`."""
    output: str
    method: str
    """It is `predict`, `decision_function` or `predict_proba`."""
    threshold: float
    """This is taken from what `predict` gives, so that a verdict's margin is above 0 for yes."""

    def table(self, arrays: Arrays, rows: Array) -> Array:
        """Return the inputs of some rows, each flattened, side by side."""
        chosen = (_selected(arrays, each)[rows] for each in self.inputs)
        flat = [part.reshape(len(rows), int(np.prod(part.shape[1:]))) for part in chosen]
        return np.hstack(flat, dtype=np.float32, casting="unsafe")

    def read(self, answer: Array) -> Array:
        """Return the output, from what `method` gave."""
        last = np.asarray(answer, np.float64).reshape(len(answer), -1)[:, -1]
        if self.method == "predict_proba":
            chance = last.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
            last = np.log(chance / (1 - chance))
        return (last - self.threshold).astype(np.float32)


def array_of(selection: str) -> str:
    return selection.partition("[")[0]


def _selected(arrays: Arrays, selection: str) -> Array:
    name, _, bounds = selection.removesuffix("]").partition("[")
    if not bounds:
        return arrays[name]
    start, stop = (int(bound) if bound else None for bound in bounds.split(":"))
    array = arrays[name]
    return (array if array.ndim > 1 else array[:, None])[:, start:stop]


def wiring_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.estimator.json"


class Estimator:
    def __init__(self, folder: Path, name: str, is_trusted: bool) -> None:
        """Unless it `is_trusted`, a skops file may hold only the types that skops vouches for."""
        path = wiring_file(folder, name)
        stored = read_json(path)
        require_format(path, stored.pop("format_version", None))
        self._wiring = Wiring(**stored)
        if self._wiring.method not in ("predict", "decision_function", "predict_proba"):
            raise Damaged(path)
        if (folder / f"{name}.skops").exists():
            fitted = _load(folder / f"{name}.skops", is_trusted)
            self.answer = getattr(fitted, self._wiring.method)
        else:
            network = Network(folder, name)
            self.answer = lambda table: network.run({INPUT: table}, network.outputs[-1:])[0]

    def __call__(
        self, arrays: Arrays, rows: Array | None = None, only: str | None = None
    ) -> dict[str, Array]:
        """Return its one output, for some rows of `arrays` or for all."""
        wiring = self._wiring
        if rows is None:
            rows = np.arange(len(arrays[array_of(wiring.inputs[0])]))
        output = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            output[part] = wiring.read(self.answer(wiring.table(arrays, rows[part])))
        return {wiring.output: output}


def _load(path: Path, is_trusted: bool) -> Any:
    try:
        from skops import io
    except ImportError:
        raise BoardlabError(f"{path} needs skops, and its own library: pip install skops") from None
    try:
        unknown = io.get_untrusted_types(file=require_file(path))
    except (BadZipFile, KeyError, ValueError):
        raise Damaged(path) from None
    if unknown and not is_trusted:
        raise BoardlabError(
            f"{path} asks to run {unknown[0]}, so it opens only in the workspace that trains it"
        )
    return io.load(path, trusted=unknown)
