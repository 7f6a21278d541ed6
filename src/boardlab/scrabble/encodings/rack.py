"""The inputs of `rack_only`, which never sees the board."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings import arrays
from boardlab.scrabble.formats.lists import Lists


def encode(turns: pd.DataFrame, lists: Lists) -> tuple[dict[str, Array], dict[str, Array]]:
    """Return each rack's count of each tile, and its size, value, vowels and repeats."""
    counts = arrays.racks(turns).astype(int)
    vowels = counts[:, [rules.TILES.index(vowel) for vowel in "AEIOU"]].sum(1)
    totals = (counts.sum(1), counts @ rules.VALUES, vowels, (counts - 1).clip(0).sum(1))
    return {"rack": np.column_stack([counts, *totals]).astype(np.uint8)}, {}
