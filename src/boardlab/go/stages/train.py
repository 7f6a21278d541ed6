"""Train one model to predict moves."""

from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import MAIN
from boardlab.core.training.job import training_job


def run(params: Params, model: str) -> None:
    with training_job(params, "go", model) as job:
        job.fit(MAIN, job.rows["train"], job.rows["validation"])


if __name__ == "__main__":
    main(run)
