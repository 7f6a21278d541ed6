"""Chooses the word list that a game is judged by."""

from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import load_params
from boardlab.scrabble.formats.lists import AMERICAN, COLLINS, Lists, WordList
from boardlab.scrabble.game import Game


def own(workspace: Path, given: Path | None) -> Path | None:
    """The user's list: `given`, or else the setting `scrabble.words`."""
    if given or not (workspace / "params.yaml").exists():
        return given
    setting = load_params(workspace)["scrabble"]["words"]
    return workspace / setting if setting else None


class Choice:
    """The user's own list, or else the one for `lexicon`, or else for the game's."""

    def __init__(
        self, workspace: Path, lists: Lists, given: Path | None, lexicon: str | None
    ) -> None:
        self._lists, self._lexicon, given = lists, (lexicon or "").upper(), own(workspace, given)
        self._own = WordList(given) if given else None
        if lexicon is None:
            return
        if not (self._lexicon in lists.own or self._lexicon.startswith(AMERICAN + COLLINS)):
            known = ", ".join([*sorted(lists.own), *AMERICAN, *COLLINS])
            raise BoardlabError(f"the lexicon {lexicon} is unknown. Its name may begin {known}")
        if given:
            note(f"notice: your word list {given} is used, and not the open one for {lexicon}")

    def for_game(self, game: Game) -> WordList:
        """The game is also marked as being of the lexicon that was chosen."""
        if self._lexicon:
            game.details["lexicon"] = self._lexicon
        return self._own or self._lists.for_lexicon(game.details.get("lexicon", ""))


def describe(words: WordList) -> str:
    if not words.is_open:
        return f"the word list {words.path.name}"
    which = "open North American" if words.path.stem == "american" else "open"
    return f"the {which} word list, so suggestions (marked ?) are unverified"
