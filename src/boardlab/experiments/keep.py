"""Makes a run's settings the committed ones, and its outputs the workspace's."""

import io
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from boardlab.core.base import git, programs
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_text
from boardlab.core.base.layout import GAMES, Layout
from boardlab.core.base.stage import Params
from boardlab.experiments import metrics, runs
from boardlab.experiments.runs import Run
from boardlab.settings import compose, editing, reconcile
from boardlab.settings.compose import ABSENT
from boardlab.settings.lock import Departures
from boardlab.settings.schema import flatten


class Change(NamedTuple):
    key: str
    was: Any
    now: Any
    file: str


class Kept(NamedTuple):
    run: Run
    changes: list[Change]
    games: list[str]
    """Whose outputs were restored."""


def keep(root: Path, name: str) -> Kept:
    """Of a group, the first seed is kept: the best one's lead over the others is luck."""
    run, *others = runs.named(root, name)
    parts = runs.SWEPT.fullmatch(run.name)
    if parts and others and name == parts["sweep"]:
        raise BoardlabError(
            f"{name} is a whole sweep. Name a group of it, such as {parts['group']}"
        )
    words = run.message.split()
    games = words[2:3] if words[:2] == ["boardlab", "sweep"] else list(GAMES)
    conf = compose.composed(root)
    before = flatten(conf)
    theirs = flatten(run.params)
    scope = (*(f"{game}." for game in games), "trainer.", "data.profile")
    scope += tuple(f"data.{game}." for game in games)
    keys = [k for k in metrics.varying([before, theirs]) if k.startswith(scope)]
    if data := [key for key in keys if key.startswith("data.")]:
        raise BoardlabError(
            f"{name} has other data than this workspace: {data[0]} is {theirs.get(data[0])} there, "
            f"and {before.get(data[0])} here. Choose that data with `boardlab configure` first."
        )
    if parts:  # What was swept belongs in conf/, even if it is the same in conf/local/.
        swept = metrics.varying([flatten(each.params) for each in runs.named(root, parts["sweep"])])
        keys += [key for key in swept if key not in keys and not metrics.is_seed(key)]
    values = {key: theirs[key] for key in keys if key in theirs}
    games = [game for game in games if run.commit and run.has_measured(game)]
    lasting = _lasting_outside(root, conf, scope)
    with _all_or_nothing(root):
        files = editing.commit(root, values, [key for key in keys if key not in theirs])
        after = flatten(reconcile.configure(root, lasting=lasting).conf)
        wanted = {key: value for key, value in before.items() if key not in keys} | values
        if wrong := metrics.varying([after, wanted]):
            raise BoardlabError(f"{wrong[0]} cannot be set in conf/ alone, so nothing was changed")
        restored = _restore(run, games)
    changes = [
        Change(key, before.get(key, ABSENT), theirs.get(key, ABSENT), files[key].as_posix())
        for key in keys
        if key in files
    ]
    return Kept(run, changes, restored)


def _lasting_outside(root: Path, conf: Params, scope: tuple[str, ...]) -> Departures:
    """The values of params.yaml that the kept run has no say in, such as another game's."""
    try:
        lasting = reconcile.lasting_values(root, conf)
    except reconcile.Undecided as error:
        lasting = error.departures
    return {key: pair for key, pair in lasting.items() if not key.startswith(scope)}


def _restore(run: Run, games: list[str]) -> list[str]:
    """Take some games' stages into dvc.lock, with their files in git, and check them out."""
    root, editor, text = run.root, YAML(), io.StringIO()
    editor.preserve_quotes = True
    lock, theirs = (editor.load(r.text("dvc.lock") or "") for r in (Run(root, "", None), run))
    lock = lock or {"schema": "2.0", "stages": {}}
    restored: list[str] = []
    targets: list[str] = []
    for game in games:
        stages = {name: theirs["stages"][name] for name in run.stages(game)}
        if all(lock["stages"].get(name) == stage for name, stage in stages.items()):
            continue
        lock["stages"].update(stages)
        layout = Layout(game)
        plots = git.ask(root, "ls-tree", "-r", "--name-only", str(run.commit), str(layout.plots))
        for path in (str(layout.metrics), *(plots or "").splitlines()):
            write_text(root / path, run.text(path) or "")
        restored.append(game)
        targets += stages
    if targets:
        editor.dump(lock, text)
        write_text(root / "dvc.lock", text.getvalue())
        if fault := _checkout(root, *targets):
            raise BoardlabError(f"{run.name} was not kept, as DVC could not restore it: {fault}")
    return restored


def _checkout(root: Path, *stages: str) -> str | None:
    done = subprocess.run(
        ["dvc", "checkout", *stages],
        cwd=root,
        env=programs.environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    return done.stderr.strip() if done.returncode else None


@contextmanager
def _all_or_nothing(root: Path) -> Iterator[None]:
    def files() -> dict[Path, bytes]:
        patterns = ("conf/**/*.yaml", "params.yaml", "params.lock", "dvc.lock", "metrics/**/*.*")
        return {path: path.read_bytes() for each in patterns for path in root.glob(each)}

    before = files()
    try:
        yield
    except BaseException:
        after = files()
        for path in after.keys() - before.keys():
            path.unlink()
        for path, data in before.items():
            if after.get(path) != data:
                path.write_bytes(data)
        if after.get(root / "dvc.lock") != before.get(root / "dvc.lock"):
            _checkout(root, "--allow-missing")
        raise
