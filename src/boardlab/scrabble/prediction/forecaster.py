"""A trained model as a function from a player's own turns to forecasts."""

import shutil
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, load_params
from boardlab.core.io import first_use, model_search, tensors
from boardlab.core.io.inference import require_file
from boardlab.core.io.model_folder import ModelFolder, encoder
from boardlab.scrabble.encodings.protocols import Encode, EncodeNew
from boardlab.scrabble.formats import cached_lists
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.prediction import findable, migration
from boardlab.scrabble.prediction.forecast import forecast

RESOURCES = "resources"
"""In a model's folder: the word lists, the leave values and the encoding's memory."""


def save_resources(folder: ModelFolder, lists: Lists, encoded: Path) -> None:
    with atomic_folder(folder.path / RESOURCES) as scratch:
        for source in (lists.folder, lists.leaves, lists.bot_leaves, encoded / "memory"):
            for file in filter(Path.is_file, source.rglob("*")):  # copytree would hide a full disk.
                target = scratch / file.relative_to(source.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


class Forecaster:
    def __init__(self, folder: ModelFolder, may_download: bool = True) -> None:
        self.folder = folder
        self._may_download = may_download and not first_use.is_switched_off()
        self._is_format_1 = folder.calibration["format_version"] == 1
        self._is_old = folder.calibration["format_version"] < migration.FIRST_CURRENT_FORMAT
        lists = memory = folder.path / RESOURCES
        if self._is_format_1:  # It leaned on its workspace's data/.
            layout = Layout("scrabble", folder.workspace)
            lists, memory = layout.clean, layout.tensors(folder.name)
        self._lists_folder = lists
        self._memory_folder = memory

    @classmethod
    def find(cls, workspace: Path = Path(), model: str | None = None) -> Self:
        return cls(model_search.find("scrabble", workspace, model))

    @cached_property
    def lists(self) -> Lists:
        """A promoted model holds no word lists, so they are made for it in the user cache."""
        if (self._lists_folder / first_use.FILE).exists():
            return cached_lists.of_promoted(self._lists_folder, self._may_download)
        lists = Lists(self._lists_folder)
        if self._is_old:
            migration.upgrade_lists(lists)
        return lists

    @cached_property
    def _memory(self) -> Arrays:
        stored = tensors.load(require_file(self._memory_folder)).memory
        return migration.upgraded_memory(stored) if self._is_old else stored

    @property
    def usual_share(self) -> float | None:
        """The points scored in the training turns, as a share of those of their best plays."""
        if not self._is_old:
            return float(self.folder.calibration["usual_share"])
        offered, scored = self._memory.get("typical", (None, None))
        return float(scored / offered) if offered else None

    def forecast(self, turns: pd.DataFrame, words: WordList) -> pd.DataFrame:
        """With a `shortlist` for each turn, if the model says which plays are findable."""
        settings, memory = self._encoding(), self._memory
        if memory:
            module = settings["_target_"].rpartition(".")[0]
            encode_new: EncodeNew = encoder({"_target_": f"{module}.encode_new"})
            arrays = encode_new(turns, self.lists, memory, words)
        else:
            encode: Encode = encoder(settings)
            arrays, _ = encode(turns, self.lists)
        outputs, calibration = self.folder.network()(arrays), self.folder.calibration
        result = forecast(outputs, calibration, turns, arrays, rows := np.arange(len(turns)))
        if "findable" in calibration:
            result["shortlist"] = findable.shortlists(arrays, rows, outputs["plays"])
        return result

    def _encoding(self) -> Params:
        if not self._is_format_1:
            return self.folder.encoding()
        if self.folder.name == "best":
            return {"_target_": "boardlab.scrabble.encodings.choices.encoding.encode"}
        models = load_params(self.folder.workspace)["scrabble"]["models"]
        if self.folder.name not in models:
            raise BoardlabError(f"{self.folder.path} is in format 1, and params.yaml lacks it")
        return models[self.folder.name]["encoding"]
