"""Says which stages a run would make again, and changes nothing."""

from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from boardlab.core.base.console import some_of
from boardlab.core.base.stage import Params
from boardlab.experiments import runs, status
from boardlab.settings import compose


class Step(NamedTuple):
    stage: str
    is_certain: bool
    """If not, it runs only if an earlier stage gives other outputs than before."""
    cause: str


def steps(root: Path, params: Params, game: str | None) -> list[Step]:
    """Return the stages that a run with `params` would not skip, in the order of `dvc.yaml`."""
    lock = runs.Run(root, runs.WORKSPACE, None).lock
    stale = status.stale_stages(root)
    edited = status.edited_code(root, params)
    found: dict[str, Step] = {}
    for name in _stages(root, params, game):
        if name not in lock:
            found[name] = Step(name, True, "it has never run")
        elif keys := _changed_settings(lock[name], params):
            found[name] = Step(name, True, f"settings: {keys}")
        elif files := edited.get(name.partition("@")[0] if "-card@" in name else name):
            found[name] = Step(name, True, f"code: {some_of(files, 2)}")
        elif name in stale:
            found[name] = Step(name, True, "its inputs or outputs have changed")
        elif earlier := [each for each in found if _feeds(lock.get(each, {}), lock[name])]:
            found[name] = Step(name, False, f"after {earlier[-1]}")
    return list(found.values())


def _stages(root: Path, params: Params, game: str | None) -> list[str]:
    """`check` is left out. It runs after any edit, and takes a moment."""
    names = []
    for name, stage in yaml.safe_load((root / "dvc.yaml").read_bytes())["stages"].items():
        owner = name.partition("-")[0]
        if name != "check" and game in (None, owner):
            models = params[owner]["models"] if "foreach" in stage else ()
            names += [f"{name}@{model}" for model in models] or [name]
    return names


def _changed_settings(stage: dict[str, Any], params: Params) -> str:
    used = stage.get("params", {}).get("params.yaml", {})
    wanted = {
        key: reduce(lambda nest, name: nest.get(name, {}), key.split("."), params) for key in used
    }
    return some_of(list(compose.differences(used, wanted)), 2)


def _feeds(earlier: dict[str, Any], later: dict[str, Any]) -> bool:
    made = [Path(out["path"]) for out in earlier.get("outs", ())]
    read = [Path(dep["path"]) for dep in later.get("deps", ())]
    return any(a.is_relative_to(b) or b.is_relative_to(a) for a in made for b in read)
