"""Where the package keeps the models that `boardlab promote` gave it."""

from importlib.resources import files
from pathlib import Path


def packaged_folder(game: str) -> Path:
    return Path(str(files("boardlab"))) / game / "packaged"
