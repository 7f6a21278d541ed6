"""Batches from memory-mapped arrays."""

from collections.abc import Iterator

import numpy as np
import torch

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.training.learner import Batch

ROWS_PER_READ = 8192


class Batches:
    """The order is a function of `seed` and `epoch` alone, so a resumed run repeats it.

    With no seed the rows keep their order. Each of `world` processes takes an equal share of the
    rows, and of each batch, so the number of processes does not change the recipe.
    """

    def __init__(
        self,
        arrays: Arrays,
        rows: Array,
        size: int,
        seed: int | None = None,
        rank: int = 0,
        world: int = 1,
    ) -> None:
        self.arrays, self.rows, self.seed = arrays, rows, seed
        self.rank, self.world = rank, world
        self.size = max(1, size // world)
        self.epoch = 0

    def __len__(self) -> int:
        return -(-(len(self.rows) // self.world) // self.size)

    def __iter__(self) -> Iterator[Batch]:
        rows = self.rows
        if self.seed is not None:
            rows = np.random.default_rng([self.seed, self.epoch]).permutation(rows)
        rows = rows[self.rank :: self.world][: len(rows) // self.world]
        step = self.size * max(1, ROWS_PER_READ // self.size)
        for start in range(0, len(rows), step):
            chosen = rows[start : start + step]
            read = [
                torch.from_numpy(a.take(chosen, 0)).split(self.size) for a in self.arrays.values()
            ]
            for tensors in zip(*read, strict=True):
                yield dict(zip(self.arrays, tensors, strict=True))
