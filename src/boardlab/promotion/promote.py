"""Copies a run's models into the package, unless they are the demo's, stale, or worse.

Every figure is the copy's, as players will run it. Each decision is taken on validation.
"""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, read_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, load_params
from boardlab.core.io import half_precision, model_search
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats.measures import Measure
from boardlab.experiments import status
from boardlab.promotion import card
from boardlab.promotion.scoring import Scorer

HALVING_TOLERANCE = 0.01
"""The share of a validation figure that storing the weights in 16 bits may cost."""


class Figure(NamedTuple):
    """One measure of one model, on the test data."""

    model: str
    metric: str
    run: float | None
    packaged: float
    offline: float


def promote(root: Path, game: str, target: Path, only: str | None = None) -> list[Figure]:
    """Replace the folder `target`, whole or not at all. With `only`, its other models stay."""
    layout = Layout(game, root)
    params = load_params(root)
    _require_finished(layout, params)
    scorer = Scorer(layout)
    packaging = scorer.packaging
    figures = []
    with atomic_folder(target) as scratch:
        copies = packaging.copy_models(layout, params, scratch)
        chosen = _keep_only(only, copies) if only else copies
        for copy in chosen:
            note(f"Scoring the copy of {game}/{copy.name}.")
            rows, bits = _halve_if_harmless(copy, scorer)
            for incumbent in _incumbents(game, target, copy.name, copy is copies[0]):
                scorer.require_not_worse(rows, incumbent)
            measured = scorer.tested(copy)
            about = {"weight_bits": bits, "validation": scorer.figures(rows), "test": measured}
            card.write(copy, layout, about, packaging.UNSETTLED, packaging.LIMITS)
            figures += _beside_the_run(layout, copy.name, measured, packaging.MEASURES)
        if copies[0] not in chosen:
            _copy_the_rest(target, scratch)
        elif add_extras := getattr(packaging, "add_extras", None):
            add_extras(layout, params, scratch, target)
    return figures


def _keep_only(name: str, copies: list[ModelFolder]) -> list[ModelFolder]:
    """Delete the copies of the other models."""
    names = [copy.name for copy in copies]
    if name not in names:
        raise BoardlabError(f"{name!r} cannot be promoted; this run offers {', '.join(names)}")
    for copy in copies:
        if copy.name != name:
            shutil.rmtree(copy.path)
    return [copies[names.index(name)]]


def _copy_the_rest(replaced: Path, target: Path) -> None:
    """The extras go with the model that answers by default, so they stay while it does."""
    for path in replaced.glob("*"):
        if not (kept := target / path.name).exists():
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, kept)


def _require_finished(layout: Layout, params: Params) -> None:
    game = layout.game
    advice = f"First: boardlab run {game} --data public"
    for name in params[game]["models"]:
        profile = ModelFolder(game, layout.model(name), layout.root).profile
        if not layout.network(name).exists():
            raise BoardlabError(f"{game}/{name} has not been trained here. {advice}")
        if not model_search.is_real(profile):
            raise BoardlabError(f"{game}/{name} was trained on the {profile} data. {advice}")
    stale = sorted(each for each in status.stale_stages(layout.root) if each.startswith(f"{game}-"))
    if stale:
        raise BoardlabError(f"the run is stale: {stale[0]} is out of date. {advice}")


def _incumbents(game: str, target: Path, name: str, is_default: bool) -> list[ModelFolder]:
    """Return the packaged model that a new one would replace.

    That is its namesake. One that answers by default also replaces a sole model of any name.
    """
    folders = [ModelFolder(game, path.parent) for path in target.glob("*/card.json")]
    return [each for each in folders if each.name == name or (is_default and len(folders) == 1)]


def _halve_if_harmless(copy: ModelFolder, scorer: Scorer) -> tuple[pd.DataFrame, int]:
    """Return the validation rows of the copy as it is left, and the bits of each weight."""
    whole = scorer.predictions(copy, "validation")["packaged"]
    network = copy.path / "network/model.onnx"
    if half_precision.is_in_eight_bits(network):
        return whole, 8
    calibration = copy.calibration
    if not half_precision.halve(network):
        return whole, 32
    copy.save_calibration(calibration)
    halved = scorer.predictions(copy, "validation")["packaged"]
    if all(_holds(measure, whole, halved) for measure in scorer.measures(whole).values()):
        return halved, 16
    note(f"notice: {copy.name} is worse with 16-bit weights, so they keep 32")
    shutil.copyfile(scorer.layout.network(copy.name) / network.name, network)
    copy.save_calibration(calibration)
    return whole, 32


def _holds(measure: Measure, whole: pd.DataFrame, halved: pd.DataFrame) -> bool:
    change = measure.value(halved) - measure.value(whole)
    loss = -change if measure.higher_is_better else change
    return loss <= HALVING_TOLERANCE * measure.value(whole)


def _beside_the_run(
    layout: Layout, model: str, measured: dict[str, dict[str, Any]], keys: tuple[str, ...]
) -> list[Figure]:
    of_run = read_json(layout.metrics)[model]
    packaged = measured["packaged"]
    offline = measured.get("offline", packaged)
    return [
        Figure(model, key, of_run.get(key), packaged[key], offline[key])
        for key in keys
        if key in packaged
    ]
