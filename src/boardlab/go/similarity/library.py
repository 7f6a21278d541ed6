"""A model with the index of problems that it searches."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import note
from boardlab.core.io import model_search
from boardlab.core.io.array_cache import cached_arrays
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.downloaded_books import DownloadedBooks
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import PACKAGED, Index, own_index

CACHED_INDEXES = 12


@dataclass(frozen=True)
class Match:
    id: str
    similarity: float
    """The cosine."""
    chance: float
    """The chance that the two are of one kind, as calibrated within a book."""
    problem: dict[str, Any]


class Library:
    """A model, and the index that it searches.

    By default the model is the one that made the index. Embedding needs no index. The workspace's
    index serves if its problems are real, or if the model is the demo's too. Otherwise the packaged
    one does, with the books that have been downloaded for it.
    """

    def __init__(self, workspace: Path | str = ".", model: str | None = None) -> None:
        workspace = Path(workspace)
        path = own_index(workspace)
        own = Index.load(path) if path else None
        preferred = [own.model] if own and model_search.is_real(own.profile) else []
        folder = model_search.find("go", workspace, model, [*preferred, "reader", "best"])
        self.embedder = Embedder(folder)
        self.views: list[str] = sorted(self.embedder.calibration["views"])
        is_real = own and model_search.is_real(own.profile)
        is_wanted = is_real or not model_search.is_real(folder.profile)
        if model == model_search.PACKAGED or not is_wanted:
            path = None
        self.is_packaged = path is None
        """Whether the index is."""
        self.passed_over = own.problems if own and self.is_packaged else []
        """The problems of a workspace's index that does not serve."""
        self._path = path or PACKAGED
        self._stored = own if own and path else Index.load(PACKAGED)
        is_its_own = self._stored.digest == self.embedder.digest
        self._adapter = self._stored.adapter if is_its_own else None

    @cached_property
    def index(self) -> Index:
        books = self.books.indexed() if self.is_packaged else None
        return self._embedded.joined(books) if books else self._embedded

    @cached_property
    def books(self) -> DownloadedBooks:
        return DownloadedBooks(self.embedder, self._embedded)

    @cached_property
    def _embedded(self) -> Index:
        """Another model's index is embedded again, once, and kept in the user cache."""
        stored = self._stored
        embedder = self.embedder
        if stored.digest == embedder.digest:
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
        vectors = self.embedder.mix(blocks, view)
        adapter = self._adapter
        return unit(vectors @ adapter) if view == "blend" and adapter is not None else vectors

    def embed(self, records: Sequence[Record], view: str = "blend") -> Array:
        return self.mix(self.embedder.blocks(records), view)

    def similar(self, record: Record, top: int = 5, view: str = "blend") -> list[Match]:
        cosines = self.mix(self.index.blocks, view) @ self.embed([record], view)[0]
        nearest = np.argsort(-cosines, kind="stable")
        nearest = nearest[: max(top, same_kind.VOTERS) if top else None]
        cosines = cosines[nearest].clip(-1, 1)
        rows = [self.index.problems[at] for at in nearest]
        chances = self.embedder.chance_alike(rows, cosines, view, record)
        found = list(zip(rows, cosines, chances, strict=True))[: top or None]
        return [
            Match(row["id"], float(cosine), float(chance), row) for row, cosine, chance in found
        ]
