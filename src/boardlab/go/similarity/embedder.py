"""A trained model as a function from problems to vectors."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.io.inference import require_file
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.go.encodings.protocols import Encoding
from boardlab.go.record import Record
from boardlab.go.similarity import projection, same_kind
from boardlab.go.similarity.full_board import on_full_board

PROJECTION = "projection.safetensors"
FRAGMENT = 5
"""A query of this many stones or fewer is a mere fragment."""
PROBLEM = 9
"""A query of this many stones or more counts fully as a problem."""


class Embedder:
    def __init__(self, folder: ModelFolder) -> None:
        self.folder = folder
        self.model = folder.name
        self.calibration = folder.calibration
        self.network = folder.network()
        self.encoding: Encoding = folder.encoder(folder.encoding())()
        fitted = require_file(path := folder.path / PROJECTION).read_bytes()
        try:
            self._fitted = load(fitted)
        except SafetensorError:
            raise Damaged(path) from None
        self.digest = hashlib.sha256(folder.weights + fitted).hexdigest()
        """It changes whenever `blocks` would."""

    def blocks(self, records: Sequence[Record]) -> dict[str, Array]:
        """Return the parts that every view is mixed from."""
        if self.calibration["moves_fights"]:
            records = [on_full_board(record) for record in records]
        return self.project(self.encoding.describe(self.network, records))

    def project(self, described: Arrays) -> dict[str, Array]:
        return projection.project(described, self._fitted)

    def mix(self, blocks: Arrays, view: str = "blend") -> Array:
        if view not in self.calibration["views"]:
            raise BoardlabError(f"the Go model {self.model} has no {view} view")
        return projection.mix(blocks, self.calibration["views"][view])

    def embed(self, records: Sequence[Record], view: str = "blend") -> Array:
        return self.mix(self.blocks(records), view)

    def chance_alike(
        self,
        neighbours: Sequence[Mapping[str, Any]],
        cosines: Array,
        view: str = "blend",
        query: Record | None = None,
    ) -> Array:
        """Return the chance for each of an index's rows, which are a query's nearest, in order.

        A `query` of a few stones is near to every sparse problem, and so has its own fit.
        """
        shares = same_kind.shares([(row["title"], row["chapter"]) for row in neighbours])
        chances = same_kind.chances(self.calibration, view, cosines, shares)
        if query is None:
            return chances
        stones = (query.start.black | query.start.white).bit_count()
        whole = np.interp(stones, (FRAGMENT, PROBLEM), (0, 1))
        line = self.calibration["same_kind_fragments"][view]
        return whole * chances + (1 - whole) * logistic.probability(cosines, line)
