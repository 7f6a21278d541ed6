"""Where a workspace keeps each game's files. `dvc.yaml` names the same paths."""

from dataclasses import dataclass
from pathlib import Path

NO_PATH = "data/no-path"
"""DVC refuses an empty dependency, so this committed file stands for "no path given"."""
REPORT = Path("outputs/report.html")
CHECKPOINTS = Path(".checkpoints")
MAIN_CURVE = "train_and_validation.csv"
"""The file, among a model's curves, that has its main measure on both splits."""
PUBLISHED = Path("metrics/public")
"""The locks and metrics of the runs that made the packaged models."""


@dataclass(frozen=True)
class Layout:
    game: str
    root: Path = Path()

    @property
    def data(self) -> Path:
        return self.root / "data" / self.game

    @property
    def raw(self) -> Path:
        return self.data / "raw"

    @property
    def clean(self) -> Path:
        return self.data / "clean"

    @property
    def lessons(self) -> Path:
        """The examples that a game makes for itself, with a folder for each round that was kept."""
        return self.data / "lessons"

    def tensors(self, model: str) -> Path:
        return self.data / "tensors" / model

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

    def published(self, profile: str) -> Path:
        """Return where the metrics of a run that was promoted are. Its lock lies beside them."""
        name = self.game if profile == "public" else f"{self.game}-{profile}"
        return self.root / PUBLISHED / f"{name}.json"

    @property
    def headlines(self) -> Path:
        return self.root / "metrics" / "main" / self.game

    @property
    def plots(self) -> Path:
        return self.root / "metrics" / "plots" / self.game
