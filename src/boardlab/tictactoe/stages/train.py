"""Train a model, and the copies that calibrate it and test how much luck it had."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import Network
from boardlab.core.training.job import MAIN, Job, training_job


def out_of_fold(job: Job) -> Array:
    """Each training board's margin, from a copy of the model that has not seen it."""
    train, count = job.rows["train"], job.config["trials"]["folds"]
    margins, folds = np.empty(len(train), np.float32), np.arange(len(train)) % count
    for fold in range(count):
        job.fit(f"fold-{fold}", train[folds != fold])
        network = Network(job.folder, f"fold-{fold}")
        margins[folds == fold] = network(job.arrays, train[folds == fold])["margin"]
    return margins


def run(params: Params, model: str) -> None:
    with training_job(params, "tictactoe", model) as job:
        train, trials = job.rows["train"], job.config["trials"]
        job.fit(MAIN, train)
        for offset in range(1, trials["seeds"]):
            job.fit(f"seed-{offset}", train, seed=job.config["train"]["seed"] + offset)
        job.fit("apart", job.rows["apart_train"])
        np.save(job.folder / "out_of_fold.npy", out_of_fold(job))


if __name__ == "__main__":
    main(run)
