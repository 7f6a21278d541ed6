"""A model with the index of problems that it searches."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from boardlab.core.base import profiles
from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import note
from boardlab.core.base.layout import Layout
from boardlab.core.io.array_cache import cached_arrays
from boardlab.core.io.model_folder import ModelFolder
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import Index, index_path

CACHED_INDEXES = 12


@dataclass(frozen=True)
class Match:
    id: str
    similarity: float
    """The cosine."""
    chance: float
    """That the two are of one kind, as calibrated within a book."""
    problem: dict[str, Any]


class Library:
    """By default the model is the one that made the workspace's index. Embedding needs no index."""

    def __init__(self, workspace: Path | str = ".", model: str | None = None) -> None:
        workspace = Path(workspace)
        places = (index_path(workspace), workspace / "index")  # or as `dvc artifacts get` saves it
        self._path = next((path for path in places if path.exists()), places[0])
        stored = self._stored = Index.load(self._path) if self._path.exists() else None
        name = model or (stored.model if stored else "best")
        fetched = sorted(path.parent.name for path in workspace.glob("*/network"))
        if (
            not model
            and fetched
            and name not in fetched
            and not Layout("go", workspace).model(name).exists()
        ):
            name = fetched[0]  # It was fetched without the one that made the index.
        self.embedder = Embedder(ModelFolder.find("go", workspace, name))
        self.views: list[str] = sorted(self.embedder.calibration["views"])
        self.profile = self.embedder.folder.profile
        if stored and self.profile == profiles.UNKNOWN:
            self.profile = stored.profile
        self._adapter = stored.adapter if stored and self._made(stored) else None

    def _made(self, index: Index) -> bool:
        """Format 1 knows its model by name alone."""
        if index.digest:
            return index.digest == self.embedder.digest
        return index.model == self.embedder.model

    @cached_property
    def index(self) -> Index:
        """Another model's index is embedded again, once, and kept in the user cache."""
        stored, embedder = self._stored or Index.load(self._path), self.embedder
        if self._made(stored):
            return stored

        def embed() -> dict[str, Array]:
            note(f"notice: another model made {self._path}; embedding it with {embedder.model}")
            blocks = embedder.blocks([columns.problem(row) for row in stored.problems])
            return {name: block.astype(np.float16) for name, block in blocks.items()}

        key = json.dumps([embedder.digest, stored.problems]).encode()
        halves = cached_arrays("indexes", [key], embed, CACHED_INDEXES)
        blocks = {name: half.astype(np.float32) for name, half in halves.items()}
        made = replace(stored, model=embedder.model, digest=embedder.digest)
        return replace(made, blocks=blocks, adapter=None)

    def mix(self, blocks: Arrays, view: str) -> Array:
        vectors, adapter = self.embedder.mix(blocks, view), self._adapter
        return unit(vectors @ adapter) if view == "blend" and adapter is not None else vectors

    def embed(self, records: Sequence[Record], view: str = "blend") -> Array:
        return self.mix(self.embedder.blocks(records), view)

    def similar(self, record: Record, top: int = 5, view: str = "blend") -> list[Match]:
        cosines = self.mix(self.index.blocks, view) @ self.embed([record], view)[0]
        nearest = np.argsort(-cosines, kind="stable")[: top or None]
        cosines = cosines[nearest].clip(-1, 1)
        chances = self.embedder.chance_alike(cosines, view, record)
        found = zip((self.index.problems[row] for row in nearest), cosines, chances, strict=True)
        return [
            Match(row["id"], float(cosine), float(chance), row) for row, cosine, chance in found
        ]
