"""What is measured on a table of predicted turns."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.stats.measures import Measure, slices
from boardlab.scrabble import rules
from boardlab.scrabble.game import BOT

ASKED_TURN = 20


def _rmse(counts: Callable[[pd.DataFrame], pd.Series]) -> Measure:
    def squared(rows: pd.DataFrame) -> pd.Series:
        return ((rows["expected"] - rows["points"]) ** 2).where(counts(rows))

    return Measure(False, squared, "game_id", is_root=True)


ITEM = ["game_id", "turn_number", "points"]
"""The columns that two runs on the same data and split share."""
MEASURES = {
    "rmse": _rmse(lambda rows: rows["wanted"]),
    "rmse_people": _rmse(lambda rows: rows["wanted"] & (rows["nickname"] != BOT)),
    "rmse_turn20": _rmse(lambda rows: rows["turn_number"] == ASKED_TURN),
}


def sliced(rows: pd.DataFrame) -> list[dict[str, Any]]:
    ratings = ["under 1400", "1400 to 1699", "1700 to 1999", "2000 and over"]
    phases = ["endgame (bag empty)", "late (1 to 14)", "middle (15 to 69)", "opening (70 and up)"]
    by = {
        "player": (rows.nickname == BOT).map({False: "people", True: "the bot"}),
        "rating": pd.cut(rows.rating, [-np.inf, 1400, 1700, 2000, np.inf], False, ratings)
        .cat.add_categories("not given")
        .fillna("not given"),
        "phase": pd.cut(rows.bag, [0, 1, 15, 70, np.inf], False, phases),
        "rack": rows.has_blank.map({False: "no blank", True: "a blank"}),
        "play": (rows.tiles == rules.RACK_SIZE).map({False: "no bingo", True: "a bingo"}),
    }
    return slices(rows, {"rmse": MEASURES["rmse"]}, by)
