"""Checks the Scrabble settings that a player saves with `boardlab settings`."""

from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import lexicons
from boardlab.scrabble.formats import words


def lexicon(name: str) -> str:
    if lexicons.family(name.upper()) is None:
        starts = ", ".join(start for each in lexicons.PREFIXES.values() for start in each)
        raise BoardlabError(f"the lexicon {name} is unknown. Its name may begin {starts}")
    return name.upper()


def word_list(path: str) -> str:
    whole_path = Path(path).expanduser().resolve()
    words.read_path(whole_path)
    return str(whole_path)
