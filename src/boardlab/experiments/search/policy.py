"""How a search chooses its trials, gives one up, and picks the leaders to run again."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from optuna import Study, Trial
from optuna.pruners import BasePruner, PercentilePruner
from optuna.samplers import BaseSampler, TPESampler
from optuna.study import StudyDirection
from optuna.trial import FrozenTrial, TrialState

TRIALS = 30
LEADERS = 2
"""Each further leader costs its runs, and widens every interval by Bonferroni's correction."""
SEEDS = 5
"""The leaders and the current settings each run again on this many seeds."""
STEPS = 20
"""Curves are compared at each twentieth of a training, since trials may differ in their epochs."""
POINT = "point"
"""A trial keeps its settings, as they were run, under this name."""


def sampler(number: int) -> BaseSampler:
    """Each trial has a seed of its own, so that no resumed search or other machine repeats one."""
    return TPESampler(seed=number, multivariate=False, constant_liar=True)


def pruner() -> BasePruner:
    """After a quarter of its training, a trial is hopeless if it is in the worst quarter."""
    return PercentilePruner(75, n_startup_trials=5, n_warmup_steps=STEPS // 4, n_min_trials=4)


class Curve:
    """It passes a trial's learning curve to the pruner."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._step = 0

    def is_hopeless(self, done: float, loss: float) -> bool:
        """Take the loss once the share `done` of the training is over."""
        step = math.floor(done * STEPS + 0.01)
        if step <= self._step:
            return False
        self._step = step
        # Optuna takes a curve to improve in the same direction as the score.
        is_rising = self._trial.study.direction == StudyDirection.MAXIMIZE
        self._trial.report(-loss if is_rising else loss, step)
        return step < STEPS and self._trial.should_prune()


def ranked(study: Study) -> list[FrozenTrial]:
    """Return the finished trials, the best first. Of two that tie, the earlier is first."""
    sign = -1 if study.direction == StudyDirection.MAXIMIZE else 1
    finished = study.get_trials(states=[TrialState.COMPLETE])
    return sorted(finished, key=lambda trial: (sign * trial.values[0], trial.number))


def leaders(best_first: Iterable[FrozenTrial], current: Mapping[str, Any]) -> list[FrozenTrial]:
    """Return the best few trials whose settings differ from each other's, and from `current`."""
    seen = [{key: str(value) for key, value in current.items()}]
    found = []
    for trial in best_first:
        point = {key: str(value) for key, value in trial.user_attrs[POINT].items()}
        if point not in seen:
            seen.append(point)
            found.append(trial)
    return found[:LEADERS]
