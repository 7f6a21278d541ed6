"""What the player on turn knows, and what a search says of one of their moves."""

from typing import NamedTuple

from boardlab.scrabble import rules
from boardlab.scrabble.engine.engine import Move

POINT = 0.0005
"""What a point of spread is worth, in wins. It decides once the game is as good as won or lost."""


class Position(NamedTuple):
    board: bytes
    rack: str
    lead: int
    known: str = ""
    """The tiles that the other player is known to hold."""
    scoreless: int = 0
    """The turns in a row, before this one, on which nobody scored."""

    @property
    def bag(self) -> int:
        return rules.bag_size(self.board)

    @property
    def unknown(self) -> str:
        """The tiles that may be in the bag, or on the rest of the other rack."""
        return rules.without(rules.unseen(self.board, self.rack), self.known)

    @property
    def is_last_scoreless(self) -> bool:
        """Whether a pass or an exchange now ends the game."""
        return self.scoreless == rules.MOST_SCORELESS - 1

    def play(self, move: Move) -> rules.Play | None:
        """Put a move on the board. A pass or an exchange gives None."""
        return rules.play(self.board, move.location, move.move) if move.location else None

    def are_same(self, one: Move, other: Move) -> bool:
        """A single tile can be written across or down, and still be one play."""
        if one.tiles == other.tiles == 1 and one.location and other.location:
            boards = {rules.play(self.board, *move[:2]).board for move in (one, other)}
            return len(boards) == 1
        return (one.location, one.move) == (other.location, other.move)


class Outcome(NamedTuple):
    move: Move
    win_chance: float
    spread: float
    """The lead that the move is expected to leave, with the worth of the tiles kept."""
    is_worse: bool = False
    """Whether it trails the best move by more than the search's own noise."""
    is_exact: bool = False
    """Whether the chance of winning is proven."""

    @property
    def worth(self) -> float:
        return self.win_chance + POINT * self.spread
