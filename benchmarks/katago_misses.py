"""The moves at which KataGo, which sees the whole board, finds that a group was lost."""

from dataclasses import dataclass
from pathlib import Path

import katago
import numpy as np

from boardlab.go.encodings.reading.windows import Window
from boardlab.go.reader import locating
from boardlab.go.record import Record
from boardlab.go.rules import Colour, Position, largest_chain, other

FEWEST_STONES = 4
PLAIN = 0.5
"""How far from 0 the ownership must be, both before a miss and after it."""
SUSPECT = 0.2
"""The same, in the network's first look. Only a suspect is searched."""

Miss = tuple[range, int]
"""The player's turns at which a group was unsettled, up to the one that lost it, and the group."""
Question = tuple[Position, Colour, int]
"""A board, the side to play, and a group."""


def _share(owned: np.ndarray, side: Colour, group: int) -> float:
    return locating.mean_over(owned, largest_chain(group)) * (1 if side == "B" else -1)


@dataclass(frozen=True)
class Judge:
    program: Path
    network: Path

    def movers_shares(self, questions: list[Question]) -> list[float]:
        """Return how far the side to play owns each group, after a search."""
        asked = list(dict.fromkeys((board, side) for board, side, _ in questions))
        owned = dict(zip(asked, katago.ownership(self.program, self.network, asked), strict=True))
        return [_share(owned[board, side], side, group) for board, side, group in questions]

    def confirms(self, game: Record, listed: list[Miss]) -> list[bool]:
        """Say of each miss whether the player owns the group before the move, and not after."""
        turns = list(game.replay())
        questions = []
        for moves, group in listed:
            before, move, after = turns[moves[-1] - 1]
            questions += [(before, move.colour, group), (after, other(move.colour), group)]
        shares = self.movers_shares(questions)
        return [min(pair) > PLAIN for pair in zip(shares[::2], shares[1::2], strict=True)]

    def misses(self, game: Record) -> list[Miss]:
        """Return the last miss of each group that ends the game against the player."""
        turns = list(game.replay())
        views = [(before, move.colour) for before, move, _ in turns]
        views.append((turns[-1][2], other(turns[-1][1].colour)))
        owned = katago.ownership(self.program, self.network, views, visits=1)
        suspects = [
            (range(turn + 1, turn + 2), group)
            for turn, (before, side) in enumerate(views[:-1])
            for group in locating.groups_in(before, Window.around(0, before.size))
            if group.bit_count() >= FEWEST_STONES
            and _share(owned[turn], side, group) > SUSPECT
            and _share(owned[turn + 1], side, group) < -SUSPECT
            and _share(owned[-1], side, group) < -PLAIN
        ]
        misses: list[Miss] = []
        for moves, group in reversed(suspects):
            is_known = any(stones & group for _, stones in misses)
            if not is_known and self.confirms(game, [(moves, group)]) == [True]:
                first = min(each[0] for each, stones in suspects if stones & group)
                misses.append((range(first + (moves[0] - first) % 2, moves[0] + 1, 2), group))
        return misses
