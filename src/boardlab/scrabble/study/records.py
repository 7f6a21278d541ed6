"""A game's GCG record, checked and described for the list of a player's games."""

import hashlib
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import lexicons, slips
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.game import Game, Turn, is_finished, replay
from boardlab.scrabble.review import identity

MAX_CHARACTERS = 100_000
MAX_NAME = 200


class NewGame(NamedTuple):
    digest: str
    """It is the same for every copy of the game."""
    name: str
    day: str | None
    players: tuple[str, str]
    scores: tuple[int, int]
    is_finished: bool
    lexicon: str
    """This is empty unless the record names a lexicon that is known."""
    gcg: str


def checked(record: gcg.Record) -> NewGame:
    """Describe a record, or raise `BadRecord` if it cannot be reviewed."""
    game = record.parse()
    turns = replay(game)
    slips.require_standard_board(game, turns)
    if not turns:
        raise BadRecord("no turns", f"{game.name}: no turn has been played yet")
    if len(record.text) > MAX_CHARACTERS:
        raise BadRecord("too large", f"{game.name} has over {MAX_CHARACTERS:,} characters")
    first, second = [*game.players, ""][:2]
    scores = {turn.event.nickname: turn.score for turn in turns}
    lexicon = game.details.get("lexicon", "")
    return NewGame(
        digest=hashlib.sha256(repr(identity.of_game(game, turns)).encode()).hexdigest(),
        name=game.name[-MAX_NAME:],
        day=identity.day(game),
        players=(first, second),
        scores=(scores.get(first, 0), scores.get(second, 0)),
        is_finished=is_finished(turns),
        lexicon=lexicon[:MAX_NAME] if lexicons.family(lexicon) else "",
        gcg=record.text,
    )


class Stored(NamedTuple):
    """A record that has been checked."""

    name: str
    gcg: str


def replayed(name: str, text: str) -> tuple[Game, list[Turn]]:
    game = gcg.of_text(name, text).parse()
    return game, replay(game)
