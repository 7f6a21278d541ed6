"""An encoding with the 66 features that `RackNet` takes: the rack, its pairs, and the bag."""

import numpy as np
import pandas as pd

from boardlab.scrabble.formats.lists import Lists

TILES = "?ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def encode(turns: pd.DataFrame, lists: Lists) -> tuple[dict, dict]:
    counts = np.array([[rack.count(tile) for tile in TILES] for rack in turns.rack])
    bag = turns.bag.to_numpy()[:, None] > 7 * np.arange(12)
    return {"features": np.hstack([counts, counts > 1, bag]).astype(np.uint8)}, {}
