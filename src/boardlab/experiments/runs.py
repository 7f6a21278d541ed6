"""A run of the pipeline: an experiment, a commit, or the workspace as it stands."""

import hashlib
import io
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from boardlab.core.base import git
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params
from boardlab.settings import code
from boardlab.settings.schema import flatten

WORKSPACE = "workspace"
SWEPT = re.compile(r"(?P<group>(?P<sweep>.+)-(?P<number>\d+))-seed(?P<seed>\d+)")
"""The name of a sweep's experiment."""
TRIAL = re.compile(r".+-trial\d+")
"""The name of one of a search's trials."""
_EXPERIMENT = re.compile(r"refs/exps/(\w{2})/(\w{38})/(.+)")


def is_measured_by(game: str, stage: str) -> bool:
    """Say whether a game's metrics come from a stage, named as DVC names it."""
    feeding = {f"{game}-{each.name}" for each in GAMES[game].stages if each.feeds_metrics}
    return stage.partition("@")[0] in feeding


@dataclass
class Run:
    root: Path
    name: str
    commit: str | None
    """The run's commit, or None for the workspace."""
    baseline: str | None = None
    """The commit that an experiment started from."""
    message: str = ""

    def text(self, path: Path | str) -> str | None:
        """Return a file that git holds."""
        if self.commit:
            return git.text_at(self.root, self.commit, path)
        return (self.root / path).read_text("utf-8") if (self.root / path).exists() else None

    def output(self, path: Path) -> bytes | None:
        """Return a file that DVC holds, from its cache or its remote."""
        if not self.commit:
            return (self.root / path).read_bytes() if (self.root / path).exists() else None
        from dvc.exceptions import DvcException

        try:
            return self._files.read_bytes(path.as_posix())
        except (OSError, DvcException):
            return None

    @cached_property
    def _files(self) -> Any:
        from dvc.api import DVCFileSystem

        return DVCFileSystem(str(self.root), rev=self.commit)

    @cached_property
    def params(self) -> Params:
        if not (params := yaml.safe_load(self.text("params.yaml") or "")):
            raise BoardlabError(f"{self.name} has no params.yaml")
        return params

    @cached_property
    def lock(self) -> dict[str, Any]:
        return (yaml.load(self.text("dvc.lock") or "", yaml.CSafeLoader) or {}).get("stages", {})

    def metrics(self, game: str) -> dict[str, Any]:
        return json.loads(self.text(Layout(game).metrics) or "{}")

    def stages(self, game: str) -> dict[str, Any]:
        """Return a game's entries in dvc.lock, without those of removed models."""
        models = {"", *self.params[game]["models"]}
        return {
            name: stage
            for name, stage in sorted(self.lock.items())
            if name.startswith(f"{game}-") and name.partition("@")[2] in models
        }

    def _measuring(self, game: str) -> list[dict[str, Any]]:
        return [stage for name, stage in self.stages(game).items() if is_measured_by(game, name)]

    def _used(self, game: str) -> list[tuple[str, Any]]:
        read = (s.get("params", {}).get("params.yaml", {}) for s in self._measuring(game))
        return [pair for params in read if params for pair in flatten(params).items()]

    def settings(self, game: str) -> dict[str, Any]:
        """Return what the game's stages ran with. `code` is a digest of their code."""
        digests = [
            dep["md5"]
            for stage in self._measuring(game)
            for dep in stage.get("deps", ())
            if dep["path"].startswith(f"{code.FOLDER}/")
        ]
        return dict(self._used(game)) | {
            "code": hashlib.sha256(repr(digests).encode()).hexdigest()[:7]
        }

    def has_measured(self, game: str) -> bool:
        """Say whether the game's stages, as far as `predict`, ran with this run's settings."""
        given = flatten(self.params)
        is_current = all(given.get(key) == value for key, value in self._used(game))
        return is_current and f"{game}-predict" in self.lock

    def data(self, game: str) -> tuple[Any, Any]:
        """Return the digest of the game's sources, and the settings that split them."""
        download = self.lock.get(f"{game}-download", {})
        clean = self.lock.get(f"{game}-clean", {})
        return [out["md5"] for out in download.get("outs", ())], clean.get("params")

    def predictions(self, game: str, model: str) -> pd.DataFrame | None:
        folder = Layout(game).predictions
        name = f"{model}.parquet"
        data = self.output(folder / name) or self.output(folder / "baselines" / name)
        rows = pd.read_parquet(io.BytesIO(data)) if data else None
        return rows if rows is not None and "split" in rows else None

    def curve(self, game: str, model: str) -> tuple[str, pd.Series] | None:
        """Return the loss by epoch: on validation, or else in training."""
        for split in ("validation", "train"):
            if data := self.output(Layout(game).curves(model) / f"plots/metrics/{split}/loss.tsv"):
                return split, pd.read_csv(io.BytesIO(data), sep="\t", index_col="step").loss
        return None


def experiments(root: Path) -> list[Run]:
    """Return the experiments of every commit, the oldest first."""
    fields = "--format=%(objectname) %(refname) %(subject)"
    lines = git.ask(root, "for-each-ref", "--sort=committerdate", fields, "refs/exps") or ""
    found = []
    for commit, ref, message in (f"{line} ".split(" ", 2) for line in lines.splitlines()):
        if parts := _EXPERIMENT.fullmatch(ref):
            found.append(Run(root, parts[3], commit, parts[1] + parts[2], message.strip()))
    return found


def commit_of(root: Path, revision: str) -> str | None:
    found = git.ask(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    return found and found.strip()


def of_sweep(root: Path, name: str) -> list[Run]:
    """Return the runs of a sweep, one of its groups or an experiment, if there is such."""
    newest = {run.name: run for run in experiments(root)}
    if name in newest:
        return [newest[name]]
    swept = [
        (int(parts["number"]), int(parts["seed"]), run)
        for run in newest.values()
        if (parts := SWEPT.fullmatch(run.name)) and name in (parts["sweep"], parts["group"])
    ]
    return [run for *_, run in sorted(swept, key=lambda each: each[:2])]


def named(root: Path, name: str) -> list[Run]:
    """Return the runs of a sweep, one of its groups, an experiment or a revision."""
    if name == WORKSPACE:
        return [Run(root, name, None)]
    if swept := of_sweep(root, name):
        return swept
    if commit := commit_of(root, name):
        return [Run(root, name, commit)]
    raise BoardlabError(
        f"{name} is no sweep, experiment or revision here, and not all the names are models of one "
        "game. See `dvc exp list --all-commits`."
    )
