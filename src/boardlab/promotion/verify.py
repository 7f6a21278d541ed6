"""Scores the packaged models on the public test data again, and holds them to their cards.

The data is fetched and cleaned in a scratch folder, with the package's own settings. So the answer
is the same in any folder, and no workspace is touched.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from boardlab.core.base import programs
from boardlab.core.base.console import note
from boardlab.core.base.description import CLEAN, DOWNLOAD
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, sha256, write_text
from boardlab.core.base.layout import Layout
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.io import first_use
from boardlab.core.io.model_folder import ModelFolder
from boardlab.promotion.scoring import Scorer
from boardlab.settings import compose, template


class Check(NamedTuple):
    game: str
    model: str
    condition: str
    metric: str
    stated: float
    measured: float
    tolerance: float
    holds: bool


def verify(game: str, package: Path | None = None) -> list[Check]:
    """`package` holds the promoted models, and by default is the package's own folder."""
    cards = sorted((package or packaged_folder(game)).resolve().glob("*/card.json"))
    if not cards:
        raise BoardlabError(f"{package or 'the package'} has no promoted model of {game}")
    if first_use.is_switched_off():
        raise BoardlabError("the figures need the models' downloads, which BOARDLAB_OFFLINE stops")
    for card in cards:
        _require_whole(card)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        _clean_public_data(root, game, read_json(cards[0])["config"]["split"])
        scorer = Scorer(Layout(game, root))
        return [check for card in cards for check in _checks(scorer, card)]


def _require_whole(card: Path) -> None:
    for name, digest in read_json(card)["sha256"].items():
        path = card.parent / name
        if not path.is_file() or sha256(path) != digest:
            raise BoardlabError(f"{path} is not the file that its card describes")


def _clean_public_data(root: Path, game: str, split: dict[str, float]) -> None:
    template.copy_to(root)
    params = compose.composed(root, ["data=public"])
    params[game]["split"] = split
    write_text(root / "params.yaml", yaml.safe_dump(params))
    for stage in (DOWNLOAD, CLEAN):
        module = f"boardlab.{game}.stages.{stage.name}"
        # As for a queued experiment, a relative mirror is relative to the folder named DVC_ROOT.
        programs.run(root, "python", "-m", module, DVC_ROOT=str(Path.cwd()))


def _checks(scorer: Scorer, card: Path) -> Iterator[Check]:
    game = scorer.layout.game
    folder = ModelFolder(game, card.parent)
    note(f"Scoring {game}/{folder.name}.")
    measured = scorer.tested(folder)
    tolerance = scorer.packaging.TOLERANCE
    for condition, figures in read_json(card)["promoted"]["test"].items():
        for metric in (key for key in scorer.packaging.MEASURES if key in figures):
            stated = figures[metric]
            found = measured[condition][metric]
            holds = round(abs(found - stated), 6) <= tolerance
            yield Check(game, folder.name, condition, metric, stated, found, tolerance, holds)
