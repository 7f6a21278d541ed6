"""A trained model: one folder, which can be moved anywhere."""

import functools
import hashlib
import json
import pkgutil
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import yaml

from boardlab.core.base import imports, profiles
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.base.files import read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.base.stage import Params, built
from boardlab.core.io.inference import (
    FORMAT_VERSION,
    PRETRAINED,
    Network,
    require_file,
    require_format,
)

_PACKAGES_OWN = {
    "boardlab.go.encodings.corner.Corner",
    "boardlab.go.encodings.fight.encoding.Fight",
    "boardlab.go.encodings.reading.encoding.Reading",
    "boardlab.scrabble.encodings.choices.encoding.encode",
    "boardlab.scrabble.encodings.writeup.encode",
}


@dataclass(frozen=True)
class ModelFolder:
    game: str
    path: Path
    workspace: Path = Path()

    @classmethod
    def of_stage(cls, game: str, model: str) -> Self:
        return cls(game, Layout(game).model(model))

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def is_packaged(self) -> bool:
        return self.path.resolve().parent == packaged_folder(self.game).resolve()

    @property
    def description(self) -> str:
        """Say which model this is. Pages are shared with others, so it gives no path."""
        origin = "packaged" if self.is_packaged else "local"
        is_synthetic = self.profile == "demo" and self.game != "tictactoe"
        data = "synthetic demo" if is_synthetic else self.profile
        return f"{self.name} ({origin}), trained on the {data} data"

    def network(self, fit: str = "model", threads: int = 0) -> Network:
        return Network(self.path / "network", fit, threads)

    @property
    def is_pretrained(self) -> bool:
        """Whether the folder holds the network that its training started from."""
        return (self.path / f"network/{PRETRAINED}.onnx").exists()

    @property
    def weights(self) -> bytes:
        return require_file(self.path / "network/model.onnx").read_bytes()

    @cached_property
    def profile(self) -> str:
        """What the network was trained on. Format 1 does not say; its workspace's metrics do."""
        for path, key in (
            (self.path / "network/training.json", "profile"),
            (Layout(self.game, self.workspace).metrics, "data"),
        ):
            if path.exists() and key in (about := _read(path)):
                return str(about[key])
        return profiles.UNKNOWN

    @property
    def is_calibrated(self) -> bool:
        """Whether the calibration was fitted to this network. Format 1 does not say."""
        fitted_to = _read(require_file(self.path / "calibration.json")).get("network")
        if fitted_to in (None, hashlib.sha256(self.weights).hexdigest()):
            return True
        self.network()  # A damaged network does not match either, and loading it says so.
        return False

    @cached_property
    def calibration(self) -> dict[str, Any]:
        path = self.path / "calibration.json"
        calibration = _read(require_file(path))
        require_format(path, calibration.get("format_version"))
        if calibration.get("game", self.game) != self.game:
            raise BoardlabError(f"{self.path} is a {calibration['game']} model, not {self.game}")
        if not self.is_calibrated:
            raise BoardlabError(
                f"{path} was fitted to an earlier network than the one beside it. "
                f"Finish the run: boardlab run {self.game}"
            )
        return calibration

    def save_calibration(self, fitted: dict[str, Any]) -> None:
        digest = hashlib.sha256(self.weights).hexdigest()
        about = {"format_version": FORMAT_VERSION, "game": self.game, "network": digest}
        write_json(self.path / "calibration.json", about | fitted | about)

    def copy_for_players(self, path: Path) -> Self:
        """Copy the network and its calibration, without what only training and scoring need."""
        (path / "network").mkdir(parents=True)
        for name in ("network/model.onnx", "network/training.json", "calibration.json"):
            shutil.copyfile(self.path / name, path / name)
        return replace(self, path=path)

    def encoding(self) -> Params:
        """The encoding's settings. A model from elsewhere must not choose what code runs."""
        path, settings = self.path / "calibration.json", self.calibration.get("encoding")
        if not isinstance(settings, dict) or "_target_" not in settings:
            raise BoardlabError(f"{path} names no encoding. Run: boardlab {self.game} calibrate")
        if "${" in json.dumps(settings):  # OmegaConf would resolve it.
            raise BoardlabError(f"{path} holds an interpolation, so it was not opened")
        foreign = set(imports.targets(settings)) - _PACKAGES_OWN
        for target in sorted(foreign and foreign - _named_in(self.workspace)):
            raise BoardlabError(
                f"{path} asks to run {target}, which is neither one of boardlab's encodings nor "
                "named in this workspace's conf/, so it was not opened"
            )
        return settings


def encoder(settings: Params) -> Callable[..., Any]:
    """Return an encoding's `_target_`, with its options. Only nested targets need Hydra."""
    options = {key: value for key, value in settings.items() if key != "_target_"}
    if any(imports.targets(options)):
        options = built(options)
    try:
        return functools.partial(pkgutil.resolve_name(settings["_target_"]), **options)
    except (ImportError, AttributeError, ValueError) as error:
        raise BoardlabError(f"{settings['_target_']} cannot be loaded: {error}") from None


def _named_in(workspace: Path) -> set[str]:
    """`params.yaml` counts too, as `dvc exp run -S` may have named one there."""
    paths = (*workspace.glob("conf/**/*.yaml"), *workspace.glob("params.yaml"))
    return set(imports.targets([yaml.safe_load(path.read_bytes()) for path in paths]))


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(read_json(path))
    except (ValueError, TypeError):
        raise Damaged(path) from None
