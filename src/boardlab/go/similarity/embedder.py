"""A trained model as a function from problems to vectors."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import load_file

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import build
from boardlab.core.io.inference import Network, read_calibration, require_file
from boardlab.core.stats import logistic
from boardlab.go.record import Record
from boardlab.go.similarity import projection


def projection_path(layout: Layout, model: str) -> Path:
    return layout.calibration(model).with_name("projection.safetensors")


class Embedder:
    def __init__(self, workspace: Path, model: str) -> None:
        layout = Layout("go", workspace)
        self.model = model
        self.calibration = read_calibration(layout.calibration(model))
        self.network = Network(layout.network(model))
        self.encoding = build(self.calibration["encoding"])
        self._fitted = load_file(require_file(projection_path(layout, model)))
        files = (layout.network(model) / "model.onnx", projection_path(layout, model))
        self.digest = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
        """Changes whenever `blocks` would."""

    def blocks(self, records: Sequence[Record]) -> dict[str, Array]:
        """The parts that every view is mixed from."""
        return self.project(self.encoding.describe(self.network, records))

    def project(self, described: Arrays) -> dict[str, Array]:
        return projection.project(described, self._fitted)

    def mix(self, blocks: Arrays, view: str = "blend") -> Array:
        if view not in self.calibration["views"]:
            raise BoardlabError(f"the Go model {self.model} has no {view} view")
        return projection.mix(blocks, self.calibration["views"][view])

    def embed(self, records: Sequence[Record], view: str = "blend") -> Array:
        return self.mix(self.blocks(records), view)

    def chance_alike(self, cosines: Array, view: str = "blend") -> Array:
        return logistic.probability(cosines, self.calibration["same_kind"][view])
