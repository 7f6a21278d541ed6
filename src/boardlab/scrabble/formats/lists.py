"""The word lists and leave values of a run. Each model takes a copy of them.

Each family of lexicons has two open lists. The broad one holds nearly every valid word and some
invalid ones. It serves the forecast, and decides whether to doubt a play. The strict one lacks some
valid words and holds almost no invalid one. It serves whatever boardlab proposes.
"""

import hashlib
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from boardlab.core.base.layout import Layout
from boardlab.core.io.archives import members
from boardlab.core.io.inference import require_file
from boardlab.scrabble import lexicons
from boardlab.scrabble.formats import words
from boardlab.scrabble.lexicons import Family

PACKAGED = Path(__file__).parent.parent / "demo"
"""The folder of the lists that ship in the package."""


@dataclass(frozen=True)
class WordList:
    """A list that is parsed only if its `digest` is not enough to find it compiled in the cache."""

    path: Path
    is_open: bool = False
    """Whether it stands in for an official list."""
    within: "WordList | None" = None
    """A list that must also hold each word."""
    excluded: frozenset[str] = frozenset()
    unlisted: frozenset[str] = frozenset()
    """A forecast allows these words too, but does not count them as being in the list."""

    @cached_property
    def digest(self) -> bytes:
        parts = [file.data for file in members(self.path)]
        parts.append(self.within.digest if self.within else b"")
        parts += [" ".join(sorted(each)).encode() for each in (self.excluded, self.unlisted)]
        return hashlib.sha256(b"\0".join(parts)).digest()

    @cached_property
    def words(self) -> set[str]:
        listed = words.read_path(self.path) - self.excluded
        return listed & self.within.words if self.within else listed

    def without(self, excluded: Set[str]) -> Self:
        return replace(self, excluded=self.excluded | excluded) if excluded else self


@cache
def slurs() -> frozenset[str]:
    return frozenset(words.read_path(PACKAGED / "slurs.txt.gz"))


class Lists:
    def __init__(self, folder: Path, leaves: Path | None = None) -> None:
        self.folder = require_file(folder) / "words"
        self.leaves = leaves or folder / "leaves"
        self.bot_leaves = folder / "bot-leaves"
        """The values that BetterBot plays by. Only a run whose games it plays in has them."""
        self.open = WordList(self.folder / "open.txt", is_open=True)
        """The broad list for Collins, and for a game whose lexicon is not known."""
        self.american = WordList(self.folder / "american.txt", is_open=True)
        self.common = WordList(self.folder / "common.txt")
        """The Common English Lexicon, which is also the bot's vocabulary."""
        self.spelling = WordList(self.folder / "spelling.txt")
        """An American spelling dictionary: a hint that a word is known, and valid in NWL."""
        self.strict = {
            Family.AMERICAN: WordList(self.folder / "strict-american.txt", is_open=True),
            Family.COLLINS: WordList(self.folder / "strict-collins.txt", is_open=True),
            Family.COMMON: replace(self.common, is_open=True),
        }
        """These still hold the slurs, which `to_propose` takes out."""
        self.attested = self.folder / "attested.txt"
        """The words of the strict North American list that the training games vouch for."""
        self.own = {path.stem: WordList(path) for path in (self.folder / "own").glob("*.txt")}

    @classmethod
    def of_run(cls, layout: Layout) -> Self:
        return cls(layout.clean, layout.data / "leaves")

    def for_lexicon(self, name: str) -> WordList:
        """Return the list that was given for a lexicon, or else its family's broad one."""
        broad = {Family.AMERICAN: self.american, Family.COMMON: self.common}
        family = lexicons.family(name)
        return self.own.get(name) or (family and broad.get(family)) or self.open

    def to_propose(self, name: str, told: Family | None = None) -> WordList:
        """Return the list that was given for a lexicon, or else its family's strict one.

        `told` is the family that the game's words show. With neither, the North American list
        serves, since Collins allows its words too.
        """
        strict = self.strict[lexicons.family(name) or told or Family.AMERICAN]
        return self.own.get(name) or strict.without(slurs() | lexicons.later_twos(name))
