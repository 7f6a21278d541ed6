"""What tells one game from another: when it was played, by whom, and what stood on the board."""

import re

from boardlab.scrabble.game import Game, Turn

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


def of_game(game: Game, turns: list[Turn]) -> object:
    """A copy may be saved by another program, which spells the names and the ending its own way."""
    boards = tuple(turn.play.board for turn in turns if turn.play)
    if len(boards) >= _FEWEST_PLAYS:
        return boards
    return (*(turn.event[:-1] for turn in turns), *game.last_racks.items())


def plain_name(name: str) -> str:
    """Return one spelling for nicknames that differ only in case, or in underscores for spaces."""
    return name.casefold().replace("_", " ")
