"""Train a model, and the copies that calibrate it and test how much luck it had."""

import numpy as np

from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import Network
from boardlab.core.training.job import MAIN, training_job


def run(params: Params, model: str) -> None:
    with training_job(params, "tictactoe", model) as job:
        train, trials = job.rows["train"], job.config["trials"]
        job.fit(MAIN, train)
        for offset in range(1, trials["seeds"]):
            job.fit(f"seed-{offset}", train, seed=job.config["train"]["seed"] + offset)
        job.fit("apart", job.rows["apart_train"])
        margins = np.empty(len(train), np.float32)
        folds = np.arange(len(train)) % trials["folds"]
        for fold in range(trials["folds"]):
            job.fit(f"fold-{fold}", train[folds != fold])
            network = Network(job.folder, f"fold-{fold}")
            margins[folds == fold] = network(job.arrays, train[folds == fold])["margin"]
        np.save(job.folder / "out_of_fold.npy", margins)


if __name__ == "__main__":
    main(run)
