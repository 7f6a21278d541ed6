"""Runs a grid as DVC experiments, each in a temporary copy of the workspace."""

import math
import os
import subprocess
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from boardlab.core.base import git, programs
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.experiments import ascii_paths, grid, runs
from boardlab.experiments.grid import Trial
from boardlab.settings import compose

LOGS = Path(".dvc/tmp/sweeps")


def run(root: Path, game: str, trials: Sequence[Trial], jobs: int) -> dict[str, str]:
    """Run the trials that are not done yet. The result is each failed one's error."""
    if not runs.commit_of(root, "HEAD"):
        raise BoardlabError(f"{root} has no commit for experiments to start from")
    if (git.ask(root, "rev-parse", "--is-shallow-repository") or "").strip() == "true":
        raise BoardlabError("DVC loses experiments in a shallow clone. Run: git fetch --unshallow")
    done = {each.name: each.message for each in runs.experiments(root)}
    for trial in trials:
        if done.get(trial.name, trial.message) != trial.message:
            raise BoardlabError(
                f"{trial.name} exists, with other settings or code. Choose another --name."
            )
    waiting = [trial for trial in trials if trial.name not in done]
    finished = len(trials) - len(waiting)
    jobs = max(1, min(jobs, len(waiting)))
    with ascii_paths.dvc_variables(root) as variables:
        note(f"{len(trials)} runs: {finished} done, {len(waiting)} queued, {jobs} at a time")
        return _run_all(_Runner(root, game, jobs, variables), waiting, finished, jobs)


def _run_all(
    runner: "_Runner", waiting: Sequence[Trial], finished: int, jobs: int
) -> dict[str, str]:
    errors = {}
    start = time.monotonic()
    pool = ThreadPoolExecutor(jobs)
    try:
        with programs.on_sigterm(runner.stop):
            futures = {pool.submit(runner.run, trial): trial.name for trial in waiting}
            for count, future in enumerate(as_completed(futures), 1):
                name = futures[future]
                if error := future.result():
                    errors[name] = error
                outcome = f"failed: {error}" if error else "is done"
                if rounds_left := math.ceil((len(waiting) - count) / jobs):
                    seconds_a_round = (time.monotonic() - start) / math.ceil(count / jobs)
                    outcome += f"; about {tqdm.format_interval(seconds_a_round * rounds_left)} left"
                note(f"[{finished + count}/{finished + len(waiting)}] {name} {outcome}")
    finally:
        runner.is_stopping = True
        pool.shutdown(cancel_futures=True)
    return errors


class _Runner:
    def __init__(self, root: Path, game: str, jobs: int, variables: dict[str, str]) -> None:
        self.root = root
        self.game = game
        self.is_stopping = False
        self._copying = threading.Lock()
        self._digest_at_start = self._digest()
        self._environment = programs.environment(PYTHONUNBUFFERED="1", **variables)
        if jobs > 1 and "OMP_NUM_THREADS" not in os.environ:
            self._environment["OMP_NUM_THREADS"] = str(max(1, programs.cores() // jobs))
        if not git.ask(root, "var", "GIT_AUTHOR_IDENT"):  # DVC commits each experiment.
            for role in ("AUTHOR", "COMMITTER"):
                self._environment[f"GIT_{role}_NAME"] = "boardlab"
                self._environment[f"GIT_{role}_EMAIL"] = "boardlab@localhost"
        # DVC cannot copy a file into a folder that git lacks, so a new folder is named whole.
        listing = ("ls-files", "-z", "--others", "--exclude-standard")
        needed = (git.ask(root, *listing, "src", "conf", "*.py") or "").split("\0")[:-1]
        tops = (git.ask(root, *listing, "--directory") or "").split("\0")[:-1]
        copied = [top for top in tops if any(Path(path).is_relative_to(top) for path in needed)]
        self._copies = [f"--copy-paths={top}" for top in copied]
        (root / LOGS).mkdir(parents=True, exist_ok=True)

    def _digest(self) -> str:
        return grid.digest_of(self.root, self.game, compose.composed(self.root))

    def _require_unedited(self) -> None:
        """Each run copies the workspace as it starts, so an edit would reach only the later."""
        if self._digest() != self._digest_at_start:
            raise BoardlabError(
                f"the settings or the code of {self.game} changed during the sweep, so the other "
                "runs would not be comparable. To go on, undo the edit and run the sweep again."
            )

    def stop(self, *_: object) -> None:
        self.is_stopping = True
        with self._copying:
            programs.stop_children()

    def run(self, trial: Trial) -> str | None:
        command = ["dvc", "exp", "run", f"{self.game}-submit", "--temp"]
        command += ["--name", trial.name, "--message", trial.message, *self._copies]
        command += [f"--set-param={override}" for override in trial.overrides]
        log = self.root / LOGS / f"{trial.name}.log"
        with log.open("w", encoding="utf-8", buffering=1) as lines:
            with self._copying:  # DVC stashes the workspace while it makes its copy.
                if self.is_stopping:
                    return "stopped"
                self._require_unedited()
                process = subprocess.Popen(
                    command,
                    cwd=self.root,
                    env=self._environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    errors="replace",
                )
                assert process.stdout
                for line in process.stdout:
                    lines.write(line)
                    if line.startswith(("Running stage", "Stage ")):
                        break
            with process:
                lines.writelines(process.stdout)
        if not process.returncode and any(
            r.name == trial.name for r in runs.experiments(self.root)
        ):
            return None
        return f"{_cause(log.read_text('utf-8'))} (see {os.path.relpath(log)})"


def _cause(log: str) -> str:
    """Return a stage's own error message, or else the last line before DVC's."""
    lines = [line for line in log.splitlines() if line.strip()] or ["DVC said nothing"]
    if ours := [line for line in lines if "error: " in line]:
        return ours[0].partition("error: ")[2]
    at = next((at for at, line in enumerate(lines) if line.startswith("ERROR")), len(lines))
    return " ".join(lines[max(0, at - 1) : at + 1])
