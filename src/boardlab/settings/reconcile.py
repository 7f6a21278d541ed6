"""Decides which settings a run uses when `conf/` and `params.yaml` disagree.

A run uses what the user last gave, or stops. An edit of `conf/` reaches `params.yaml` before any
stage reads it. A value that was edited into `params.yaml`, or applied from an experiment, lasts
until `conf/` changes that key, `boardlab keep` moves it there, or a bare `configure` drops it.
A value from `dvc exp run -S` is dropped the next time that `conf/` is composed.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from omegaconf import OmegaConf

from boardlab.core.base import git
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_text
from boardlab.core.base.stage import Params, load_params
from boardlab.settings import code, compose, editing, layers, lock, overridden
from boardlab.settings.lock import Departures, Lock, Overridden
from boardlab.settings.schema import flatten

_APPLIED = "refs/exps/exec/EXEC_APPLY"
"""Where DVC notes the experiment that it last applied."""
_KEEP_OR_DROP = (
    "To write them to conf/: boardlab keep workspace\n"
    "To go back to what conf/ says: boardlab configure"
)


class Undecided(BoardlabError):
    """`conf/` and `params.yaml` disagree, and nothing shows which of them is meant."""

    def __init__(self, departures: Departures) -> None:
        super().__init__(
            "conf/ and params.yaml disagree, and both may have been edited:\n"
            f"{_table(departures)}\n"
            "To train what conf/ says: boardlab configure && dvc repro\n"
            "To write params.yaml's values to conf/ instead: boardlab keep workspace"
        )
        self.departures = departures


@dataclass
class Plan:
    """What `conf/` composes to, the settings to run, and the reasons that they differ."""

    conf: Params
    params: Params
    lasting: Departures = field(default_factory=dict)
    tried: Departures = field(default_factory=dict)


def for_repro(root: Path) -> Plan:
    """Return the settings of `dvc repro`. With no edit, they are `params.yaml` itself."""
    params = load_params(root)
    conf = compose.composed(root)
    last = lock.read(root)
    if last is None and params != conf:
        raise Undecided(compose.differences(conf, params))
    if last and lock.digest(params) == last.params and lock.digest(conf) in last.conf:
        return Plan(conf, params, last.lasting, last.tried)
    return _plan(conf, lasting_values(root, conf))


def lasting_values(root: Path, conf: Params) -> Departures:
    """Return the values of `params.yaml` that `conf` lacks, and that a run must not undo."""
    last = lock.read(root)
    if last is None or not (root / "params.yaml").exists():
        return {}
    params = load_params(root)
    if params == conf:
        return {}
    if lock.digest(params) == last.params:
        return _recorded(root, last, conf)
    # The times tell a hand edit from this: git restored both, and conf/ got the same edit again.
    if lock.digest(conf) in last.conf and _is_saved_after_conf(root):
        return compose.differences(conf, params)
    raise Undecided(compose.differences(conf, params))


def _is_saved_after_conf(root: Path) -> bool:
    newest = max(path.stat().st_mtime_ns for path in root.glob("conf/**/*.yaml"))
    return (root / "params.yaml").stat().st_mtime_ns >= newest


def _recorded(root: Path, last: Lock, conf: Params) -> Departures:
    """An experiment's values last once it has been applied or committed."""
    texts = (git.text_at(root, revision, "params.yaml") for revision in ("HEAD", _APPLIED))
    is_adopted = last.tried and any(
        lock.digest(yaml.safe_load(text)) == last.params for text in texts if text
    )
    return _unchanged_in(conf, last.lasting | last.tried if is_adopted else last.lasting)


def _unchanged_in(conf: Params, departures: Departures) -> Departures:
    """Leave out the keys that have been edited in `conf/` since, as that is the later word."""
    values = flatten(conf)
    return {
        key: (in_conf, in_params)
        for key, (in_conf, in_params) in departures.items()
        if values.get(key, compose.ABSENT) == in_conf
    }


def _plan(conf: Params, lasting: Departures) -> Plan:
    lasting = _unchanged_in(conf, lasting)
    params = copy.deepcopy(conf)
    for key, (_, value) in lasting.items():
        if value == compose.ABSENT:
            compose.drop(params, key)
    for key, (_, value) in lasting.items():
        if value != compose.ABSENT:
            editing.put(params, key, value)
    return Plan(conf, params, lasting)


def adopt(root: Path, plan: Plan) -> None:
    """Write a plan to `params.yaml` and `params.lock`, if it is valid and ignores no edit."""
    compose.validate(plan.params, root)
    surveyed = _survey(root, plan.params)
    _announce(load_params(root), plan.params)
    _save(root, plan, surveyed)
    _announce_lasting(plan)


def for_dry_run(root: Path, overrides: Sequence[str]) -> Params:
    """Return the settings that `boardlab run` would use, with nothing saved."""
    lasting = lasting_values(root, compose.composed(root))
    params = _plan(compose.composed(root, overrides), lasting).params
    compose.validate(params, root)
    _survey(root, params, overrides)
    return params


