"""Makes DVC experiments, each in a temporary copy of the workspace."""

import os
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from boardlab.core.base import git, programs, trials
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import CHECKPOINTS
from boardlab.experiments import ascii_paths, grid, runs
from boardlab.experiments.grid import Trial
from boardlab.settings import compose

LOGS = Path(".dvc/tmp/sweeps")
GIVEN_UP = "given up"
"""What a run gives as its error if it was ended as hopeless."""


@contextmanager
def running(root: Path, game: str, jobs: int) -> Iterator[tuple["Runner", ThreadPoolExecutor]]:
    """Give a runner, and the threads to use it from. SIGTERM stops every run that is under way."""
    if not runs.commit_of(root, "HEAD"):
        raise BoardlabError(f"{root} has no commit for experiments to start from")
    if (git.ask(root, "rev-parse", "--is-shallow-repository") or "").strip() == "true":
        raise BoardlabError("DVC loses experiments in a shallow clone. Run: git fetch --unshallow")
    with ascii_paths.dvc_variables(root) as variables:
        runner = Runner(root, game, jobs, variables)
        pool = ThreadPoolExecutor(jobs)
        try:
            with programs.on_sigterm(runner.stop):
                yield runner, pool
        finally:
            runner.is_stopping = True
            pool.shutdown(cancel_futures=True)


class Runner:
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

    def exchange(self, direction: str, remote: str, names: list[str]) -> None:
        """`push` or `pull` experiments: their commits with a git remote, their files with DVC's."""
        with self._copying:
            done = subprocess.run(
                ["dvc", "exp", direction, remote, *names],
                cwd=self.root,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
        if done.returncode:
            raise BoardlabError(f"`dvc exp {direction} {remote}` failed: {done.stderr.strip()}")

    def run(self, trial: Trial, is_hopeless: Callable[[str], bool] | None = None) -> str | None:
        """Make one experiment, and return its error if it has one.

        `is_hopeless` is shown each line of output, the learning curve among them, and may end it.
        """
        environment = self._environment | ({trials.VARIABLE: trial.name} if is_hopeless else {})
        is_given_up = False
        command = ["dvc", "exp", "run", f"{self.game}-{trial.last_stage}", "--temp"]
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
                    env=environment,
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
                for line in process.stdout:
                    lines.write(line)
                    if is_given_up or (is_hopeless and is_hopeless(line)):
                        is_given_up = True
                        _end_stage(process.pid)
        if is_hopeless:
            shutil.rmtree(self.root / CHECKPOINTS / trial.name, ignore_errors=True)
        if not process.returncode and any(
            r.name == trial.name for r in runs.experiments(self.root)
        ):
            return None
        if is_given_up:
            return GIVEN_UP
        return f"{_cause(log.read_text('utf-8'))} (see {os.path.relpath(log)})"


def _end_stage(dvc: int) -> None:
    """Kill the stage that DVC is running. DVC then removes its copy, and caches nothing of it."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(dvc).children(recursive=True):
            child.kill()


def _cause(log: str) -> str:
    """Return a stage's own error message, or else the last line before DVC's."""
    lines = [line for line in log.splitlines() if line.strip()] or ["DVC said nothing"]
    if ours := [line for line in lines if "error: " in line]:
        return ours[0].partition("error: ")[2]
    at = next((at for at, line in enumerate(lines) if line.startswith("ERROR")), len(lines))
    return " ".join(lines[max(0, at - 1) : at + 1])
