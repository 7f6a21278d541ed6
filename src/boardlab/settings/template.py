"""The files of a new workspace: the checkout's own, which the wheel carries too."""

import shutil
from importlib.resources import files
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES

PARTS = (
    *("conf", "dvc.yaml", "data/no-path"),
    *(".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitattributes", ".gitignore"),
)
"""`pyproject.toml` puts these in the wheel, under `boardlab/_workspace`."""


def copy_to(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BoardlabError(f"{folder} is not a new or empty folder")
    package = Path(str(files("boardlab")))
    origin = package / "_workspace" if (package / "_workspace").is_dir() else package.parents[1]
    litter = shutil.ignore_patterns("__pycache__", "_workspace", "local", "packaged")
    shutil.copytree(package, folder / "src" / "boardlab", ignore=litter)
    for part in PARTS:
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        if (origin / part).is_dir():
            shutil.copytree(origin / part, folder / part, ignore=litter)
        else:
            shutil.copyfile(origin / part, folder / part)
    for game in GAMES.values():
        for name in game.empty_files:
            (folder / name).write_text("\n", encoding="utf-8")
