"""A search: trials on one seed, and then the leaders and the current settings on fresh ones.

The best of many trials owes part of its lead to its seed. So the trials only nominate, and the
verdict comes from runs that had no part in that choice.
"""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import optuna
from optuna import Study
from optuna.trial import FrozenTrial, TrialState
from tqdm import tqdm

from boardlab.core.base import git, trials
from boardlab.core.base.console import note
from boardlab.core.base.description import PREDICT
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.experiments import grid, runs, sweep
from boardlab.experiments.grid import Plan, Trial
from boardlab.experiments.metrics import Metric
from boardlab.experiments.runner import GIVEN_UP, Runner, running
from boardlab.experiments.search import policy, record, space, studies
from boardlab.experiments.search.policy import POINT
from boardlab.experiments.search.studies import ERROR, Failed, Storage, Workers
from boardlab.settings import compose, schema

GIT_REMOTE = "origin"
MOST_FAILURES = 5
"""A search ends if this many trials fail before any has finished."""


class Budget(NamedTuple):
    trials: int
    seeds: int
    jobs: int


class Search:
    def __init__(
        self,
        root: Path,
        game: str,
        sweeps: Sequence[str],
        budget: Budget,
        name: str | None,
        model: str | None,
        measure: str | None,
    ) -> None:
        """Check both ends of every range, before any run."""
        self._root = root
        self._budget = budget
        self._current = compose.composed(root)
        self._space = space.parse(sweeps, game, self._current)
        for overrides in space.extremes(self._space):
            _check_end(root, overrides)
        keys = [compose.key_of(key) for key in self._space]
        model = grid.model_for(keys, game, self._current, model)
        self.metric = Metric(game, model, measure or GAMES[game].headline)
        self._digest = grid.digest_of(root, game, self._current)
        self._identity = repr([self._digest, sorted(self._space.items()), tuple(self.metric)])
        self.name = grid.name_for(name, sweeps, self._identity)

    def run(self, place: str | None) -> Plan:
        """Run the trials, and return the runs that the verdict needs.

        In a shared storage, at `place`, the machines divide those between them too.
        """
        if place is not None:
            _require_remotes(self._root)
        storage = Storage(self._root, place)
        study = self._study(storage)
        jobs = self._budget.jobs
        with running(self._root, self.metric.game, jobs) as (runner, pool):
            done = sum(trial.state.is_finished() for trial in studies.counted(study))
            note(f"{self._budget.trials} trials: {done} done, {jobs} at a time")
            workers = Workers(storage, runner, pool, jobs)
            workers.fill(
                study, self._budget.trials, lambda trial: self._try(trial, runner, storage)
            )
            plan = self._confirmation(study)
            if storage.is_shared:
                _share(plan, storage, workers, runner)
        return plan

    def _study(self, storage: Storage) -> Study:
        study = storage.study(self.name, self.metric.measure.higher_is_better)
        if study.user_attrs.get("identity", self._identity) != self._identity:
            raise BoardlabError(
                f"the search {self.name} exists, with other ranges, settings or code. "
                "Choose another --name."
            )
        study.set_user_attr("identity", self._identity)
        return study

    def _trial_name(self, number: int) -> str:
        return f"{self.name}-trial{number + 1}"

    def _try(self, trial: optuna.Trial, runner: Runner, storage: Storage) -> float:
        study = trial.study
        _require_hope(study)
        study.sampler = policy.sampler(trial.number)
        point = space.suggest(trial, self._space)
        trial.set_user_attr(POINT, point)
        name = self._trial_name(trial.number)
        for earlier in policy.ranked(study):
            if earlier.user_attrs[POINT] == point:
                self._say(study, name, f"repeats {self._trial_name(earlier.number)}")
                return float(earlier.values[0])
        overrides = space.overrides(point)
        error = self._experiment(name, overrides, policy.Curve(trial), runner)
        tried = " ".join(overrides).replace(f"{self.metric.game}.models.{self.metric.model}.", "")
        if error == GIVEN_UP:
            self._say(study, name, f"{tried} is given up, as its curve is hopeless")
            raise optuna.TrialPruned
        if error:
            if not runner.is_stopping:
                trial.set_user_attr(ERROR, error)
                self._say(study, name, f"{tried} failed: {error}")
            raise Failed
        if storage.is_shared:
            runner.exchange("push", GIT_REMOTE, [name])
        value = self._score(name)
        self._say(study, name, f"{tried} has {self.metric.name} {value:.4f}")
        return value

    def _experiment(
        self, name: str, overrides: list[str], curve: policy.Curve, runner: Runner
    ) -> str | None:
        game, model, _ = self.metric

        def is_hopeless(line: str) -> bool:
            point = trials.point_in(line, model)
            return point is not None and curve.is_hopeless(*point)

        # A trial is only scored, so it needs no card, no submission and no mined problems.
        message = f"boardlab sweep {game} {model} {self._digest} {' '.join(overrides)}"
        trial = Trial(name, overrides, message, PREDICT.name)
        return runner.run(trial, is_hopeless) if sweep.not_done(self._root, [trial]) else None

    def _score(self, name: str) -> float:
        game, model, measure = self.metric
        (run,) = runs.named(self._root, name)
        value = run.metrics(game)[model]["validation"].get(measure)
        if value is not None:
            return float(value)
        rows = run.predictions(game, model)
        assert rows is not None
        return self.metric.score(rows, "validation").value

    def _say(self, study: Study, name: str, outcome: str) -> None:
        """The time left allows for the runs on fresh seeds, and for the other machines' help."""
        counted = studies.counted(study)
        ended = [trial for trial in counted if trial.state.is_finished()]
        this = [trial for trial in counted if self._trial_name(trial.number) == name]
        seconds = [_seconds(trial) for trial in (*ended, *this)]
        trials_left = max(0, self._budget.trials - len(ended) - 1)
        fresh_runs = (policy.LEADERS + 1) * self._budget.seeds
        work = trials_left * mean(seconds) + fresh_runs * median(seconds)
        at_once = max(self._budget.jobs, len(counted) - len(ended))
        left = tqdm.format_interval(work / at_once)
        note(f"[{len(ended) + 1}/{self._budget.trials}] {name} {outcome}; about {left} left")

    def _confirmation(self, study: Study) -> Plan:
        """Group 0 has the current settings, and each leader's group has its trial's number."""
        game, model, _ = self.metric
        values = schema.flatten(self._current)
        current = {key: values.get(compose.key_of(key)) for key in self._space}
        best_first = policy.ranked(study)
        if not best_first:
            raise BoardlabError(f"no trial of {self.name} finished; their errors are above")
        leaders = policy.leaders(best_first, current)
        self._record(study, leaders)
        groups: dict[int, list[str]] = {0: []}
        groups |= {t.number + 1: space.overrides(t.user_attrs[POINT]) for t in leaders}
        first = self._current[game]["models"][model]["train"]["seed"] + 1
        seeds = range(first, first + self._budget.seeds)
        names = " and ".join(self._trial_name(each.number) for each in leaders) or "none"
        note(f"The leaders are {names}. They and the current settings now run on fresh seeds.")
        return Plan(
            self.name, model, grid.seeded(self._root, game, model, self.name, groups, seeds)
        )

    def _record(self, study: Study, leaders: list[FrozenTrial]) -> None:
        numbers = {trial.number for trial in leaders}
        tried = [
            record.Tried(
                self._trial_name(trial.number),
                trial.user_attrs[POINT],
                trial.value if trial.state == TrialState.COMPLETE else None,
                trial.number in numbers,
            )
            for trial in studies.counted(study)
        ]
        logarithmic = [key for key, among in self._space.items() if getattr(among, "log", False)]
        record.save(self._root, self.name, record.Record(tried, logarithmic))


