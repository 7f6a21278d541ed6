"""Columns of the turns table as arrays."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.game import BOT

TIME_CONTROLS = ("regular", "rapid", "blitz", "ultrablitz")


def boards(table: pd.DataFrame) -> Array:
    """Return the boards as (N, 225) ASCII bytes."""
    return np.frombuffer(bytearray().join(table.board), np.uint8).reshape(-1, rules.SIZE**2)


def racks(table: pd.DataFrame) -> Array:
    """Return the racks as (N, 27) counts, the blank first."""
    tiles = table.rack.to_numpy(dtype=f"S{rules.RACK_SIZE}").view(np.uint8).reshape(len(table), -1)
    return np.stack([(tiles == ord(tile)).sum(1, np.uint8) for tile in rules.TILES], 1)


def conditions(table: pd.DataFrame) -> list[pd.Series]:
    """Return nine flags: the lexicon's family, the bot, the time control and the rating mode."""
    return [
        table.lexicon.str.startswith("CSW"),
        table.lexicon.str.startswith("NWL"),
        table.nickname == BOT,
        *(table.time_control == name for name in TIME_CONTROLS),
        *(table.rating_mode == name for name in ("RATED", "CASUAL")),
    ]
