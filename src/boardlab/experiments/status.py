"""Which stages have not been run on the workspace as it stands."""

import json
import subprocess
from pathlib import Path

import yaml

from boardlab.core.base import imports, programs
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import Params, load_params
from boardlab.experiments.runs import is_measured_by
from boardlab.settings import code


def stale_stages(root: Path) -> set[str]:
    """Return the stages that DVC finds stale, and those whose code is newer than `check`."""
    command = ["dvc", "status", "--json"]
    done = subprocess.run(
        command, cwd=root, env=programs.environment(), capture_output=True, text=True
    )
    if done.returncode:
        raise BoardlabError(f"`dvc status` failed: {done.stderr.strip()}")
    stale = set(json.loads(done.stdout))
    if "check" in stale:
        stale |= edited_code(root, load_params(root)).keys()
    return stale


def edited_code(root: Path, params: Params) -> dict[str, list[str]]:
    """Return the stages whose code is not as `check` last listed it, with the files that differ."""
    found = {}
    for name, files in code.by_stage(params, root).items():
        listed = root / code.FOLDER / name
        before = listed.read_text("utf-8").splitlines() if listed.exists() else []
        if lines := set(before) ^ set(imports.listing(files, root).splitlines()):
            found[name] = sorted({line.partition("  ")[2] for line in lines})
    return found


def stale_games(root: Path) -> dict[str, str]:
    """Return the games whose metrics are out of date, each with the first stage that is."""
    order = list(yaml.safe_load((root / "dvc.yaml").read_bytes())["stages"])
    stale = sorted(stale_stages(root))
    found: dict[str, str] = {}
    for game in GAMES:
        if own := [name for name in stale if is_measured_by(game, name)]:
            found[game] = min(own, key=lambda name: order.index(name.partition("@")[0]))
    return found
