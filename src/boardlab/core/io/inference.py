"""Runs a trained network from its ONNX file, which needs neither torch nor the network's code."""

import os
from pathlib import Path

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.base.games import made_by

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

FORMAT_VERSION = 5
"""Every model and index file is written in this version.

A release reads its own version and all earlier ones.
"""
MAIN = "model"
"""The name of the fit that is the model itself. Only that one has learning curves."""
PRETRAINED = "pretrained"
"""The name of the network that training started from, if it had one."""


def require_format(path: Path, version: object) -> None:
    if str(version) not in map(str, range(1, FORMAT_VERSION + 1)):
        raise BoardlabError(
            f"{path} has format version {version}, and this boardlab reads up to version "
            f"{FORMAT_VERSION}. Upgrade boardlab, or remake the file with `boardlab run`."
        )


def require_file(path: Path) -> Path:
    if not path.exists():
        stage = f" Its stage is: {command}" if (command := made_by(path.as_posix())) else ""
        raise BoardlabError(
            f"{path} is missing. Make it with `boardlab run`, or `dvc pull` it.{stage}"
        )
    return path


class Network:
    def __init__(self, folder: Path, name: str = MAIN, threads: int = 0) -> None:
        """By default one call uses every core."""
        import onnxruntime
        from onnxruntime.capi import onnxruntime_pybind11_state as errors

        path = require_file(folder / f"{name}.onnx")
        self._stored = (folder.resolve(), name)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except (errors.InvalidProtobuf, errors.InvalidArgument, errors.Fail):
            raise Damaged(path) from None
        require_format(
            path, self._session.get_modelmeta().custom_metadata_map.get("format_version")
        )
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.outputs: list[str] = [node.name for node in self._session.get_outputs()]

    def __reduce__(self) -> tuple[type["Network"], tuple[Path, str, int]]:
        """A process that is sent a network opens its file again, and keeps to one core."""
        return Network, (*self._stored, 1)

    def run(self, inputs: Arrays, names: list[str]) -> list[Array]:
        """Return the named outputs for one batch."""
        return list(self._session.run(names, inputs))

    def __call__(
        self, arrays: Arrays, rows: Array | None = None, only: str | None = None, batch: int = 256
    ) -> dict[str, Array]:
        """Return the network's outputs, or `only` one, for some rows of `arrays` or for all."""
        names = [only] if only else self.outputs
        if rows is None:
            rows = np.arange(len(arrays[self._inputs[0]]))
        batches = np.split(rows if len(rows) else np.zeros(1, int), range(batch, len(rows), batch))
        results = [
            self._session.run(names, {name: arrays[name][chosen] for name in self._inputs})
            for chosen in progress(batches, "predicting")
        ]
        parts = zip(names, zip(*results, strict=True), strict=True)
        return {name: np.concatenate(part)[: len(rows)] for name, part in parts}
