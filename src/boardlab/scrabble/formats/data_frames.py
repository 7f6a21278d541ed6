"""Games from a table of turns in Kaggle's columns, such as the pipeline's own `turns.parquet`."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import Member
from boardlab.core.io.stored import read_table
from boardlab.scrabble.formats import competition
from boardlab.scrabble.game import Game

_DETAILS = {"lexicon": "lexicon", "time_control": "time_control_name", "rating_mode": "rating_mode"}
"""The optional columns about a whole game, each with its name in the competition's `games.csv`."""


def read_path(path: Path) -> Iterator[Game | BadRecord]:
    try:
        return read(read_table(path))
    except FileNotFoundError:
        raise BoardlabError(f"{path}: no such file or folder") from None
    except ImportError:
        raise BoardlabError(f"reading {path} needs pyarrow: pip install pyarrow") from None


def read(turns: pd.DataFrame) -> Iterator[Game | BadRecord]:
    """Yield each game, named by its id. It must have every event from its first on.

    The table is read as the competition's files are, so it may be as untidy as they may.
    """
    needed = [name for name in competition.TURN_COLUMNS if name != "score"]
    if missing := [name for name in needed if name not in turns]:
        raise BoardlabError(f"the table of turns lacks the columns {', '.join(missing)}")
    if turns.empty:
        raise BoardlabError("the table of turns is empty")
    details = turns.filter(["game_id", *_DETAILS]).rename(columns=_DETAILS)
    ratings = turns.filter(["game_id", "nickname", "rating"])
    tables = {
        competition.TRAIN_FILE: turns[needed][:0],
        competition.TEST_FILE: turns[needed],  # There, a game may end in a turn that is not shown.
        "games": details.drop_duplicates("game_id"),
        "scores": ratings.drop_duplicates(["game_id", "nickname"]),
    }
    files = (Member(name, table.to_csv(index=False).encode()) for name, table in tables.items())
    for number, _, game in competition.read(files):
        if isinstance(game, BadRecord):
            cause = str(game).partition(": ")[2]
            yield BadRecord(game.reason, f"game {number} of the table: {cause}")
        else:
            game.name = str(number)
            yield game
