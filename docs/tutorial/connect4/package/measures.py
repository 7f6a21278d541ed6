"""What is measured on a table of predictions."""

from typing import Any

import pandas as pd

from boardlab.core.stats.measures import Measure, slices

ITEM = ["moves", "red_wins"]
"""The columns that two runs on the same data and split share."""
MEASURES = {"accuracy": Measure(True, lambda rows: rows["verdict"] == rows["red_wins"], "moves")}


def sliced(rows: pd.DataFrame) -> list[dict[str, Any]]:
    length = (rows.moves.str.len() > 20).map({False: "short", True: "long"})
    return slices(rows, MEASURES, {"length": length})
