"""Loads a player's games, and finds a turn in one."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.ordering import natural
from boardlab.core.base.skipping import usable
from boardlab.scrabble import rules, slips
from boardlab.scrabble.formats import data_frames, gcg
from boardlab.scrabble.game import PASS, Event, Game, Turn, is_stand_in, replay
from boardlab.scrabble.review import knowledge
from boardlab.scrabble.review.identity import plain_name

Replayed = tuple[Game, list[Turn]]


def load(
    paths: Iterable[Path], skipped: list[str] | None = None, in_order: bool = False
) -> list[Replayed]:
    """A bad game is named and skipped, unless there is no good one. Wrong scores are named too.

    Each path's games are as it holds them, or `in_order` by their names.
    """
    found: list[Replayed | BadRecord] = []
    for path in paths:
        is_table = path.suffix.lower() == ".parquet"
        own = list(_replayed((data_frames if is_table else gcg).read_path(path)))
        if not own:
            raise BoardlabError(f"{path} holds no GCG games")
        found += [each for each in own if isinstance(each, BadRecord)]
        games = [each for each in own if not isinstance(each, BadRecord)]
        found += sorted(games, key=lambda each: natural(each[0].name)) if in_order else games
    if skipped is not None:
        skipped += [str(each) for each in found if isinstance(each, BadRecord)]
    return _usable(found)


def of_table(turns: pd.DataFrame) -> list[Replayed]:
    return _usable(list(_replayed(data_frames.read(turns))))


def _replayed(games: Iterable[Game | BadRecord]) -> Iterator[Replayed | BadRecord]:
    for game in games:
        try:
            if isinstance(game, BadRecord):
                raise game
            turns = replay(game)
            slips.require_standard_board(game, turns)
            yield game, turns
        except BadRecord as error:
            yield error.with_traceback(None)


def _usable(found: list[Replayed | BadRecord]) -> list[Replayed]:
    games = usable(found)
    for game, turns in games:
        for slip in slips.of_game(game, turns):
            note(f"warning: {slip.within(game)}")
    return games


def of_player(
    games: list[Replayed], spellings: Sequence[str], skipped: list[str]
) -> list[Replayed]:
    """Return the games of one person, who is called by their first spelling throughout."""
    wanted = {plain_name(name) for name in spellings}
    theirs = []
    for game, _ in games:
        names = {name: spellings[0] for name in game.players if plain_name(name) in wanted}
        if len(names) > 1:
            raise BoardlabError(f"{game.name}: both players are among the spellings given")
        if names:
            game.players = [names.get(name, name) for name in game.players]
            game.events = [
                e._replace(nickname=names.get(e.nickname, e.nickname)) for e in game.events
            ]
            theirs.append((game, replay(game)))
    everyone = Counter(name for game, _ in games for name in game.players)
    if not theirs:
        found = sorted(everyone, key=lambda name: (not _is_near(name, wanted), name))
        raise BoardlabError(
            f"no game has {' or '.join(spellings)}; the players are {', '.join(found[:30])}"
        )
    left_out = (game for game, _ in games if spellings[0] not in game.players)
    near = Counter(name for game in left_out for name in game.players if _is_near(name, wanted))
    if near:
        named = ", ".join(f"{name} ({count})" for name, count in near.most_common(20))
        skipped.append(f"the games of {named}. If that is you, add --player for each spelling.")
        note(f"warning: left out {skipped[-1]}")
    return theirs


def _is_near(name: str, wanted: set[str]) -> bool:
    """Say whether a name is the wanted one but for a typo, spacing, or a missing part."""
    letters = re.sub(r"\W", "", plain_name(name))
    others = [re.sub(r"\W", "", each) for each in wanted]
    pairs = (sorted((letters, each), key=len) for each in others)
    is_part = any(len(short) > 2 and long.startswith(short) for short, long in pairs)
    return is_part or bool(difflib.get_close_matches(letters, others, cutoff=0.8))


def one(path: Path) -> Replayed:
    played = load([path])
    if len(played) > 1:
        raise BoardlabError(f"{path} holds {len(played)} games; give one")
    return knowledge.with_last_racks(*played[0])


def up_to(game: Game, turns: list[Turn], number: int) -> list[Turn]:
    """Return the turns, if `number` is a choice from a rack.

    An unfinished game's next is a pass.
    """
    if number == len(turns) + 1 and game.last_racks:
        upcoming = Event(game.to_move, game.last_racks.get(game.to_move, ""), "", "-", 0, PASS)
        turns = replay(replace(game, events=[*game.events, upcoming]))
    if not 1 <= number <= len(turns):
        raise BoardlabError(f"{game.name} has no turn {number}: it has {len(game.events)} turns")
    event = turns[number - 1].event
    place = f"{game.name}, turn {number}"
    if not event.is_choice:
        raise BoardlabError(f"{place} is not a player's choice, but the entry {event.move}")
    if not 0 < len(event.rack) <= rules.RACK_SIZE or is_stand_in(event.rack):
        raise BoardlabError(f"{place}: the rack is unknown, or has more than seven tiles")
    if not turns[number - 1].rack_known:
        note(f"warning: {place}: the rack is short, or lacks the tiles played; using {event.rack}")
    return turns
