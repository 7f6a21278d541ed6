"""The problems on offer at one moment, as arrays that are quick to search."""

from functools import cached_property
from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array

Row = dict[str, Any]
SHARED = 0
"""The owner of the index's problems, and of those imported from the command line."""
SKETCH, SHORTLIST = 64, 400
"""A large catalogue is searched in this many dimensions first, and then this many exactly."""


class Shelf:
    """A problem's place is its row in every array."""

    def __init__(self, rows: list[Row], owners: Array, views: dict[str, Array]) -> None:
        self.rows, self.owners, self.views = rows, owners, views
        self.vectors = views["blend"]
        self.ranks = np.array([row["rank"] for row in rows], np.float32)
        self.regions = np.array([row["region"] for row in rows])
        self.titles = np.array([row["title"] for row in rows], object)
        self.has_answer = np.array([row["has_answer"] for row in rows])
        self._places = {
            (row["id"], owner): at
            for at, (row, owner) in enumerate(zip(rows, owners.tolist(), strict=True))
        }

    def place(self, problem: str, user: int) -> int | None:
        return self._places.get((problem, user), self._places.get((problem, SHARED)))

    def visible(self, user: int) -> Array:
        return (self.owners == SHARED) | (self.owners == user)

    @cached_property
    def sketches(self) -> dict[str, tuple[Array, Array]]:
        sketches = {}
        for view, vectors in self.views.items():
            sample = vectors[:: 1 + len(vectors) // 4000]
            axes = np.ascontiguousarray(np.linalg.eigh(sample.T @ sample)[1][:, -SKETCH:])
            sketches[view] = (axes, vectors @ axes)
        return sketches

    def nearest(self, vector: Array, view: str, allowed: Array, top: int) -> tuple[Array, Array]:
        """Places and cosines, the nearest first."""
        places = np.flatnonzero(allowed)
        if len(places) > 10 * SHORTLIST:
            axes, sketch = self.sketches[view]
            rough = (sketch @ (vector @ axes))[places]
            places = places[np.argpartition(-rough, SHORTLIST)[:SHORTLIST]]
            cosines = self.views[view][places] @ vector
        else:
            cosines = (self.views[view] @ vector)[places]
        order = np.argsort(-cosines, kind="stable")[:top]
        return places[order], cosines[order].clip(-1, 1)
