"""Learning curves: one point an epoch for everything that is logged, in DVCLive's files."""

import csv
import logging
import sqlite3
from collections.abc import Mapping
from pathlib import Path

from boardlab.core.base import trials
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import MAIN_CURVE

_SPLITS = ("train", "validation")


class Curves:
    """It writes each measure to a file of its own, and the main one for both splits together."""

    def __init__(self, folder: Path, measure: str) -> None:
        from dvclive import Live

        logging.getLogger("dvclive").setLevel(logging.ERROR)  # It advises on its own DVC set-up.
        try:
            self._live = Live(str(folder), dvcyaml=None, save_dvc_exp=False)
        except sqlite3.OperationalError as error:  # DVCLive opens DVC's own databases.
            raise BoardlabError(
                f"{folder} was not written: the disk may be full ({error})"
            ) from None
        self._model = folder.parent.name
        self._measure = measure
        self._main = folder / MAIN_CURVE
        self._main.write_text("epoch,split,measure,value\n", encoding="utf-8")

    def add(self, epoch: int, last_epoch: int, metrics: Mapping[str, float]) -> None:
        """Add an epoch's metrics, whose names are such as `train/loss`."""
        rounded = {name: float(f"{value:.7g}") for name, value in metrics.items()}
        self._live.step = epoch
        for name, value in rounded.items():
            self._live.log_metric(name, value)
        self._live.make_summary()
        names = {split: f"{split}/{self._measure}" for split in _SPLITS}
        main = {split: rounded[name] for split, name in names.items() if name in rounded}
        with self._main.open("a", encoding="utf-8", newline="") as file:
            rows = ((epoch, split, self._measure, value) for split, value in main.items())
            csv.writer(file, lineterminator="\n").writerows(rows)
        has_validated = any(name.startswith("validation/") for name in rounded)
        if (loss := main.get("validation" if has_validated else "train")) is not None:
            trials.report(self._model, epoch / last_epoch, loss)
