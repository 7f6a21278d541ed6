"""The write-up's rules for turns that need no network: challenges and abandoned games.

Each rule reads only what is known before the turn.
"""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.turns_table import stood
from boardlab.scrabble.game import CHALLENGE, PASS


def challenge_bonus(turns: pd.DataFrame) -> float:
    bonuses = turns.points[turns.turn_type == CHALLENGE]
    return float(bonuses.mean()) if len(bonuses) else 0.0


def abandoned(turns: pd.DataFrame, passes: int) -> Array:
    """Say whether the player's last `passes` turns were all passes."""
    own = (turns.turn_type == PASS).groupby([turns.game_id, turns.nickname])
    return np.all([own.shift(back, fill_value=False) for back in range(1, passes + 1)], axis=0)


def administrative(turns: pd.DataFrame, lists: Lists, bonus: float) -> Array:
    """Return the points of each event that follows the same player's play, and NaN for all others.

    A valid play earns the challenge bonus, a phony loses its points, and a play that empties the
    rack earns twice the tiles left. The open list is helped by the words that stood in training.
    """
    last = turns[["game_id", "nickname", "tiles", "points", "words", "rack", "bag"]].shift()
    again = (last.game_id == turns.game_id) & (last.nickname == turns.nickname) & (last.tiles > 0)
    learned = set(" ".join(turns.words[stood(turns) & (turns.split == "train")]).split())
    points = np.full(len(turns), np.nan)
    for row in np.flatnonzero(again):
        listed = lists.for_lexicon(turns.lexicon.iat[row])
        unlisted = set(last.words.iat[row].split()) - listed.words
        if last.bag.iat[row] == 0 and not turns.rack.iat[row]:
            points[row] = 2 * rules.value(rules.unseen(turns.board.iat[row]))
        elif unlisted - learned if listed.is_open else unlisted:
            points[row] = -last.points.iat[row]
        else:
            points[row] = bonus
    return points
