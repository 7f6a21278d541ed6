"""Puts a folder's games in the order played, each of them once."""

import re
from collections.abc import Sequence
from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.ordering import natural
from boardlab.scrabble.game import Game, Turn
from boardlab.scrabble.review import games, knowledge
from boardlab.scrabble.review.games import Replayed

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_GAP = r"[-_., ]*"
_DATES = (
    rf"{_YEAR}(?P<gap>[-_./]?)(?P<month>0[1-9]|1[0-2])(?P=gap)(?P<day>[0-2]\d|3[01])",
    rf"{_MONTH}{_GAP}{_DAY}[-_., ]+{_YEAR}",
    rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
)
"""These dates can be read in only one way, so 03/04/2024 is not among them."""
_FEWEST_PLAYS = 6
"""Shorter records may be alike by chance."""


def day(game: Game) -> str | None:
    """Return the date as YYYY-MM-DD, from the record or else from its file's name and folders."""
    for text in (game.description, game.name):
        for pattern in _DATES:
            if found := re.search(rf"(?<!\d){pattern}(?!\d)", text.lower()):
                month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else 0
                return f"{found['year']}-{month or int(found['month']):02}-{int(found['day']):02}"
    return None


def load(paths: Sequence[Path], skipped: list[str]) -> list[Replayed]:
    """Games with no date keep the places that natural order gives them."""
    loaded = games.load(sorted(paths, key=lambda path: natural(str(path))), skipped, in_order=True)
    distinct: dict[object, Replayed] = {}
    for each in loaded:
        if (first := distinct.setdefault(_identity(*each), each)) is not each:
            skipped.append(f"{each[0].name}: a copy of {first[0].name}")
            note(f"notice: skipped {skipped[-1]}")
    played = [knowledge.with_last_racks(*each) for each in distinct.values()]
    dated = {at: date for at, (game, _) in enumerate(played) if (date := day(game))}
    moved = dict(zip(dated, sorted(dated, key=dated.__getitem__), strict=True))
    return [played[moved.get(at, at)] for at in range(len(played))]


def _identity(game: Game, turns: list[Turn]) -> object:
    """A copy may be saved by another program, which spells the names and the ending its own way."""
    boards = tuple(turn.play.board for turn in turns if turn.play)
    if len(boards) >= _FEWEST_PLAYS:
        return boards
    return (*(turn.event[:-1] for turn in turns), *game.last_racks.items())
