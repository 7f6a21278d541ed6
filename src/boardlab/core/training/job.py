"""One run of a train stage: any number of fits of one model, written as one folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, Protocol

from boardlab.core.base import profiles
from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.programs import on_sigterm, rank, terminate
from boardlab.core.base.stage import Params, is_estimator


class Job(Protocol):
    """What a train stage may ask, whether its model is a network or an estimator."""

    config: Params
    arrays: Arrays
    rows: Arrays
    epochs: dict[str, int]
    """The epoch whose weights each fit kept."""

    def train(self, name: str, rows: Array, validation: Array | None = None, **changes: int) -> Any:
        """Return a fresh model, trained on `rows` by its recipe with some `changes`."""

    def fit(self, name: str, rows: Array, validation: Array | None = None, **changes: int) -> Any:
        """Train a model as `train` does, and store it as `name`."""

    def output(self, trained: Any, rows: Array, name: str) -> Array:
        """Return one output, for some rows, of a model that `train` gave."""


@contextmanager
def training_job(params: Params, game: str, model: str) -> Iterator[Job]:
    """Give a job whose files appear together when it ends. Only the first process's are kept."""
    # Each sort of job is imported when it is needed, since Lightning takes seconds to load.
    if is_estimator(params[game]["models"][model]["network"]):
        from boardlab.core.training.estimator_job import EstimatorJob

        if rank():  # A launcher started several processes, and an estimator uses one.
            raise SystemExit(0)
        with _stored(game, model, EstimatorJob.LIBRARIES) as (folder, epochs):
            yield EstimatorJob(params, game, model, folder, epochs)
        return
    from boardlab.core.training import network_job

    if rank():
        with network_job.of_helper(params, game, model) as job:
            yield job
        return
    with _stored(game, model, network_job.LIBRARIES) as (folder, epochs):
        job = network_job.NetworkJob(params, game, model, folder, epochs)
        job.announce()
        yield job
    job.finish()


@contextmanager
def _stored(
    game: str, model: str, libraries: tuple[str, ...]
) -> Iterator[tuple[Path, dict[str, int]]]:
    """Give the folder for the fits, and the record of their epochs for `training.json`."""
    layout = Layout(game)
    epochs: dict[str, int] = {}
    with on_sigterm(terminate), atomic_folder(layout.network(model)) as folder:
        profile = profiles.of_input(layout.tensors(model))
        shutil.rmtree(layout.curves(model), ignore_errors=True)
        yield folder, epochs
        versions = {name: version(name) for name in libraries}
        about = {"profile": profile, "epochs": epochs, "versions": versions}
        write_json(folder / "training.json", about)
