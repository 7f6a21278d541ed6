"""The first stage: bring `params.yaml` up to date, validate it, and list each stage's code.

DVC reads a stage's `params` only when it comes to that stage, so the later stages see what this
one writes to `params.yaml`.
"""

import os
import re
import shutil
from functools import reduce
from pathlib import Path
from typing import Any

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params, load_params, main
from boardlab.settings import code, reconcile


def run(params: Params) -> None:
    root = Path()
    if "DVC_EXP_BASELINE_REV" in os.environ:  # DVC has just composed params.yaml.
        origin = Path(os.environ["DVC_ROOT"])
        _copy_untracked_conf(origin, root)
        reconcile.before_experiment(root, origin)
    else:
        plan = reconcile.for_repro(root)
        _require_same_stages(params, plan.params)
        reconcile.adopt(root, plan)
    code.write(load_params(root), root)


def _copy_untracked_conf(origin: Path, root: Path) -> None:
    """A queued experiment's copy lacks `conf/local/`, though DVC composed with it."""
    for source in origin.glob("conf/**/*.yaml"):
        target = root / source.relative_to(origin)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


def _require_same_stages(loaded: Params, wanted: Params) -> None:
    """DVC filled in the `${...}` of `dvc.yaml` before this stage, and will not again."""
    for key in re.findall(r"\$\{([\w.]+)\}", Path("dvc.yaml").read_text("utf-8")):
        if _as_interpolated(loaded, key) != _as_interpolated(wanted, key):
            raise BoardlabError(
                f"conf/ changes {key}, and with it the stages that DVC has already read. "
                "To train what conf/ says: boardlab run"
            )


def _as_interpolated(params: Params, key: str) -> Any:
    """A nest of settings is only looped over, so its names are all that matter."""
    value = reduce(lambda nest, name: nest.get(name, {}), key.split("."), params)
    return set(value) if isinstance(value, dict) else value


if __name__ == "__main__":
    main(run)
