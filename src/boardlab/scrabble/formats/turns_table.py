"""The turns table: one row for each event, whatever file it came from."""

from collections.abc import Iterable

import pandas as pd

from boardlab.scrabble import rules
from boardlab.scrabble.game import HIDDEN, WITHDRAWN, Game, Turn

_TYPES = {
    "game_id": "int64",
    "turn_number": "int16",
    "nickname": "str",
    "rack": "str",
    "location": "str",
    "move": "str",
    "points": "int16",
    "score": "int16",
    "turn_type": "str",
    "board": "object",  # 225 bytes, before the turn
    "bag": "int8",
    "lead": "int16",
    "tiles": "int8",  # placed
    "words": "str",  # formed, the main word first
    "is_choice": "bool",
    "rack_known": "bool",
    "usable": "bool",
    "rating": "float32",
    "lexicon": "str",
    "time_control": "str",
    "rating_mode": "str",
    "source": "str",
    "split": "str",
}


def rows(
    game_id: int, game: Game, turns: list[Turn], source: str, split: str
) -> list[tuple[object, ...]]:
    """Return a game's rows. A player's turns are `usable` only if all their racks in it are known.

    Annotators often record just the tiles that the opponent played, which gives the score away, and
    the full racks among those are mostly bingos.
    """
    leaky = {t.event.nickname for t in turns if t.event.is_choice and not t.rack_known}
    details = [game.details.get(key, "") for key in ("lexicon", "time_control_name", "rating_mode")]
    about = (details[0].upper(), details[1].lower(), details[2].upper(), source, split)
    return [
        (
            *(game_id, number, event.nickname, event.rack, event.location, event.move),
            *(event.points, score, event.turn_type, board, rules.bag_size(board), lead),
            *((len(play.tiles), " ".join(play.words)) if play else (0, "")),
            *(event.is_choice, rack_known, event.nickname not in leaky),
            *(game.ratings.get(event.nickname), *about),
        )
        for number, (event, board, lead, score, rack_known, play) in enumerate(turns, 1)
    ]


def frame(all_rows: Iterable[tuple[object, ...]]) -> pd.DataFrame:
    return pd.DataFrame(list(all_rows), columns=list(_TYPES)).astype(_TYPES)


def to_predict(table: pd.DataFrame) -> pd.Series:
    """Mark the plays, passes and exchanges from a known rack. A phony counts at face value."""
    return table.usable & table.is_choice & (table.turn_type != HIDDEN) & (table.points >= 0)


def stood(table: pd.DataFrame) -> pd.Series:
    """Mark the plays that were not withdrawn."""
    return (table.tiles > 0) & (table.move.shift(-1) != WITHDRAWN)
