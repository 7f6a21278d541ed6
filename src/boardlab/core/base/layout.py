"""Where a workspace keeps each game's files. `dvc.yaml` names the same paths."""

import re
from dataclasses import dataclass
from pathlib import Path

GAMES = ("tictactoe", "go", "scrabble")
NO_PATH = "data/no-path"
"""DVC refuses an empty dependency, so this committed file stands for "no path given"."""
REPORT = Path("outputs/report.html")
PER_MODEL = ("encode", "train", "calibrate", "mine")
"""The stages that run once for each model."""


@dataclass(frozen=True)
class Layout:
    game: str
    root: Path = Path()

    @property
    def raw(self) -> Path:
        return self.root / "data" / self.game / "raw"

    @property
    def clean(self) -> Path:
        return self.root / "data" / self.game / "clean"

    @property
    def leaves(self) -> Path:
        """Scrabble's learned leave values."""
        return self.root / "data" / self.game / "leaves"

    def tensors(self, model: str) -> Path:
        return self.root / "data" / self.game / "tensors" / model

    @property
    def models(self) -> Path:
        return self.root / "models" / self.game

    def model(self, model: str) -> Path:
        return self.models / model

    def card(self, model: str) -> Path:
        return self.model(model) / "card.json"

    def digests(self, model: str) -> Path:
        return self.outputs / "digests" / model

    def network(self, model: str) -> Path:
        return self.model(model) / "network"

    def curves(self, model: str) -> Path:
        return self.model(model) / "curves"

    @property
    def outputs(self) -> Path:
        return self.root / "outputs" / self.game

    @property
    def predictions(self) -> Path:
        return self.outputs / "predictions"

    @property
    def metrics(self) -> Path:
        return self.root / "metrics" / f"{self.game}.json"

    @property
    def plots(self) -> Path:
        return self.root / "metrics" / "plots" / self.game


_MADE_BY = {
    r"data/(\w+)/raw": "download",
    r"data/(\w+)/clean": "clean",
    r"data/(scrabble)/leaves": "leaves",
    r"data/(\w+)/tensors/([\w-]+)": "encode",
    r"models/(\w+)/([\w-]+)/(?:network|curves)": "train",
    r"models/(\w+)/([\w-]+)/": "calibrate",
    r"outputs/(go)/adapted": "adapt",
    r"outputs/(go)/mined/([\w-]+)": "mine",
    r"outputs/(go)/index": "submit",
    r"outputs/(\w+)/predictions": "predict",
    r"metrics/(\w+)\.json": "predict",
}


def made_by(path: str) -> str | None:
    """The command of the stage that writes a file."""
    for pattern, stage in _MADE_BY.items():
        if found := re.search(pattern, path):
            game, *model = found.groups()
            return " --model ".join([f"boardlab {game} {stage}", *model])
    return None
