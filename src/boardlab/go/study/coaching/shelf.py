"""The problems on offer at one moment, as arrays that are quick to search."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.study.coaching.books import SHARED, Bookcase, Listing

Row = dict[str, Any]
SKETCH = 64
"""A large catalogue is first searched in this many dimensions."""
SHORTLIST = 400
"""This many of the nearest are then compared exactly."""
SAMPLE = 128


def standing(row: Row) -> int:
    """Return 2 for a version whose answer is marked, 1 if that is a guess, and 0 if it has none."""
    return row["has_answer"] * (1 if row.get("guess") else 2)


class Shelf:
    """A place is a row in every array, and holds one version of a problem, the oldest first.

    Of the versions that a user can see, theirs is the newest of the highest `standing`.
    """

    def __init__(
        self,
        rows: list[Row],
        owners: Array,
        views: dict[str, Array],
        listings: Iterable[Listing] = (),
    ) -> None:
        self.rows = rows
        self.owners = owners
        self.views = views
        self.bookcase = Bookcase(listings)
        self.vectors = views["blend"]
        self.ranks = np.array([row["rank"] for row in rows], np.float32)
        self.regions = np.array([row["region"] for row in rows])
        self.has_answer = np.array([row["has_answer"] for row in rows])
        self._places: dict[int, dict[str, int]] = defaultdict(dict)
        rising = np.argsort(list(map(standing, rows)), kind="stable")
        for at, owner in zip(rising.tolist(), owners[rising].tolist(), strict=True):
            self._places[owner][rows[at]["id"]] = at
        shared = self._places[SHARED]
        order = np.argsort(rising)
        for owner in self._places.keys() - {SHARED}:
            self._places[owner] = {
                problem: at
                for problem, at in self._places[owner].items()
                if order[at] >= order[shared.get(problem, at)]
            }
        self._visible: dict[int, Array] = {}
        self._samples: dict[int, Array] = {}

    def place(self, problem: str, user: int) -> int | None:
        return self._places[user].get(problem, self._places[SHARED].get(problem))

    def visible(self, user: int) -> Array:
        """Return a mask that is true at the user's version of each problem."""
        whose = user if self._places[user] else SHARED
        if whose not in self._visible:
            mask = np.zeros(len(self.rows), bool)
            mask[list((self._places[SHARED] | self._places[whose]).values())] = True
            self._visible[whose] = mask
        return self._visible[whose].copy()

    def sample(self, user: int) -> Array:
        """Return vectors that stand for all that the user might be given at random."""
        if user not in self._samples:
            places = np.flatnonzero(self.visible(user))
            chosen = np.random.default_rng(0).choice(places, min(SAMPLE, len(places)), False)
            self._samples[user] = self.vectors[chosen]
        return self._samples[user]

    @cached_property
    def sketches(self) -> dict[str, tuple[Array, Array]]:
        sketches = {}
        for view, vectors in self.views.items():
            sample = vectors[:: 1 + len(vectors) // 4000]
            axes = np.ascontiguousarray(np.linalg.eigh(sample.T @ sample)[1][:, -SKETCH:])
            sketches[view] = (axes, vectors @ axes)
        return sketches

    def nearest(self, vector: Array, view: str, allowed: Array, top: int) -> tuple[Array, Array]:
        """Return places and cosines, the nearest first."""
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
