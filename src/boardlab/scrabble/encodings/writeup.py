"""The write-up's inputs: the board, kept as 225 bytes until a batch needs it, and 67 features."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array, Arrays
from boardlab.scrabble.encodings import arrays
from boardlab.scrabble.formats.lists import Lists, WordList

LAST_TURN = 30


def encode(
    turns: pd.DataFrame, lists: Lists, default_rating: float
) -> tuple[dict[str, Array], dict[str, Array]]:
    """A missing rating is the training games' mean, or `default_rating` if they have none."""
    mean = turns.rating[turns.split == "train"].mean()
    memory = {"rating": np.array([default_rating if pd.isna(mean) else mean])}
    return encode_new(turns, lists, memory, lists.open), memory


def encode_new(
    turns: pd.DataFrame, lists: Lists, memory: Arrays, words: WordList
) -> dict[str, Array]:
    """Return `rating`, unscaled as in the write-up, and 66 small integers in `features`."""
    rating = turns.rating.fillna(memory["rating"][0]).to_numpy(np.float32)
    turn = turns.turn_number.clip(upper=LAST_TURN).to_numpy()[:, None] == np.arange(
        1, LAST_TURN + 1
    )
    features = np.column_stack([*arrays.conditions(turns), arrays.racks(turns), turn])
    return {"board": arrays.boards(turns), "rating": rating, "features": features}