def _seconds(trial: FrozenTrial) -> float:
    now = datetime.now()
    return ((trial.datetime_complete or now) - (trial.datetime_start or now)).total_seconds()


def _check_end(root: Path, overrides: list[str]) -> None:
    try:
        grid.checked(root, overrides)
    except BoardlabError as error:
        is_whole = "int" in str(error).rpartition(":")[2]
        hint = ". For whole numbers, write int(interval(LOW,HIGH))" if is_whole else ""
        raise BoardlabError(f"{error}{hint}") from None


def _require_hope(study: Study) -> None:
    failed = [trial for trial in study.trials if ERROR in trial.user_attrs]
    if len(failed) >= MOST_FAILURES and not policy.ranked(study):
        raise BoardlabError(
            f"the first {len(failed)} trials all failed, so the search ends. The last error was: "
            f"{failed[-1].user_attrs[ERROR]}"
        )


def _require_remotes(root: Path) -> None:
    from dvc.config import Config

    if not git.ask(root, "remote", "get-url", GIT_REMOTE):
        raise BoardlabError(f"a shared search pushes its runs to git's {GIT_REMOTE}; there is none")
    if not Config(str(root / ".dvc"))["core"].get("remote"):
        raise BoardlabError(
            "a shared search pushes its runs to DVC's remote. Add one: dvc remote add --default"
        )


def _share(plan: Plan, storage: Storage, workers: Workers, runner: Runner) -> None:
    """Divide the runs on fresh seeds between the machines, and fetch those of the others.

    A second study deals them out, by its trials' numbers. A run that fails or is lost is left for
    each machine to make by itself.
    """

    def objective(trial: optuna.Trial) -> float:
        for run in plan.trials[trial.number : trial.number + 1]:
            if sweep.not_done(runner.root, [run]) and (error := runner.run(run)):
                note(f"{run.name} failed: {error}")
                break
            runner.exchange("push", GIT_REMOTE, [run.name])
            trial.set_user_attr("pushed", run.name)
            note(f"[{trial.number + 1}/{len(plan.trials)}] {run.name} is done")
        return 0.0

    digest = hashlib.sha256(repr(plan.trials).encode()).hexdigest()[:8]
    dealer = storage.study(f"{plan.name}-fresh-seeds-{digest}")
    workers.fill(dealer, len(plan.trials), objective)
    pushed = {trial.user_attrs.get("pushed") for trial in dealer.trials}
    theirs = [run.name for run in sweep.not_done(runner.root, plan.trials) if run.name in pushed]
    if theirs:
        runner.exchange("pull", GIT_REMOTE, theirs)
