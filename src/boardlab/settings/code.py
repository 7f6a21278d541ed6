"""Each stage's code, as a list of digests that the stage depends on in `dvc.yaml`.

DVC does not follow imports. So `check` does: from the stage's module, and from the `_target_`s in
the settings that the stage builds. A list changes only when one of its files does.
"""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardlab.core.base import imports
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import GAMES, PER_MODEL
from boardlab.core.base.stage import Params

FOLDER = Path("outputs/code")
LINKS = Path("src/.outside")
"""`check` depends on `src`, so it keeps a link here to each file elsewhere that a stage needs."""

_EMBEDS = {"go-calibrate", "go-predict", "go-adapt", "go-submit"}
"""The stages besides `encode` that run the models' encodings."""


def files(params: Params, root: Path, game: str, stage: str, model: str | None = None) -> set[Path]:
    """The code of one stage, and the extra files that its models' `code` keys name."""
    models = [each for name, each in params[game]["models"].items() if model in (None, name)]
    built: list[Any] = []
    part = None
    if stage == "train":
        part, built = "network", [params["trainer"], *(each["train"] for each in models)]
    elif stage == "encode" or f"{game}-{stage}" in _EMBEDS:
        part = "encoding"
    built += [each.get(part) for each in models]
    extras = [(each.get("code") or {}).get(part) for each in models]
    names = [f"boardlab.{game}.stages.{stage}", *imports.targets(built)]
    if stage == "calibrate":
        names.append("boardlab.report.digests")
    return imports.needed(names, root) | {
        path for extra in filter(None, extras) for path in _files_under(Path(extra), root)
    }


def _files_under(path: Path, root: Path) -> Iterator[Path]:
    for found in (root / path, *(root / path).rglob("*")):
        if found.is_file() and "__pycache__" not in found.parts:
            yield path / found.relative_to(root / path)


def by_stage(params: Params, root: Path) -> dict[str, set[Path]]:
    """Under the names that DVC gives the stages."""
    found = {
        "cards": imports.needed(["boardlab.report.cards"], root),
        "report": imports.needed(["boardlab.report.page"], root),
    }
    for game in GAMES:
        for stage in (path.stem for path in root.glob(f"src/boardlab/{game}/stages/[a-z]*.py")):
            for model in params[game]["models"] if stage in PER_MODEL else [None]:
                name = f"{game}-{stage}" + (f"@{model}" if model else "")
                found[name] = files(params, root, game, stage, model)
    return found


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
