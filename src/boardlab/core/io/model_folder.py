"""A trained model: one folder, which can be moved anywhere."""

import functools
import hashlib
import json
import pkgutil
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import yaml

from boardlab.core.base import imports, workspace_modules
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.base.files import read_json, write_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.base.stage import Params, built, load_params
from boardlab.core.io import estimators, migrations
from boardlab.core.io.estimators import Estimator
from boardlab.core.io.inference import (
    FORMAT_VERSION,
    MAIN,
    PRETRAINED,
    Network,
    require_file,
    require_format,
)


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
        data = GAMES[self.game].data_label(self.profile)
        return f"{self.name} ({origin}), trained on the {data} data"

    def network(self, fit: str = MAIN, threads: int = 0) -> Network:
        return Network(self.path / "network", fit, threads)

    def predictor(self, fit: str = MAIN) -> Network | Estimator:
        """Return the network, or the estimator that the model has in its place."""
        if not estimators.wiring_file(self.path / "network", fit).exists():
            return self.network(fit)
        is_trusted = self._is_trained_here
        with workspace_modules.importable(self.workspace) if is_trusted else nullcontext():
            return Estimator(self.path / "network", fit, is_trusted)

    @property
    def _is_trained_here(self) -> bool:
        """Whether this is a model of the workspace's own pipeline, whose code the user runs."""
        usual = Layout(self.game, self.workspace).model(self.name)
        is_listed = (self.workspace / "params.yaml").exists() and (
            self.name in load_params(self.workspace)[self.game]["models"]
        )
        return is_listed and usual.resolve() == self.path.resolve()

    @property
    def is_pretrained(self) -> bool:
        """Whether the folder holds the network that its training started from."""
        return (self.path / f"network/{PRETRAINED}.onnx").exists()

    @property
    def weights(self) -> bytes:
        other = self.path / "network/model.skops"
        path = other if other.exists() else self.path / "network/model.onnx"
        return require_file(path).read_bytes()

    @cached_property
    def profile(self) -> str:
        """The data profile that the network was trained on."""
        path = self.path / "network/training.json"
        stored = _read(path) if path.exists() else {}
        return str(migrations.training(stored, Layout(self.game, self.workspace))["profile"])

    @property
    def _network_digest(self) -> str:
        return hashlib.sha256(self.weights).hexdigest()

    @cached_property
    def _stored_calibration(self) -> dict[str, Any]:
        path = self.path / "calibration.json"
        stored = _read(require_file(path))
        require_format(path, stored.get("format_version"))
        layout = Layout(self.game, self.workspace)
        return migrations.calibration(stored, self.path, layout, self._network_digest)

    @property
    def is_calibrated(self) -> bool:
        """Whether the calibration was fitted to this network."""
        if self._stored_calibration["network"] == self._network_digest:
            return True
        self.predictor()  # A damaged network does not match either, and loading it says so.
        return False

    @cached_property
    def calibration(self) -> dict[str, Any]:
        calibration = self._stored_calibration
        if calibration["game"] != self.game:
            raise BoardlabError(f"{self.path} is a {calibration['game']} model, not {self.game}")
        if not self.is_calibrated:
            raise BoardlabError(
                f"{self.path / 'calibration.json'} was fitted to an earlier network than the one "
                f"beside it. Finish the run: boardlab run {self.game}"
            )
        return calibration

    def save_calibration(self, fitted: dict[str, Any]) -> None:
        """One of the game's own encodings is stored by its name, so that its module can move."""
        about = {
            "format_version": FORMAT_VERSION,
            "game": self.game,
            "network": self._network_digest,
        }
        stored = about | fitted | about
        options = dict(fitted.get("encoding", {}))
        names = {target: name for name, target in GAMES[self.game].encodings.items()}
        if name := names.get(options.pop("_target_", None)):
            stored["encoding"] = {"_name_": name} | options
        write_json(self.path / "calibration.json", stored)

    def copy_for_players(self, path: Path) -> Self:
        """Copy the network and its calibration, without what only training and scoring need."""
        if (self.path / "network/model.skops").exists():
            raise BoardlabError(
                f"{self.name} is not in ONNX, so the players' install cannot run it"
            )
        (path / "network").mkdir(parents=True)
        names = [
            Path("network/model.onnx"),
            Path("network/training.json"),
            Path("calibration.json"),
        ]
        wiring = estimators.wiring_file(Path("network"), MAIN)
        if (self.path / wiring).exists():
            names.append(wiring)
        for name in names:
            shutil.copyfile(self.path / name, path / name)
        return replace(self, path=path)

    def encoding(self) -> Params:
        """Return the encoding's settings. A model from elsewhere must not choose what code runs."""
        path = self.path / "calibration.json"
        stored = self.calibration.get("encoding")
        settings = dict(stored) if isinstance(stored, dict) else {}
        own = GAMES[self.game].encodings
        if target := own.get(str(settings.pop("_name_", None))):
            settings["_target_"] = target
        if "_target_" not in settings:
            raise BoardlabError(
                f"{path} names no encoding of {self.game}, so it was not opened. "
                f"Run: boardlab {self.game} calibrate"
            )
        if "${" in json.dumps(settings):  # OmegaConf would resolve it.
            raise BoardlabError(f"{path} holds an interpolation, so it was not opened")
        foreign = set(imports.targets(settings)) - set(own.values())
        has_own_conf = self.workspace.resolve().is_relative_to(self.path.resolve())
        if foreign and not has_own_conf:  # A conf/ that came with the model vouches for nothing.
            foreign -= _named_in(self.workspace)
        for target in sorted(foreign):
            raise BoardlabError(
                f"{path} asks to run {target}, which is neither one of boardlab's encodings nor "
                "named in this workspace's conf/, so it was not opened"
            )
        return settings

    def encoder(self, settings: Params) -> Callable[..., Any]:
        """Return an encoding's `_target_`, with its options. Only nested targets need Hydra."""
        options = {key: value for key, value in settings.items() if key != "_target_"}
        is_own = set(imports.targets(self.encoding())) <= set(GAMES[self.game].encodings.values())
        with nullcontext() if is_own else workspace_modules.importable(self.workspace):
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
