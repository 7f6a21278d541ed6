"""Chooses the word lists that a game is reviewed with."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from boardlab.core.base import player_settings
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import load_params
from boardlab.scrabble import lexicons
from boardlab.scrabble.engine import lexicon
from boardlab.scrabble.formats.lists import Lists, WordList, slurs
from boardlab.scrabble.game import Game, Turn, withdrawn
from boardlab.scrabble.lexicons import Family


@dataclass(frozen=True)
class Words:
    """One game's lists. A user's own list is both."""

    strict: WordList
    """The words that may be proposed."""
    broad: WordList
    """The words that the forecast knows, and that are not doubted."""
    description: str


def own(workspace: Path, given: Path | None) -> Path | None:
    """Return the user's list: `given`, or else the saved one."""
    if given:
        return given
    setting = _saved(workspace, "words")
    return workspace / setting if setting else None


def _saved(workspace: Path, name: str) -> str | None:
    """A workspace's setting comes before the player's. Another project has a params.yaml too."""
    is_workspace = all((workspace / each).exists() for each in ("params.yaml", "conf/scrabble"))
    setting: str | None = load_params(workspace)["scrabble"].get(name) if is_workspace else None
    return setting or player_settings.load().get(name)


class ListChooser:
    """It takes the first list that is there: the user's own, that of the lexicon that was given, of
    the one that the game names, of the one that was saved, or of the one that the game's words
    show.
    """

    def __init__(
        self, lists: Lists, own: Path | None, given: str | None = None, saved: str | None = None
    ) -> None:
        self._lists = lists
        self._load = cache(lexicon.load)
        self._given = self._checked(given)
        self._saved = self._checked(saved)
        self._own = WordList(own) if own else None
        self._distinct: dict[WordList, WordList] = {}
        if own and given:
            note(f"notice: your word list {own} is used, and not the open one for {given}")

    @classmethod
    def with_settings(
        cls, workspace: Path, lists: Lists, words: Path | None, name: str | None
    ) -> Self:
        """Make the chooser of a command, whose options come before the saved settings."""
        return cls(lists, own(workspace, words), name, _saved(workspace, "lexicon"))

    def for_game(self, game: Game, turns: list[Turn], on_board: Iterable[str] = ()) -> Words:
        """The game is also marked as being of the lexicon that was chosen.

        The words `on_board` count among those that stood.
        """
        name = self._name(game)
        game.details["lexicon"] = name
        off = withdrawn(turns)
        plays = {at: turn.play.words for at, turn in enumerate(turns) if turn.play}
        stood = {word for at, words in plays.items() if at not in off for word in words}
        stood.update(on_board)
        if own := self._own or self._lists.own.get(name):
            strict = own
            broad = own
            description = f"the word list {own.path.name}"
        else:
            told = None if name else self._told_by(stood - slurs())
            strict = self._lists.to_propose(name, told)
            broad = self._lists.for_lexicon(name)
            description = _describe(name, told)
        strict = self._shared(strict)
        phonies = self._suspects([plays[at] for at in off], stood, strict)
        return Words(strict.without(phonies), broad, description)

    def _is_known(self, name: str) -> bool:
        return name in self._lists.own or lexicons.family(name) is not None

    def _checked(self, name: str | None) -> str:
        if name and not self._is_known(name.upper()):
            starts = [start for each in lexicons.PREFIXES.values() for start in each]
            known = ", ".join([*sorted(self._lists.own), *starts])
            raise BoardlabError(f"the lexicon {name} is unknown. Its name may begin {known}")
        return (name or "").upper()

    def _name(self, game: Game) -> str:
        named = self._given or game.details.get("lexicon", "")
        if self._is_known(named):
            return named
        if named and not self._own:
            note(f"notice: {game.name}: the lexicon {named[:40]} is unknown, so it is passed over")
        return self._saved

    def _shared(self, words: WordList) -> WordList:
        """Equal lists become one object, whose file is then read once."""
        return self._distinct.setdefault(words, words)

    def _listed(self, words: Iterable[str], listing: WordList) -> set[str]:
        return {word for word in words if lexicon.holds(self._load(listing), word)}

    def _told_by(self, stood: set[str]) -> Family | None:
        american = self._listed(stood, self._shared(self._lists.to_propose("")))
        return lexicons.told_by(stood, american, self._listed(stood, self._lists.open))

    def _suspects(self, phonies: list[list[str]], stood: set[str], strict: WordList) -> set[str]:
        """Return the words to blame for the withdrawn plays that the list would allow."""
        suspects: set[str] = set()
        for words in map(set, phonies):
            if self._listed(words, strict) == words:
                unproven = words - stood
                suspects |= {word for word in unproven if len(word) > 2} or unproven or words
        return suspects


def _describe(name: str, told: Family | None) -> str:
    if name:
        return f"the open {lexicons.family(name)} word list, for {name}"
    if told:
        return f"the open {told} word list, as the words that stood are of that lexicon"
    return "only words that North American and Collins both allow, as the game names no lexicon"
