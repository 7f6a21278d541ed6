"""The word lists and leave values that `clean` keeps for the later stages."""

from functools import cache, cached_property
from pathlib import Path

from boardlab.core.network import require_file

OPEN, COMMON, SPELLING = "open", "common", "spelling"
"""The open list, the bot's vocabulary and a spelling dictionary. A user's own lists are named in upper case."""


class Lists:
    def __init__(self, clean: Path) -> None:
        self.folder = clean / "words"
        self.leaves = clean / "leaves"
        self.words = cache(self._read)

    @cached_property
    def own(self) -> set[str]:
        return {path.stem for path in (self.folder / "own").glob("*.txt")}

    def name_for(self, lexicon: str) -> str:
        """The user's list of that name if they gave one, else the open list."""
        return lexicon if lexicon in self.own else OPEN

    def path(self, name: str) -> Path:
        return self.folder / ("" if name in (OPEN, COMMON, SPELLING) else "own") / f"{name}.txt"

    def _read(self, name: str) -> frozenset[str]:
        return frozenset(require_file(self.path(name)).read_text().split())
