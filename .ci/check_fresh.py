"""Run after the demo's `dvc repro`: fail if the committed locks or metrics were stale.

Weights differ between CPUs, so in dvc.lock only commands, settings, sources and cleaned data must
match. Metrics must agree within TOLERANCE.
"""

import json
import math
import subprocess
import sys
from pathlib import Path

import yaml

from boardlab.core.base.games import GAMES
from boardlab.settings.schema import flatten

TOLERANCE = {"rel_tol": 0.10, "abs_tol": 0.06}
HEADLINES = (
    "accuracy",
    "precision",
    "recall",
    "top1",
    "precision_at_5",
    "first_move",
    "rmse",
    "coverage80",
)


def committed(path: str) -> str:
    return subprocess.check_output(["git", "show", f"HEAD:{path}"], text=True)


def portable(lock: str) -> dict:
    facts = {}
    for name, stage in yaml.safe_load(lock)["stages"].items():
        facts[name] = (stage["cmd"], stage.get("params"))
        for dep in stage["deps"]:
            path = dep["path"]
            computed = path.startswith(("models", "outputs", "metrics")) or "/tensors" in path
            facts[f"{name}: {path}"] = None if computed else dep["md5"]
    return facts


def main() -> None:
    old, new = portable(committed("dvc.lock")), portable(Path("dvc.lock").read_text())
    stale = [f"dvc.lock, {key}" for key in old | new if old.get(key, 0) != new.get(key, 0)]
    if committed("params.lock") != Path("params.lock").read_text():
        stale.append("params.lock")
    for path in (f"metrics/{game}.json" for game in GAMES):
        old, new = (flatten(json.loads(text)) for text in (committed(path), Path(path).read_text()))
        for key in old | new:
            a, b = old.get(key, "absent"), new.get(key, "absent")
            if isinstance(a, float) and isinstance(b, float):
                is_headline = key.rpartition(".")[2] in HEADLINES and ".validation." not in key
                if is_headline and not math.isclose(a, b, **TOLERANCE):
                    stale.append(f"{path}, {key}: {a} is now {b}")
            elif type(a) is not type(b) or (isinstance(a, str) and a != b):
                stale.append(f"{path}, {key}: {a} is now {b}")
    if stale:
        sys.exit(
            "\n".join(
                [*stale, "Stale: see docs/contributing/development.md for how to renew them."]
            )
        )
    print("The locks and the metrics are current")


if __name__ == "__main__":
    main()
