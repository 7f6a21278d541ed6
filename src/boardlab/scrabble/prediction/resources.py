"""What a model needs beside its network: word lists, leave values and its encoding's memory."""

import shutil
from functools import cached_property
from pathlib import Path

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.files import atomic_folder
from boardlab.core.io import first_use, tensors
from boardlab.core.io.inference import require_file
from boardlab.core.io.model_folder import ModelFolder
from boardlab.scrabble.formats import cached_lists
from boardlab.scrabble.formats.lists import Lists

RESOURCES = "resources"
"""The name of their folder, within the model's."""


def save_resources(folder: ModelFolder, lists: Lists, encoded: Path) -> None:
    with atomic_folder(folder.path / RESOURCES) as scratch:
        for source in (lists.folder, lists.leaves, lists.bot_leaves, encoded / "memory"):
            for file in filter(Path.is_file, source.rglob("*")):  # copytree would hide a full disk.
                target = scratch / file.relative_to(source.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


class Resources:
    def __init__(self, folder: ModelFolder, may_download: bool) -> None:
        self._folder = folder
        self._may_download = may_download and not first_use.is_switched_off()

    @cached_property
    def lists(self) -> Lists:
        """A promoted model holds no word lists, so they are made for it in the user cache."""
        path = self._folder.path / RESOURCES
        if (path / first_use.FILE).exists():
            return cached_lists.of_promoted(path, self._may_download)
        return Lists(path)

    @cached_property
    def memory(self) -> Arrays:
        return tensors.load(require_file(self._folder.path / RESOURCES)).memory

    @property
    def usual_share(self) -> float | None:
        """The points scored in the training turns, as a share of those of their best plays."""
        return float(self._folder.calibration["usual_share"])
