"""Loads a player's games, and the word list that they are judged by."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.stage import load_params
from boardlab.scrabble import rules
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.game import PASS, Event, Game, Turn, is_stand_in, misadded, misscored, replay

Replayed = tuple[Game, list[Turn]]
STATIC = "Equity is static: points plus the value of the tiles kept, with no simulation."
FEWEST_FOREIGN_PLAYS = 5


def load(paths: Iterable[Path]) -> list[Replayed]:
    """A bad game is named and skipped, unless there is no good one. Wrong scores are named too."""
    games: list[Replayed] = []
    faults: list[BadRecord] = []
    for path in paths:
        before = len(games) + len(faults)
        for game in gcg.read_path(path):
            try:
                if isinstance(game, BadRecord):
                    raise game
                games.append((game, _replay_as_english(game)))
            except BadRecord as error:
                faults.append(error)
        if len(games) + len(faults) == before:
            raise BoardlabError(f"{path} holds no GCG games")
    if not games:
        raise faults[0]
    for fault in faults:
        note(f"warning: skipped {fault}")
    for line in (line for each in games for line in misscored(*each) + misadded(*each)):
        note(f"warning: {line}")
    return games


def _replay_as_english(game: Game) -> list[Turn]:
    """Other tiles or another board, where no pragma names them, show in the scores."""
    turns = replay(game)
    wrong, plays = misscored(game, turns), sum(turn.play is not None for turn in turns)
    if len(wrong) >= FEWEST_FOREIGN_PLAYS and len(wrong) > plays / 2:
        raise BadRecord(
            "another variant",
            f"{wrong[0]}. {len(wrong)} of its {plays} plays differ, so it is not English Scrabble "
            "on the standard board, or its tiles are in lower case, which means blanks",
        )
    return turns


def of_player(games: list[Replayed], spellings: Sequence[str]) -> list[Replayed]:
    """The games of one person, who is called by their first spelling throughout."""
    wanted = {_plain(name) for name in spellings}
    theirs = []
    for game, _ in games:
        names = {name: spellings[0] for name in game.players if _plain(name) in wanted}
        if len(names) > 1:
            raise BoardlabError(f"{game.name}: both players are among the spellings given")
        if names:
            game.players = [names.get(name, name) for name in game.players]
            game.events = [
                e._replace(nickname=names.get(e.nickname, e.nickname)) for e in game.events
            ]
            theirs.append((game, replay(game)))
    if not theirs:
        found = sorted({name for game, _ in games for name in game.players})
        raise BoardlabError(
            f"no game has {' or '.join(spellings)}; the players are {', '.join(found[:30])}"
        )
    return theirs


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ")


def word_list(workspace: Path, lists: Lists, given: Path | None, games: list[Replayed]) -> WordList:
    """`given`, else the setting `scrabble.words`, else the games' lexicon, else the open list."""
    if given:
        return WordList(given)
    has_settings = (workspace / "params.yaml").exists()
    if has_settings and (chosen := load_params(workspace)["scrabble"]["words"]):
        return WordList(workspace / chosen)
    named = {game.details.get("lexicon", "") for game, _ in games}
    return lists.for_lexicon(named.pop()) if len(named) == 1 else lists.open


def describe(words: WordList) -> str:
    if words.is_open:
        return "the open word list, so suggestions (marked ?) are unverified"
    return f"the word list {words.path.name}"


def position(game: Game, turns: list[Turn], number: int) -> tuple[bytes, str, str]:
    """The board, the player and their rack before a turn, or an unfinished game's next."""
    if number == len(turns) + 1 and game.last_racks:
        upcoming = Event(game.to_move, game.last_racks.get(game.to_move, ""), "", "-", 0, PASS)
        turns = replay(replace(game, events=[*game.events, upcoming]))
    if not 1 <= number <= len(turns):
        raise BoardlabError(f"{game.name} has no turn {number}: it has {len(game.events)} turns")
    event, board, *_, rack_known, _ = turns[number - 1]
    place = f"{game.name}, turn {number}"
    if not event.is_choice:
        raise BoardlabError(f"{place} is not a player's choice, but the entry {event.move}")
    if not 0 < len(event.rack) <= rules.RACK_SIZE or is_stand_in(event.rack):
        raise BoardlabError(f"{place}: the rack is unknown, or has more than seven tiles")
    if not rack_known:
        note(f"warning: {place}: the rack is short, or lacks the tiles played; using {event.rack}")
    return board, event.nickname, event.rack
