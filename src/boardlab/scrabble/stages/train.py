"""Train one model, choosing its epochs on the validation games, and refit it for a submission."""

from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import MAIN
from boardlab.core.training.job import training_job


def run(params: Params, model: str) -> None:
    with training_job(params, "scrabble", model) as job:
        job.fit(MAIN, job.rows["train"], job.rows["validation"])
        if "refit" in job.rows:
            job.fit("refit", job.rows["refit"], epochs=job.epochs[MAIN])


if __name__ == "__main__":
    main(run)
