"""A search's record in Optuna's storage, and how its workers divide the trials between them."""

import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path

import optuna
from optuna import Study, Trial
from optuna.storages import RDBStorage
from optuna.trial import FrozenTrial, TrialState
from sqlalchemy.exc import SQLAlchemyError
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_random

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.experiments.runner import LOGS, Runner
from boardlab.experiments.search import policy

HEARTBEAT_SECONDS = 30
"""A trial whose machine has been silent for four times as long is taken to be lost."""
ERROR = "error"
"""A trial that failed by itself keeps its error under this name. One that was stopped has none."""
_POLL_SECONDS = 1


class Failed(Exception):
    """One trial's experiment did not finish. The search goes on."""


class Storage:
    def __init__(self, root: Path, place: str | None) -> None:
        """`place` is a database's URL or an SQLite file. With none, the search is private."""
        optuna.logging.set_verbosity(optuna.logging.CRITICAL)  # We say how each trial ended.
        warnings.filterwarnings("ignore", category=optuna.exceptions.ExperimentalWarning)
        self.is_shared = place is not None
        if place is None:
            (root / LOGS).mkdir(parents=True, exist_ok=True)
            place = str(root / LOGS / "searches.db")
        url = place if "://" in place else f"sqlite:///{Path(place).expanduser().resolve()}"
        try:
            self._database = _connect(url)
        except (SQLAlchemyError, ImportError, RuntimeError) as error:
            cause = str(error.__cause__ or error).partition("\n")[0]
            raise BoardlabError(f"the search's storage cannot be opened: {cause}") from None

    def study(self, name: str, is_rising: bool = True) -> Study:
        return optuna.create_study(
            storage=self._database,
            study_name=name,
            direction="maximize" if is_rising else "minimize",
            pruner=policy.pruner(),
            load_if_exists=True,
        )


@retry(
    retry=retry_if_exception_type(SQLAlchemyError),
    stop=stop_after_attempt(3),
    wait=wait_random(0.2, 1),
    reraise=True,
)
def _connect(url: str) -> RDBStorage:
    """Two machines that start together both try to make the tables, and one must try again."""
    options = {"connect_args": {"timeout": 60}} if url.startswith("sqlite") else {}
    return RDBStorage(
        url, options, heartbeat_interval=HEARTBEAT_SECONDS, grace_period=4 * HEARTBEAT_SECONDS
    )


def counted(study: Study) -> list[FrozenTrial]:
    """Return the trials that use up the budget, which a stopped or lost one does not."""
    return [t for t in study.trials if t.state != TrialState.FAIL or ERROR in t.user_attrs]


def unfinished(study: Study) -> list[FrozenTrial]:
    return study.get_trials(states=[TrialState.RUNNING])


class Workers:
    """This machine's share of the workers on a search."""

    def __init__(
        self, storage: Storage, runner: Runner, pool: ThreadPoolExecutor, jobs: int
    ) -> None:
        self._storage = storage
        self._runner = runner
        self._pool = pool
        self._jobs = jobs
        self._claiming = threading.Lock()

    def fill(self, study: Study, budget: int, objective: Callable[[Trial], float]) -> None:
        """Run trials until the study has `budget` of them, and all have ended on every machine."""
        if not self._storage.is_shared:  # Whoever started these is gone.
            for trial in unfinished(study):
                study.tell(trial.number, state=TrialState.FAIL)
        has_said = False
        while True:
            jobs = range(self._jobs)
            started = [self._pool.submit(self._work, study, budget, objective) for _ in jobs]
            for future in as_completed(started):
                future.result()
            if not (others := unfinished(study)) and len(counted(study)) >= budget:
                return
            if others and not has_said:
                note(f"Waiting for the runs of other machines: {len(others)}.")
                has_said = True
            time.sleep(_POLL_SECONDS)
            optuna.storages.fail_stale_trials(study)

    def _work(self, shared: Study, budget: int, objective: Callable[[Trial], float]) -> None:
        is_rising = shared.direction == optuna.study.StudyDirection.MAXIMIZE
        study = self._storage.study(shared.study_name, is_rising)  # A sampler is one thread's.
        while not self._runner.is_stopping and self._try_one(study, budget, objective):
            pass

    def _try_one(self, study: Study, budget: int, objective: Callable[[Trial], float]) -> bool:
        """Run a trial if the budget allows. No other thread counts until this one is on record."""
        with ExitStack() as claim:
            claim.enter_context(self._claiming)
            if len(counted(study)) >= budget:
                return False

            def claimed(trial: Trial) -> float:
                claim.close()
                return objective(trial)

            study.optimize(claimed, n_trials=1, catch=(Failed,))
        return True
