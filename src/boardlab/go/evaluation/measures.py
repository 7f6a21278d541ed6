"""What is measured on a table of held-out problems."""

from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.stats.measures import Measure, slices
from boardlab.go.formats.problems import ONE_DAN

ITEM = ["id", "book", "chapter"]
"""The columns that two runs on the same data and split share."""
MEASURES = {
    "precision_at_5": Measure(True, itemgetter("precision_at_5"), "id", "book"),
    "precision_at_5_position_only": Measure(
        True, itemgetter("precision_at_5_position_only"), "id", "book"
    ),
    "first_move": Measure(True, itemgetter("first_move"), "id"),
    "first_move_searched": Measure(True, itemgetter("first_move_searched"), "id"),
    "first_move_full_search": Measure(True, itemgetter("first_move_full_search"), "id"),
    "refutation": Measure(True, itemgetter("refutation"), "id"),
}


def grades(rows: pd.DataFrame) -> pd.Series:
    return pd.cut(
        rows["rank"].astype(float),
        [-np.inf, ONE_DAN - 6, ONE_DAN - 1, np.inf],
        labels=["to 6 kyu", "5 to 1 kyu", "dan"],
    )


def sliced(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """A problem's kind is its chapter. Within a slice, every problem weighs the same."""
    by = {"book": rows.book, "grade": grades(rows), "kind": rows.book + ": " + rows.chapter}
    keys = ("precision_at_5", "first_move", "first_move_searched")
    plain = {key: Measure(True, itemgetter(key), "id") for key in keys}
    return slices(rows, plain, by)
