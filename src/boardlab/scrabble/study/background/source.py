"""Which model answers, in a form that can be sent to another process."""

from pathlib import Path
from typing import NamedTuple

from boardlab.core.io import model_search
from boardlab.core.io.model_folder import ModelFolder


class Source(NamedTuple):
    workspace: Path
    model: str | None

    def folder(self) -> ModelFolder:
        return model_search.find("scrabble", self.workspace, self.model)
