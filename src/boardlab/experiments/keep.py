"""Makes a run's settings the committed ones."""

from pathlib import Path
from typing import Any, NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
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
    """The games whose outputs in the run differ from those in the workspace."""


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
    here = Run(root, runs.WORKSPACE, None)
    games = [
        game for game in games if run.has_measured(game) and run.stages(game) != here.stages(game)
    ]
    lasting = _lasting_outside(root, conf, scope)
    with compose.all_or_nothing(root):
        files = editing.commit(root, values, [key for key in keys if key not in theirs])
        after = flatten(reconcile.configure(root, lasting=lasting).conf)
        wanted = {key: value for key, value in before.items() if key not in keys} | values
        if wrong := metrics.varying([after, wanted]):
            raise BoardlabError(f"{wrong[0]} cannot be set in conf/ alone, so nothing was changed")
    changes = [
        Change(key, before.get(key, ABSENT), theirs.get(key, ABSENT), files[key].as_posix())
        for key in keys
        if key in files
    ]
    return Kept(run, changes, games)


def _lasting_outside(root: Path, conf: Params, scope: tuple[str, ...]) -> Departures:
    """Return the values of params.yaml that the kept run has no say in, such as another game's."""
    try:
        lasting = reconcile.lasting_values(root, conf)
    except reconcile.Undecided as error:
        lasting = error.departures
    return {key: pair for key, pair in lasting.items() if not key.startswith(scope)}
