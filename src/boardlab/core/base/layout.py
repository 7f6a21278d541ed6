"""Where a workspace keeps each game's files. `dvc.yaml` names the same paths."""

from dataclasses import dataclass
from pathlib import Path

GAMES = ("tictactoe", "go", "scrabble")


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

    def tensors(self, model: str) -> Path:
        return self.root / "data" / self.game / "tensors" / model

    def network(self, model: str) -> Path:
        return self.root / "models" / self.game / model / "network"

    def curves(self, model: str) -> Path:
        return self.root / "models" / self.game / model / "curves"

    def calibration(self, model: str) -> Path:
        return self.root / "models" / self.game / model / "calibration.json"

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
