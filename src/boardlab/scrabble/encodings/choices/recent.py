"""What the earlier turns of a game say about the next one."""

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings import arrays
from boardlab.scrabble.engine.engine import part
from boardlab.scrabble.formats.play_features import Feature
from boardlab.scrabble.game import EXCHANGE


def fresh_squares(turns: pd.DataFrame) -> Array:
    """Mark, for each turn, the squares that the event before it filled."""
    is_filled = arrays.boards(turns) > 0
    follows = (turns.game_id == turns.game_id.shift()).to_numpy()
    return is_filled & ~np.roll(is_filled, 1, axis=0) & follows[:, None]


def chosen(turns: pd.DataFrame, candidates: Array, parts: Array) -> Array:
    """Mark each listed play that has the tiles and the points of the play that was made."""
    made = np.zeros(len(turns), int)
    rows = np.flatnonzero((turns.tiles > 0) & turns.rack_known)
    for row, turn in zip(rows, turns.iloc[rows].itertuples(), strict=True):
        made[row] = part(turn.rack, rules.play(turn.board, turn.location, turn.move).tiles)
    has_points = candidates[..., Feature.POINTS] == turns.points.to_numpy()[:, None]
    return has_points & (parts == made[:, None]) & (candidates[..., Feature.TILES] > 0)


def features(turns: pd.DataFrame, candidates: Array, is_chosen: Array) -> Array:
    """Return how the player's last turn went, and how well they have chosen so far in the game.

    Someone who has just played off a tile or two is often fishing for a bingo that they have seen.
    """
    is_listed = is_chosen.sum(1) > 0
    had_bingo = candidates[..., Feature.IS_BINGO].any(1)
    made = candidates[np.arange(len(turns)), is_chosen.argmax(1)] * is_listed[:, None]
    own = pd.DataFrame(
        {
            "fished": turns.tiles.between(1, 2),
            "tiles": turns.tiles / rules.RACK_SIZE,
            "exchanged": turns.turn_type == EXCHANGE,
            "missed_bingo": had_bingo & (turns.tiles < rules.RACK_SIZE),
            "listed": is_listed,
            "best": is_listed & (made[:, Feature.BELOW_BEST] == 0),
            "near_best": is_listed * (1 - made[:, Feature.BELOW_BEST] / 200),
            "rare_word": is_listed & (made[:, Feature.IN_COMMON] == 0),
        },
        dtype=np.float32,
    )[turns.is_choice]
    by_player = own.groupby([turns.game_id, turns.nickname])
    last = by_player.shift(fill_value=0)
    means = (by_player.cumsum() - own).div(by_player.cumcount() + 2, axis=0)
    return pd.concat([last, 2 * means], axis=1).reindex(turns.index, fill_value=0).to_numpy()
