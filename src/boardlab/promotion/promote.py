"""Copies a run's models into the package, unless they are the demo's, stale, or worse.

Every figure is measured on the copy, as players will run it. Each decision is taken on validation.
"""

import importlib
import shutil
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, read_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, load_params
from boardlab.core.io import half_precision, model_search
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import differences
from boardlab.core.stats.measures import Measure
from boardlab.experiments import metrics, status
from boardlab.promotion import card

HALVING_TOLERANCE = 0.01
"""The share of a validation figure that storing the weights in 16 bits may cost."""


class Packaging(Protocol):
    """What each game's module `packaging` provides.

    It may also have `add_extras`, with the arguments of `copy_models`, to add what belongs to no
    one model once the models are final.
    """

    MEASURES: tuple[str, ...]
    UNSETTLED: str
    LIMITS: str

    def copy_models(self, layout: Layout, params: Params, target: Path) -> list[ModelFolder]:
        """Copy the models that players get. The first is the one that answers by default."""

    def predictions(
        self, folder: ModelFolder, layout: Layout, split: str
    ) -> dict[str, pd.DataFrame]:
        """Return the rows to measure, as `packaged`, and under any other conditions by name."""


class Figure(NamedTuple):
    """One measure of one model, on the test data."""

    model: str
    metric: str
    run: float | None
    packaged: float
    offline: float


def promote(root: Path, game: str, target: Path) -> list[Figure]:
    """Replace the folder `target`, whole or not at all."""
    layout = Layout(game, root)
    params = load_params(root)
    _require_finished(layout, params)
    packaging = cast(Packaging, importlib.import_module(str(GAMES[game].packaging)))
    scorer = _Scorer(layout, packaging)
    figures = []
    with atomic_folder(target) as scratch:
        for copy in packaging.copy_models(layout, params, scratch):
            note(f"Scoring the copy of {game}/{copy.name}.")
            rows, bits = _halve_if_harmless(copy, scorer)
            for incumbent in _incumbents(game, target, copy.name):
                scorer.require_not_worse(rows, incumbent)
            tested = scorer.predictions(copy, "test")
            measured = {name: scorer.figures(each) for name, each in tested.items()}
            about = {"weight_bits": bits, "validation": scorer.figures(rows), "test": measured}
            card.write(copy, layout, about, packaging.UNSETTLED, packaging.LIMITS)
            figures += _beside_the_run(layout, copy.name, measured, packaging.MEASURES)
        if add_extras := getattr(packaging, "add_extras", None):
            add_extras(layout, params, scratch)
    return figures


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


def _incumbents(game: str, target: Path, name: str) -> list[ModelFolder]:
    """Return the packaged model that a new one would replace: its namesake, or the only one."""
    folders = [ModelFolder(game, path.parent) for path in target.glob("*/card.json")]
    return [each for each in folders if each.name == name or len(folders) == 1]


class _Scorer:
    def __init__(self, layout: Layout, packaging: Packaging) -> None:
        self.layout = layout
        self._packaging = packaging

    def predictions(self, folder: ModelFolder, split: str) -> dict[str, pd.DataFrame]:
        """The folder is opened afresh, since its files may have changed."""
        reopened = ModelFolder(folder.game, folder.path, self.layout.root)
        return self._packaging.predictions(reopened, self.layout, split)

    def measures(self, rows: pd.DataFrame) -> dict[str, Measure]:
        known = metrics.MEASURES[self.layout.game]
        return {key: known[key] for key in self._packaging.MEASURES if known[key].count(rows)}

    def figures(self, rows: pd.DataFrame) -> dict[str, Any]:
        figures: dict[str, Any] = {}
        for key, measure in self.measures(rows).items():
            figures[key] = round(measure.value(rows), 4)
            interval = measure.interval(rows)
            figures[f"{key}_95"] = interval and {k: round(v, 4) for k, v in interval.items()}
        return figures

    def require_not_worse(self, rows: pd.DataFrame, incumbent: ModelFolder) -> None:
        theirs = self.predictions(incumbent, "validation")["packaged"]
        item = metrics.ITEMS[self.layout.game]
        ours = _shared(rows, theirs, item)
        theirs = _shared(theirs, rows, item)
        measures = {k: m for k, m in self.measures(ours).items() if m.count(theirs)}
        for key, measure in measures.items():
            old, new = (metrics.score(measure, each) for each in (theirs, ours))
            found = differences.between([old], [new], len(measures))
            if found.direction(measure.higher_is_better) == "worse":
                raise BoardlabError(
                    f"the new model is worse than the packaged {incumbent.name}, so nothing was "
                    f"changed. Its validation {key} is {new.value:.3f} against {old.value:.3f}, "
                    f"a difference of {found.low:+.3f} to {found.high:+.3f}."
                )


def _shared(rows: pd.DataFrame, others: pd.DataFrame, item: list[str]) -> pd.DataFrame:
    return rows.merge(others[item].drop_duplicates(), on=item)


def _halve_if_harmless(copy: ModelFolder, scorer: _Scorer) -> tuple[pd.DataFrame, int]:
    """Return the validation rows of the copy as it is left, and the bits of each weight."""
    whole = scorer.predictions(copy, "validation")["packaged"]
    network = copy.path / "network/model.onnx"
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
