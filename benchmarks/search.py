"""How often a search names a winner, wrongly and rightly, beside believing its best trial.

Real tic-tac-toe runs are made once, for each of some learning rates. A simulated search then draws
its trials and its fresh seeds from those pools, and uses no run twice. The sampler, the choice of
leaders and the verdict are those of `boardlab sweep`. No trial is pruned.

In the first kind of search the setting does nothing, so every run is from the current rate's pool,
and any winner is false. In the second, the setting is the rate. Run `dvc repro tictactoe-encode`
first.
"""

import contextlib
import copy
import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import optuna
from verdicts import base_settings, run

from boardlab.core.base.console import progress, table
from boardlab.core.stats import intervals
from boardlab.core.stats.differences import Score, between
from boardlab.experiments.metrics import Metric
from boardlab.experiments.search import policy

METRIC = Metric("tictactoe", "best", "accuracy")
CURRENT = 0.025
RATES = (0.006, 0.012, CURRENT, 0.05, 0.1, 0.2)
Pools = dict[float, list[Score]]


def make_pools(runs: int) -> Pools:
    """The current rate's pool is four times as large, since one kind of search uses no other."""
    params = base_settings("tictactoe")
    pools: Pools = {rate: [] for rate in RATES}
    rates = [rate for rate in RATES for _ in range(runs * (4 if rate == CURRENT else 1))]
    data = Path("data").resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("data").symlink_to(data)
        for seed, rate in enumerate(progress(rates, "training")):
            settings = copy.deepcopy(params)
            settings["tictactoe"]["models"]["best"]["train"]["optimizer"]["lr"] = rate
            pools[rate].append(run(settings, METRIC, seed, is_hurt=False))
    return pools


def nearest_rate(setting: float) -> float:
    return min(RATES, key=lambda rate: abs(math.log(rate / setting)))


def search(pools: Pools, rate_of: Callable[[float], float], number: int) -> tuple[bool, bool]:
    """Say whether the verdict names a winner, and whether the best trial beat the current run."""
    rng = np.random.default_rng(number)
    unused = {rate: [pool[at] for at in rng.permutation(len(pool))] for rate, pool in pools.items()}
    study = optuna.create_study(direction="maximize")
    for at in range(policy.TRIALS):
        study.sampler = policy.sampler(number * policy.TRIALS + at)
        trial = study.ask()
        setting = trial.suggest_float("setting", RATES[0], RATES[-1], log=True)
        trial.set_user_attr(policy.POINT, {"setting": setting})
        study.tell(trial, unused[rate_of(setting)].pop().value)
    is_believed = study.best_value > unused[CURRENT].pop().value

    def fresh(rate: float) -> list[Score]:
        return [unused[rate].pop() for _ in range(policy.SEEDS)]

    leaders = policy.leaders(policy.ranked(study), {"setting": CURRENT})
    base = fresh(CURRENT)
    found = [between(base, fresh(rate_of(t.params["setting"])), len(leaders)) for t in leaders]
    return any(each.direction(True) == "better" for each in found), is_believed


def share(outcomes: np.ndarray) -> str:
    bounds = intervals.of_share(outcomes.astype(float))
    return f"{outcomes.mean():.1%} [{100 * bounds['low']:.1f}, {100 * bounds['high']:.1f}]"


@click.command(help=__doc__)
@click.option("--searches", default=300, show_default=True, help="Of each kind.")
@click.option(
    "--runs", type=click.IntRange(40), default=40, show_default=True, help="Of each rate."
)
def main(searches: int, runs: int) -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    pools = make_pools(runs)
    values = {rate: [score.value for score in pool] for rate, pool in pools.items()}
    rows = [(rate, len(each), np.mean(each), np.std(each, ddof=1)) for rate, each in values.items()]
    click.echo(table(("learning rate", "runs", "accuracy", "deviation"), rows))
    kinds = {"does nothing": lambda _: CURRENT, "is the learning rate": nearest_rate}
    rows = []
    for kind, rate_of in kinds.items():
        numbers = progress(range(searches), "searching")
        named, believed = np.array([search(pools, rate_of, number) for number in numbers]).T
        rows.append((kind, share(named), share(believed)))
    click.echo(table(("the setting", "the verdict names a winner", "the best trial wins"), rows))


if __name__ == "__main__":
    main()
