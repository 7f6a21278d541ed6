"""Batches from memory-mapped arrays."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from pytorch_lightning import LightningDataModule

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.training.learner import Batch

ROWS_PER_READ = 8192
VALIDATION_BATCH = 512


class Batches:
    """It reads many batches at once, which a DataLoader cannot. `order` gives each pass's rows."""

    def __init__(self, arrays: Arrays, order: Callable[[], Array], rows: int, size: int) -> None:
        self.arrays = arrays
        self.order = order
        self.size = size
        self._length = -(-rows // size)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Batch]:
        rows = self.order()
        step = self.size * max(1, ROWS_PER_READ // self.size)
        for start in range(0, len(rows), step):
            chosen = rows[start : start + step]
            read = [
                torch.from_numpy(a.take(chosen, 0)).split(self.size) for a in self.arrays.values()
            ]
            for tensors in zip(*read, strict=True):
                yield dict(zip(self.arrays, tensors, strict=True))


def bucketed(rows: Array, buckets: Array, size: int, seed: int, epoch: int) -> Array:
    """Return shuffled batches, each from one bucket, so that they need no padding."""
    rng = np.random.default_rng([seed, epoch])
    rows = rng.permutation(rows)
    whole = len(rows) - len(rows) % size
    batches = rows[np.argsort(buckets[rows[:whole]], kind="stable")].reshape(-1, size)
    return np.append(rng.permutation(batches), rows[whole:])


def share(rows: Array, seed: int | None, epoch: int, rank: int = 0, world: int = 1) -> Array:
    """Return one process's equal share of an epoch. With no seed the rows keep their order."""
    if seed is not None:
        rows = np.random.default_rng([seed, epoch]).permutation(rows)
    return rows[rank::world][: len(rows) // world]


class ArrayData(LightningDataModule):
    """The order depends on the seed and the epoch alone, so a resumed run repeats it.

    Processes divide each batch between them, so their number does not change the recipe. If
    there is an array `bucket`, rows that agree in it are batched together.
    """

    def __init__(
        self, arrays: Arrays, train: Array, validation: Array | None, size: int, seed: int | None
    ) -> None:
        super().__init__()
        self.arrays = arrays
        self.train = train
        self.validation = validation
        self.size = size
        self.seed = seed

    def train_dataloader(self) -> Batches:
        trainer = self.trainer
        assert trainer is not None
        seed = None if trainer.overfit_batches else self.seed  # type: ignore[attr-defined]
        size = max(1, self.size // trainer.world_size)

        def rest_of_epoch() -> Array:
            place = (trainer.current_epoch, trainer.global_rank, trainer.world_size)
            done = trainer.fit_loop.epoch_loop.batch_idx + 1  # 0, but for a run resumed within it
            if seed is not None and "bucket" in self.arrays:
                rows = bucketed(self.train, self.arrays["bucket"], self.size, seed, place[0])
                return share(rows, None, *place)[done * size :]
            return share(self.train, seed, *place)[done * size :]

        return Batches(self.arrays, rest_of_epoch, len(self.train) // trainer.world_size, size)

    def val_dataloader(self) -> Batches:
        rows = self.train[:0] if self.validation is None else self.validation
        return Batches(self.arrays, lambda: rows, len(rows), VALIDATION_BATCH)
