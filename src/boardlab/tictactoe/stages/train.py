"""Train a model, and the copies that calibrate it and test how much luck it had.

The copies are run here and not stored, since storing one takes longer than training it.
"""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import MAIN
from boardlab.core.training.job import Job, training_job
from boardlab.tictactoe import margins


def out_of_fold(job: Job) -> Array:
    """Return each training board's margin, from a copy of the model that has not seen it."""
    train = job.rows["train"]
    count = job.config["trials"]["folds"]
    folds = np.arange(len(train)) % count
    found = np.empty(len(train), np.float32)
    for fold in range(count):
        copy = job.train(f"fold-{fold}", train[folds != fold])
        found[folds == fold] = job.output(copy, train[folds == fold], "margin")
    return found


def run(params: Params, model: str) -> None:
    with training_job(params, "tictactoe", model) as job:
        job.fit(MAIN, job.rows["train"])
        found = {}
        for offset in range(1, job.config["trials"]["seeds"]):
            name = f"seed-{offset}"
            copy = job.train(name, job.rows["train"], seed=job.config["train"]["seed"] + offset)
            found[name] = job.output(copy, job.rows["test"], "margin")
        copy = job.train("apart", job.rows["apart_train"])
        found["apart"] = job.output(copy, job.rows["apart_test"], "margin")
        found["out_of_fold"] = out_of_fold(job)
        margins.save(model, found)


if __name__ == "__main__":
    main(run)
