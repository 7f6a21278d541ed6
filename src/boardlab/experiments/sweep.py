"""Runs a list of experiments, and goes on from those that are done."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import as_completed
from pathlib import Path

from tqdm import tqdm

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.experiments import runs
from boardlab.experiments.grid import Trial
from boardlab.experiments.runner import running


def not_done(root: Path, trials: Sequence[Trial]) -> list[Trial]:
    done = {each.name: each.message for each in runs.experiments(root)}
    for trial in trials:
        if done.get(trial.name, trial.message) != trial.message:
            raise BoardlabError(
                f"{trial.name} exists, with other settings or code. Choose another --name."
            )
    return [trial for trial in trials if trial.name not in done]


def run(root: Path, game: str, trials: Sequence[Trial], jobs: int) -> dict[str, str]:
    """Run the trials that are not done yet. The result is each failed one's error."""
    waiting = not_done(root, trials)
    finished = len(trials) - len(waiting)
    jobs = max(1, min(jobs, len(waiting)))
    errors = {}
    start = time.monotonic()
    with running(root, game, jobs) as (runner, pool):
        note(f"{len(trials)} runs: {finished} done, {len(waiting)} queued, {jobs} at a time")
        futures = {pool.submit(runner.run, trial): trial.name for trial in waiting}
        for count, future in enumerate(as_completed(futures), 1):
            name = futures[future]
            if error := future.result():
                errors[name] = error
            outcome = f"failed: {error}" if error else "is done"
            if rounds_left := math.ceil((len(waiting) - count) / jobs):
                seconds_a_round = (time.monotonic() - start) / math.ceil(count / jobs)
                outcome += f"; about {tqdm.format_interval(seconds_a_round * rounds_left)} left"
            note(f"[{finished + count}/{len(trials)}] {name} {outcome}")
    return errors
