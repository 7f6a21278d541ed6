"""Removes the cards and the report that a stage has put out of date.

DVC remakes them only if the run goes on that far. A run that stops earlier, or that names an
earlier stage, must not leave the old figures beside the new model.
"""

import sys
from pathlib import Path

from boardlab.core.base.layout import REPORT, Layout


def remove(root: Path, game: str, model: str | None = None) -> None:
    """Remove one model's card, or else all that repeats the game's metrics."""
    layout = Layout(game, root)
    if model:
        layout.card(model).unlink(missing_ok=True)
        return
    for folder in layout.models.glob("*/"):
        layout.card(folder.name).unlink(missing_ok=True)
    (root / REPORT).unlink(missing_ok=True)


if __name__ == "__main__":
    remove(Path(), *sys.argv[1:])
