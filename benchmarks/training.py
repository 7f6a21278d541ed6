"""Training speed beside a bare PyTorch loop over ready tensors, for both reference CNNs.

Ours is a whole fit: making the Trainer, shuffling, logging, progress and checkpoints. The bare
loop slices float tensors that are already in memory, planes and all.
Turns alternate, so that a busy machine slows both alike, and the median ratio is kept.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

import click
import torch
from torch.nn import functional

from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import build, load_params
from boardlab.core.io import tensors
from boardlab.core.training.data import ArrayData
from boardlab.core.training.fitting import Fit

TURNS = 21


def bare(config: dict, arrays: dict, rows: torch.Tensor, size: int) -> float:
    module = build(config["network"])
    optimizer = build(config["train"]["optimizer"], module.parameters())
    data = {name: torch.from_numpy(array[rows]) for name, array in arrays.items()}
    if "corner" in data:
        ready = (data["corner"].float(), data["move"])
        loss = functional.cross_entropy
        forward = lambda corner: module(corner)[0]  # noqa: E731
    else:
        features = torch.cat([data["rating"][:, None], data["features"].float()], 1)
        ready = (module.planes(data["board"]), features, data["target"])
        loss = functional.mse_loss
        forward = module.from_planes
    start = time.perf_counter()
    for *inputs, target in zip(*(each.split(size) for each in ready), strict=True):
        optimizer.zero_grad()
        loss(forward(*inputs), target).backward()
        optimizer.step()
    return time.perf_counter() - start


def ours(config: dict, arrays: dict, rows: torch.Tensor, size: int) -> float:
    module = build(config["network"])
    data = ArrayData(arrays, rows, None, size, 0)
    recipe = config["train"] | {"epochs": 1, "patience": None}
    with tempfile.TemporaryDirectory() as folder:
        fit = Fit("benchmark", recipe, {"precision": "32-true"}, "cpu", Path(folder, "checkpoint"))
        start = time.perf_counter()
        fit.run(module, data)
        return time.perf_counter() - start


@click.command(help=__doc__)
@click.option("--steps", default=192, show_default=True, help="In each turn.")
def main(steps: int) -> None:
    results = []
    for game in ("go", "scrabble"):
        config = load_params()[game]["models"]["reference"]
        arrays, splits, _ = tensors.load(Layout(game).tensors("reference"))
        for size in (256, 32):
            chosen = splits["train"][: steps * size]
            runs = [
                [loop(config, arrays, chosen, size) for loop in (bare, ours)] for _ in range(TURNS)
            ]
            speeds = (round(len(chosen) / median(t)) for t in zip(*runs, strict=True))
            ratios = [theirs / mine for theirs, mine in runs]
            results.append((game, size, *speeds, median(ratios), min(ratios), max(ratios)))
    header = ("CNN", "batch", "bare, samples/s", "ours", "ratio", "least", "most")
    click.echo(table(header, results, 2))


if __name__ == "__main__":
    main()
