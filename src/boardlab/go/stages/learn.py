"""Run the rounds in which a network learns from its own reading, and keep their lessons."""

import csv
import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from boardlab.core.base import imports, profiles
from boardlab.core.base.files import atomic, atomic_folder, sha256
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main

LAYOUT = Layout("go")
FIGURES = LAYOUT.plots.with_name("go-rounds.csv")
COLUMNS = (
    "round",
    "first_move",
    "first_move_searched",
    "visits_on_right_moves",
    "without_lessons",
    "kept",
)


def _digest(params: Params, device: str) -> str:
    """Sum up all that decides a round's result. The number of rounds does not."""
    settings = params["go"]["learn"] | {"rounds": None}
    files = imports.Graph(Path()).needed(["boardlab.go.stages.learn", *imports.targets(settings)])
    data = [sha256(path) for path in sorted(LAYOUT.clean.iterdir())]
    key = [settings, params["trainer"]["precision"], device, imports.listing(files, Path()), data]
    return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:24]


def _rounds(params: Params, target: Path) -> list[dict[str, Any]]:
    """Run the loop among the checkpoints, where a stopped run or one with more rounds finds it."""
    from boardlab.core.io.stored import read_table  # A run with no rounds need not load these.
    from boardlab.core.training import checkpoints, hardware
    from boardlab.go.formats import katago_network
    from boardlab.go.learning.rounds import Loop

    games, problems = (
        read_table(LAYOUT.clean / f"{name}.parquet").to_dict("records")
        for name in ("games", "problems")
    )
    device = hardware.accelerator(params["trainer"]["accelerator"])
    folder = checkpoints.folder() / "go-learn" / _digest(params, device)
    loop = Loop(params, folder, games, problems, katago_network.among(LAYOUT.clean))
    figures = loop.run()
    for kept in loop.kept[1:]:
        shutil.copytree(kept / "lessons", target / kept.name)
    return figures


def run(params: Params) -> None:
    with atomic_folder(LAYOUT.lessons) as folder:
        profiles.write(folder, profiles.of_input(LAYOUT.clean))
        figures = _rounds(params, folder) if params["go"]["learn"]["rounds"] else []
    with atomic(FIGURES) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(figures)


if __name__ == "__main__":
    main(run)
