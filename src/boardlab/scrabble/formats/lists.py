"""The word lists and leave values that `clean` keeps, and that each model takes a copy of."""

import hashlib
from functools import cached_property
from pathlib import Path

from boardlab.core.io.archives import members
from boardlab.core.io.inference import require_file
from boardlab.scrabble.formats import words

AMERICAN, COLLINS = ("TWL", "NWL", "OWL", "OTCWL", "OSPD", "NSWL"), ("CSW", "SOWPODS", "OSW")
"""How the names of each family of lexicons begin."""


class WordList:
    """A list that is parsed only if its `digest` is not enough to find it compiled in the cache."""

    def __init__(self, path: Path, is_open: bool = False) -> None:
        self.path, self.is_open = path, is_open

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(b"".join(file.data for file in members(self.path))).digest()

    @cached_property
    def words(self) -> set[str]:
        return words.read_path(self.path)


class Lists:
    def __init__(self, folder: Path) -> None:
        self.folder = require_file(folder) / "words"
        self.leaves = folder / "leaves"
        self.open = WordList(self.folder / "open.txt", is_open=True)
        """What serves for a lexicon that the user has not given."""
        american = WordList(self.folder / "american.txt", is_open=True)
        self.american = american if american.path.exists() else self.open
        """The same for a North American one, which allows far fewer words."""
        self.common = WordList(self.folder / "common.txt")
        """The bot's vocabulary."""
        self.spelling = WordList(self.folder / "spelling.txt")
        """An American spelling dictionary: a hint that a word is known, and valid in NWL."""
        self.own = {path.stem: WordList(path) for path in (self.folder / "own").glob("*.txt")}

    def for_lexicon(self, name: str) -> WordList:
        return self.own.get(name, self.american if name.startswith(AMERICAN) else self.open)
