"""What is measured on a table of verdicts."""

from typing import Any

import pandas as pd

from boardlab.core.stats.measures import Measure, slices

ITEM = ["board", "x_wins"]
"""The columns that two runs on the same data and split share."""
MEASURES = {
    "accuracy": Measure(True, lambda rows: rows["verdict"] == rows["x_wins"], "board"),
    "precision": Measure(True, lambda rows: (1.0 * rows["x_wins"]).where(rows["verdict"]), "board"),
    "recall": Measure(True, lambda rows: (1.0 * rows["verdict"]).where(rows["x_wins"]), "board"),
}


def sliced(rows: pd.DataFrame) -> list[dict[str, Any]]:
    by = {"result": rows.x_wins.map({True: "x won", False: "x did not win"})}
    return slices(rows, {"accuracy": MEASURES["accuracy"]}, by)
