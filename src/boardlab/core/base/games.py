"""The games, by name. To add one, write its `description.py` and add its name here."""

import re
from importlib import import_module

from boardlab.core.base.description import Game

NAMES = ("tictactoe", "go", "scrabble")

GAMES: dict[str, Game] = {
    name: import_module(f"boardlab.{name}.description").GAME for name in NAMES
}


def made_by(path: str) -> str | None:
    """Return the command of the stage that writes a file."""
    for game in GAMES.values():
        for stage in game.stages:
            for output in stage.makes:
                if found := re.search(output.format(game=game.name, model=r"([\w-]+)"), path):
                    return " --model ".join([f"boardlab {game.name} {stage.name}", *found.groups()])
    return None
