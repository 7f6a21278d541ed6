"""The position that a player asks about: before a turn of a game, or set up by itself."""

import math
import os
from dataclasses import dataclass, field

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import given
from boardlab.core.io.given import Given
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.formats import cgp, turns_table
from boardlab.scrabble.game import PASS, Event, Game, Turn, withdrawn
from boardlab.scrabble.review import games, knowledge

TILES_A_TURN = 4
"""A position does not say which turn it is, so that is estimated from the tiles on the board."""


@dataclass(frozen=True)
class Situation:
    game: Game
    turns: list[Turn]
    """These are the game's turns. One that is not played yet stands as a pass."""
    at: int
    position: Position
    place: str
    """It names the situation in a message."""
    heading: str
    first_number: int = 1
    on_board: set[str] = field(default_factory=set)
    """These words stand, although none of the turns played them."""

    @property
    def turn(self) -> Turn:
        return self.turns[self.at]

    @property
    def is_played(self) -> bool:
        """Whether the record has a move here, which stood."""
        return self.at < len(self.game.events) and self.at not in withdrawn(self.turns)

    def table(self) -> pd.DataFrame:
        table = turns_table.frame(turns_table.rows(0, self.game, self.turns, "", ""))
        table["turn_number"] += self.first_number - 1
        return table


def load(source: Given, number: int | None) -> Situation:
    """The source is a file or a text: a GCG game, with the `number` of a turn, or a position."""
    # Unlike Path.exists, this answers for a text that is too long to be a file's name.
    is_text = isinstance(source, str) and not os.path.exists(source)  # noqa: PTH110
    if is_text and cgp.is_position(str(source)):
        return of_position("the position", cgp.parse("the position", str(source)), number)
    with given.file(source, ".gcg") as path:
        if cgp.holds_position(path):
            return of_position(path.name, cgp.read_path(path), number)
        return of_game(*games.one(path), number)


def of_game(game: Game, turns: list[Turn], number: int | None) -> Situation:
    if number is None:
        raise BoardlabError(f"{game.name} is a game of {len(turns)} turns, so name one: --turn N")
    turns = games.up_to(game, turns, number)
    at = number - 1
    event = turns[at].event
    heading = f"Turn {number}: {event.nickname} holds {event.rack}"
    position = knowledge.positions(turns)[at]
    return Situation(game, turns, at, position, f"{game.name}, turn {number}", heading)


def of_position(name: str, set_up: cgp.SetUp, number: int | None = None) -> Situation:
    """A whole other rack is hidden from the player. A part of one is what they know of it."""
    if number is not None:
        raise BoardlabError(f"{name} is one position, so it has no turn {number}")
    board = set_up.board
    rack = set_up.rack
    unseen = rules.tiles_left(board) - len(rack)
    is_whole = len(rack) == rules.RACK_SIZE or unseen <= rules.RACK_SIZE
    if not is_whole:
        note(f"warning: {name}: the rack is short; using {rack}")
    known = set_up.other_rack if len(set_up.other_rack) < min(unseen, rules.RACK_SIZE) else ""
    heading = f"The player on turn holds {rack}, at {set_up.score} to {set_up.other_score}"
    if known:
        heading += f", and knows that the other holds {known}"
    lead = set_up.score - set_up.other_score
    event = Event("The player on turn", rack, "", "-", 0, PASS)
    return Situation(
        game=Game(name, [], {"lexicon": set_up.lexicon}),
        turns=[Turn(event, board, lead, set_up.score, is_whole, None)],
        at=0,
        position=Position(board, rack, lead, known, set_up.scoreless),
        place=name,
        heading=heading,
        first_number=1 + math.ceil((len(board) - board.count(0)) / TILES_A_TURN),
        on_board=set_up.words,
    )