def before_run(root: Path, overrides: Sequence[str]) -> None:
    """Compose for `boardlab run`, which keeps the lasting values."""
    conf = compose.composed(root)
    plan = _plan(conf, lasting_values(root, conf))
    if overrides or not (root / "params.yaml").exists():
        _survey(root, _plan(compose.composed(root, overrides), plan.lasting).params, overrides)
        configure(root, overrides, lasting=plan.lasting)
    else:
        adopt(root, plan)
        code.drop_dead_links(root)


def configure(
    root: Path,
    overrides: Sequence[str] = (),
    reset: bool = False,
    lasting: Departures | None = None,
) -> Plan:
    """Save `overrides`, and make `params.yaml` what `conf/` says.

    It keeps the values in `lasting`, apart from those that an override is about.
    """
    try:
        before = load_params(root)
    except BoardlabError:
        before = {}
    named = tuple(f"{compose.key_of(override)}." for override in overrides)
    kept = {key: pair for key, pair in (lasting or {}).items() if not f"{key}.".startswith(named)}
    plan = _plan(compose.configure(root, overrides, reset), kept)
    if before:
        _announce(before, plan.params)
    _save(root, plan, _survey(root, plan.params, stops=False))
    _announce_lasting(plan)
    return plan


def before_experiment(root: Path, origin: Path) -> None:
    """Note the values of `-S`, and stop if DVC's composing has undone a lasting one.

    `root` is the workspace, `origin`, or the copy of it in which a queued experiment runs.
    """
    params = load_params(root)
    conf = compose.composed(root)
    last = lock.read(root)
    earlier = last.overridden if last else {}
    lasting = _recorded(origin, last, conf) if last else {}
    departures = compose.differences(conf, params)
    if undone := {key: pair for key, pair in lasting.items() if key not in departures}:
        _save(root, _plan(conf, lasting), earlier)
        raise BoardlabError(
            "`dvc exp run` starts from conf/, so it would undo these values of params.yaml:\n"
            f"{_table(undone)}\n{_KEEP_OR_DROP}"
        )
    plan = Plan(conf, params)
    for key, pair in departures.items():
        (plan.lasting if key in lasting else plan.tried)[key] = pair
    # Saved first, so that the values of a refused experiment do not pass for a hand edit.
    _save(root, plan, earlier)
    compose.validate(params, root)
    _save(root, plan, _survey(root, params))


def before_sweep(root: Path) -> None:
    """Stop unless `conf/`, from which every run of a sweep starts, has the current settings."""
    conf = compose.composed(root)
    if lasting := lasting_values(root, conf):
        raise BoardlabError(
            "a sweep starts from conf/, so it would leave out these values of params.yaml:\n"
            f"{_table(lasting)}\n{_KEEP_OR_DROP}"
        )
    _survey(root, conf)


def _survey(
    root: Path, params: Params, overrides: Sequence[str] = (), stops: bool = True
) -> Overridden:
    """Return the overridden values. An edit of one stops each run until `configure` names it."""
    used = layers.read(root, overrides)
    ignored = "\n".join(overridden.edits(getattr(lock.read(root), "overridden", {}), used, params))
    if ignored and stops:
        raise BoardlabError(f"{ignored}\nTo go on without it: boardlab configure")
    if ignored:
        note(f"notice: {ignored}")
    return overridden.survey(used)


def _save(root: Path, plan: Plan, surveyed: Overridden) -> None:
    if plan.params != load_params(root):
        write_text(root / "params.yaml", OmegaConf.to_yaml(plan.params))
    confs = [plan.conf]
    if (root / compose.LOCAL).exists():  # A clone lacks the file, which is no edit of conf/.
        confs.append(compose.composed(root, ["~local"]))
    saved = Lock(
        params=lock.digest(plan.params),
        conf=[lock.digest(conf) for conf in confs],
        lasting=plan.lasting,
        tried=plan.tried,
        overridden=surveyed,
    )
    lock.write(root, saved)


def _announce(before: Params, after: Params) -> None:
    """Name each value of `params.yaml` that is replaced. A profile stands for its sources."""
    changes = compose.differences(before, after)
    if "data.profile" in changes:
        sources = [key for key in changes if key.startswith("data.") and key != "data.profile"]
        changes = {key: pair for key, pair in changes.items() if key not in sources}
    if changes:
        note(f"params.yaml now follows conf/:\n{_table(changes, 'was', 'is')}")


def _announce_lasting(plan: Plan) -> None:
    if plan.lasting:
        note(f"params.yaml keeps values of its own:\n{_table(plan.lasting)}\n{_KEEP_OR_DROP}")


def _table(pairs: Departures, first: str = "conf/", second: str = "params.yaml") -> str:
    rows = [(key, str(one)[:40], str(other)[:40]) for key, (one, other) in pairs.items()]
    return table(("key", first, second), rows)
