"""A trained model as a function from a player's own turns to forecasts."""

from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from boardlab.core.io import model_search
from boardlab.core.io.model_folder import ModelFolder
from boardlab.scrabble.encodings.protocols import Encode, EncodeNew
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.prediction import findable, migration
from boardlab.scrabble.prediction.forecast import forecast


class Forecaster:
    def __init__(self, folder: ModelFolder, may_download: bool = True) -> None:
        self.folder = folder
        self.resources = migration.open_resources(folder, may_download)

    @classmethod
    def find(cls, workspace: Path = Path(), model: str | None = None) -> Self:
        return cls(model_search.find("scrabble", workspace, model))

    @property
    def lists(self) -> Lists:
        return self.resources.lists

    def forecast(self, turns: pd.DataFrame, words: WordList) -> pd.DataFrame:
        """Forecast each turn. It gets a `shortlist` if the model says which plays are findable."""
        settings = self.folder.encoding()
        memory = self.resources.memory
        if memory:
            module = settings["_target_"].rpartition(".")[0]
            encode_new: EncodeNew = self.folder.encoder({"_target_": f"{module}.encode_new"})
            arrays = encode_new(turns, self.lists, memory, words)
        else:
            encode: Encode = self.folder.encoder(settings)
            arrays, _ = encode(turns, self.lists)
        outputs = self.folder.predictor()(arrays)
        calibration = self.folder.calibration
        result = forecast(outputs, calibration, turns, arrays, rows := np.arange(len(turns)))
        if "findable" in calibration:
            result["shortlist"] = findable.shortlists(arrays, rows, outputs["plays"])
        return result
