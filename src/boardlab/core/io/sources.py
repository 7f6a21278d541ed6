"""Gathers a game's sources into its `raw` folder: one folder each, and `sources.json`."""

import shutil
from collections.abc import Callable
from pathlib import Path

from boardlab.core.base import profiles
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, sha256, write_json
from boardlab.core.base.layout import NO_PATH, Layout
from boardlab.core.base.skipping import usable
from boardlab.core.base.stage import Params
from boardlab.core.io.archives import members_and_faults, pack
from boardlab.core.io.downloads import fetch
from boardlab.core.io.first_use import OWN_FILES


def gather(
    params: Params, game: str, fetch_competition: Callable[[str], Path] | None = None
) -> None:
    """Copy or download each of a game's sources.

    A source's `path` wins over its downloads. One with neither is off, and gets no folder.
    """
    listing = {}
    with atomic_folder(Layout(game).raw) as raw:
        for name, source in params["data"][game].items():
            path = None if source["path"] == NO_PATH else Path(source["path"])
            if not path and fetch_competition and source.get("kaggle"):
                path = fetch_competition(source["kaggle"])
            if not (path or source["files"]):
                continue
            folder = raw / name
            folder.mkdir()
            if path:
                _copy(path, folder, f"data.{game}.{name}.path")
            else:
                for file in source["files"]:
                    fetch(file, folder, params["download"])
            is_own = Path(source["path"]).is_absolute()
            listing[name] = {
                "terms": OWN_FILES if is_own else source["terms"],
                "sha256": {file.name: sha256(file) for file in sorted(folder.iterdir())},
            }
        write_json(raw / "sources.json", listing)
        profiles.write(raw, params["data"]["profile"])


def _copy(path: Path, folder: Path, key: str) -> None:
    if not path.exists():
        raise BoardlabError(f"{key} is {path}, which does not exist")
    if path.is_dir():
        pack(usable(members_and_faults(path)), folder / "files.zip")
    else:
        shutil.copyfile(path, folder / path.name)
