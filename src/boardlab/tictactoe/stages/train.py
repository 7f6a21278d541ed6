"""Train a model, and the copies that calibrate it and test how much luck it had."""

import numpy as np
import torch

from boardlab.core.base.arrays import Array
from boardlab.core.base.stage import Params, main
from boardlab.core.training.job import MAIN, Job, training_job
from boardlab.core.training.learner import Learner


@torch.no_grad()
def margins(job: Job, network: Learner, rows: Array) -> Array:
    """The copies are run here and not exported, since exporting takes longer than training."""
    outputs = network(*(torch.tensor(job.arrays[name][rows]) for name in network.inputs))
    if isinstance(outputs, tuple):
        outputs = outputs[network.outputs.index("margin")]
    return outputs.numpy()


def out_of_fold(job: Job) -> Array:
    """Return each training board's margin, from a copy of the model that has not seen it."""
    train = job.rows["train"]
    count = job.config["trials"]["folds"]
    folds = np.arange(len(train)) % count
    found = np.empty(len(train), np.float32)
    for fold in range(count):
        copy = job.train(f"fold-{fold}", train[folds != fold])
        found[folds == fold] = margins(job, copy, train[folds == fold])
    return found


def run(params: Params, model: str) -> None:
    with training_job(params, "tictactoe", model) as job:
        job.fit(MAIN, job.rows["train"])
        for offset in range(1, job.config["trials"]["seeds"]):
            name = f"seed-{offset}"
            copy = job.train(name, job.rows["train"], seed=job.config["train"]["seed"] + offset)
            np.save(job.folder / f"{name}.npy", margins(job, copy, job.rows["test"]))
        copy = job.train("apart", job.rows["apart_train"])
        np.save(job.folder / "apart.npy", margins(job, copy, job.rows["apart_test"]))
        np.save(job.folder / "out_of_fold.npy", out_of_fold(job))


if __name__ == "__main__":
    main(run)
