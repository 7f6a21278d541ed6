"""Each stage's code, as a list of digests that the stage depends on in `dvc.yaml`.

DVC does not follow imports. So `check` does: from the stage's module, and from the `_target_`s in
the settings that the stage builds. A list changes only when one of its files does.
"""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from boardlab.core.base import imports
from boardlab.core.base.description import CALIBRATE, PREDICT, Stage
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import Params

FOLDER = Path("outputs/code")
LINKS = Path("src/.outside")
"""`check` depends on `src`, so it keeps a link here to each file elsewhere that a stage needs."""


def files(
    params: Params, graph: imports.Graph, game: str, stage: Stage, model: str | None = None
) -> set[Path]:
    """Return the code of one stage, and the extra files that its models' `code` keys name."""
    models = [each for name, each in params[game]["models"].items() if model in (None, name)]
    built = [each.get(stage.builds) for each in models]
    built.append(params[game].get(stage.name))  # A stage may have settings under its own name.
    if stage.builds == "network":
        built += [params["trainer"], *(each["train"] for each in models)]
    names = [f"boardlab.{game}.stages.{stage.name}", *imports.targets(built)]
    if stage.name == CALIBRATE.name:
        names.append("boardlab.report.digests")
    if stage.name == PREDICT.name:
        names.append("boardlab.report.headlines")
    extras = [(each.get("code") or {}).get(stage.builds) for each in models]
    return graph.needed(names) | {
        path for extra in filter(None, extras) for path in _files_under(Path(extra), graph.root)
    }


def _files_under(path: Path, root: Path) -> Iterator[Path]:
    for found in (root / path, *(root / path).rglob("*")):
        if found.is_file() and "__pycache__" not in found.parts:
            yield path / found.relative_to(root / path)


def by_stage(params: Params, root: Path) -> dict[str, set[Path]]:
    """Return each stage's code, under the name that DVC gives the stage."""
    graph = imports.Graph(root)
    found = {}
    report = ["boardlab.report.page"]
    for name, game in GAMES.items():
        description = f"boardlab.{name}.description"
        report += [description, game.report]
        found[f"{name}-card"] = graph.needed(["boardlab.report.cards", description])
        for stage in game.stages:
            label = f"{name}-{stage.name}"
            if stage.per_model:
                for model in params[name]["models"]:
                    found[f"{label}@{model}"] = files(params, graph, name, stage, model)
            else:
                found[label] = files(params, graph, name, stage)
    return found | {"report": graph.needed(report)}


def drop_dead_links(root: Path) -> None:
    """DVC cannot read `src` while a link in it leads nowhere."""
    for link in (root / LINKS).glob("*"):
        if not link.exists():
            link.unlink()


def write(params: Params, root: Path) -> None:
    stages = by_stage(params, root)
    shutil.rmtree(root / LINKS, ignore_errors=True)
    for path in {path for paths in stages.values() for path in paths}:
        if path.parts[0] not in ("src", "conf"):
            (root / LINKS).mkdir(exist_ok=True)
            link = root / LINKS / path.as_posix().replace("/", "--")
            link.symlink_to(path if path.is_absolute() else os.path.relpath(path, LINKS))
    with atomic_folder(root / FOLDER) as folder:
        for name, paths in stages.items():
            (folder / name).write_text(imports.listing(paths, root), encoding="utf-8")
