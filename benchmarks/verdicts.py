"""How often `boardlab compare` is wrong, on real training, beside sorting by one seed.

Each comparison has three seeds a side. One side has the base settings. The other has the same
settings, where any verdict but "unclear" is an error, or a tenth of the epochs, where any but
"worse" is. Runs are made in a scratch folder, without DVC, and the verdict is `compare`'s own.
Scrabble's go through train, calibrate and predict; tic-tac-toe's train just the out-of-fold copies
that its validation comes from.

With --runs at 6 times --comparisons, as by default, no run serves in two comparisons of a kind.
With fewer, comparisons draw their six seeds from the same pool, and are not independent.
"""

import contextlib
import copy
import importlib
import io
import tempfile
from collections import Counter
from pathlib import Path

import click
import numpy as np
import pandas as pd
from tqdm import tqdm

from boardlab.core.base.console import bar_options, table
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, load_params
from boardlab.core.stats.differences import Score, between
from boardlab.core.training.network_job import NetworkJob
from boardlab.experiments.metrics import Metric
from boardlab.tictactoe.stages.train import out_of_fold

SEEDS = 3


def base_settings(game: str) -> Params:
    """Settings whose results differ from seed to seed, unlike tic-tac-toe's defaults."""
    params = load_params()
    best = params[game]["models"]["best"]
    params[game]["models"] = {"best": best}
    if game == "tictactoe":
        best["network"]["hidden"] = 8
        best["train"] |= {"epochs": 20, "batch_size": 128}
        best["trials"]["folds"] = 2
    else:
        best["train"]["epochs"] = 10
    return params


def run(params: Params, metric: Metric, seed: int, is_hurt: bool) -> Score:
    params = copy.deepcopy(params)
    recipe = params[metric.game]["models"]["best"]["train"]
    recipe |= {"seed": seed, "epochs": recipe["epochs"] // (10 if is_hurt else 1)}
    if metric.game == "tictactoe":
        job = NetworkJob(params, metric.game, "best", Path(), {})
        truth = job.arrays["x_wins"][job.rows["train"]] > 0
        rows = pd.DataFrame(
            {"x_wins": truth, "verdict": out_of_fold(job) > 0, "split": "validation"}
        )
        return metric.score(rows.assign(board=rows.index), "validation")
    for stage, *model in (("train", "best"), ("calibrate", "best"), ("predict",)):
        with contextlib.redirect_stderr(io.StringIO()):
            importlib.import_module(f"boardlab.{metric.game}.stages.{stage}").run(params, *model)
    rows = pd.read_parquet(Layout(metric.game).predictions / "best.parquet")
    return metric.score(rows, "validation")


def verdicts(base: list[Score], other: list[Score], is_higher: bool) -> tuple[str, str]:
    """Ours, and that of whoever sorts by one seed and believes the order."""
    gain = (other[0].value - base[0].value) * (1 if is_higher else -1)
    by_sorting = "better" if gain > 0 else "worse" if gain < 0 else "unclear"
    return between(base, other).direction(is_higher), by_sorting


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(["tictactoe", "scrabble"]))
@click.option("--comparisons", default=100, show_default=True)
@click.option("--runs", type=click.IntRange(2 * SEEDS), help="Of the base; half as many are hurt.")
def main(game: str, comparisons: int, runs: int | None) -> None:
    params = base_settings(game)
    metric = Metric(game, "best", GAMES[game].headline)
    runs = runs or 2 * SEEDS * comparisons
    data = Path("data").resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("data").symlink_to(data)
        seeds = tqdm(range(runs + runs // 2), "training", **bar_options())
        scores = [run(params, metric, seed, seed >= runs) for seed in seeds]
    same = scores[:runs]
    hurt = scores[runs:]
    rng = np.random.default_rng(0)
    is_higher = metric.measure.higher_is_better
    counts = {"the same settings": Counter(), "a tenth of the epochs": Counter()}
    for number in range(comparisons):
        if runs >= 2 * SEEDS * comparisons:
            six, three = (range(number * n, (number + 1) * n) for n in (2 * SEEDS, SEEDS))
        else:
            six = rng.permutation(runs)[: 2 * SEEDS]
            three = rng.permutation(len(hurt))[:SEEDS]
        base = [same[at] for at in six[:SEEDS]]
        others = ([same[at] for at in six[SEEDS:]], [hurt[at] for at in three])
        for count, other in zip(counts.values(), others, strict=True):
            count.update(
                zip(("compare", "one seed"), verdicts(base, other, is_higher), strict=True)
            )
    kinds = ("better", "worse", "unclear")
    rows = [
        (change, judge, *(count[judge, kind] / comparisons for kind in kinds))
        for change, count in counts.items()
        for judge in ("compare", "one seed")
    ]
    click.echo(table(("the other side has", "judged by", *kinds), rows, 2))
    for name, pool in zip(counts, (same, hurt), strict=True):
        values = [score.value for score in pool]
        spread = f"{np.mean(values):.3f}, with a deviation of {np.std(values, ddof=1):.3f}"
        click.echo(f"{len(pool)} runs with {name}: {metric} is {spread}")


if __name__ == "__main__":
    main()
