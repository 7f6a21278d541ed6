"""All that the app keeps of one player's Scrabble, as a zip of plain files."""

import io
import json
import re
import zipfile
from pathlib import Path
from typing import Any

from boardlab.core.web import processes
from boardlab.scrabble.study.results import AnagramDrill
from boardlab.scrabble.study.storage.drills import Drills
from boardlab.scrabble.study.storage.games import MOST_GAMES, Games, StoredGame
from boardlab.scrabble.study.storage.players import Players

VERSION = 1
"""The version of the layout of `scrabble.json` and of the reviews."""


def file_name(game: StoredGame) -> str:
    """Return a name that any system allows, and from which the game's date can be read again."""
    players = re.sub(r"[^A-Za-z0-9]+", "-", f"{game.first[:30]} v {game.second[:30]}").strip("-")
    date = f"{game.day}-" if game.is_dated else ""
    return f"{date}{players}-{game.id}"


def everything(path: Path, user: int) -> bytes:
    database = processes.database(path)
    games = Games(database, user)
    drills = Drills(database, user)
    listed = games.latest(MOST_GAMES)
    every_drill = drills.every()
    summary: dict[str, Any] = {
        "version": VERSION,
        "player": Players(database).get(user).model_dump(),
        "games": [game.model_dump() | {"file": file_name(game)} for game in listed],
        "losses": [each._asdict() for each in games.losses()],
        "drills": [drill.model_dump() for drill in every_drill],
        "answers": drills.answers(),
    }
    missed = (each.details.word for each in every_drill if isinstance(each.details, AnagramDrill))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("scrabble.json", json.dumps(summary, indent=1, ensure_ascii=False))
        archive.writestr("missed-words.txt", "".join(f"{word}\n" for word in missed))
        for game in listed:
            archive.writestr(f"games/{file_name(game)}.gcg", games.record(game.id) or "")
            if review := games.review(game.id):
                archive.writestr(f"reviews/{file_name(game)}.json", review.model_dump_json())
    return packed.getvalue()
