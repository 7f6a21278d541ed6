"""The record of the run that made a game's packaged models: its metrics and its lock."""

from pathlib import Path

import yaml

from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import Layout
from boardlab.experiments import runs


def record(root: Path, game: str) -> None:
    """The lock has each stage's command and settings, and the digests of what it used and made."""
    lock = {"schema": "2.0", "stages": runs.Run(root, runs.WORKSPACE, None).stages(game)}
    layout = Layout(game, root)
    path = layout.published(read_json(layout.metrics)["data"])
    write_text(path.with_suffix(".lock"), yaml.safe_dump(lock, sort_keys=False))
    write_text(path, layout.metrics.read_text("utf-8"))
