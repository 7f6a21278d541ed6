"""The rules of a game in progress: the bag, the turns, challenges and the end.

A game never changes. Each move returns a new one, so taking a move back is keeping the old one.
The seed decides every draw, so the seed and the moves are all that needs to be stored.
"""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from boardlab.scrabble import rules
from boardlab.scrabble.game import (
    CHALLENGE,
    END,
    EXCHANGE,
    PASS,
    PLAY,
    SIX_ZERO,
    WITHDRAWN,
    Event,
    Game,
)
from boardlab.scrabble.rules import IllegalPlay


class ChallengeRule(StrEnum):
    """What a wrong challenge costs. Under `VOID` a phony cannot be played, so there are none."""

    VOID = "void"
    FREE = "free"
    FIVE_POINTS = "five-point"
    TEN_POINTS = "ten-point"
    DOUBLE = "double"


BONUS = {ChallengeRule.FIVE_POINTS: 5, ChallengeRule.TEN_POINTS: 10}
"""What a player gains when their play is wrongly challenged."""


@dataclass(frozen=True)
class LiveGame:
    """The players are seats 0 and 1, and seat 0 starts."""

    players: tuple[str, str]
    rule: ChallengeRule
    seed: str
    bag: str
    racks: tuple[str, str]
    board: bytes = rules.EMPTY
    events: tuple[Event, ...] = ()
    on_turn: int = 0
    scoreless: int = 0
    is_over: bool = False
    before_play: "LiveGame | None" = None
    """While the last play may be challenged, this is the game as it was before that play."""

    @classmethod
    def dealt(cls, players: tuple[str, str], rule: ChallengeRule, seed: str) -> Self:
        tiles = _shuffled(rules.unseen(rules.EMPTY), seed)
        size = rules.RACK_SIZE
        racks = (_sorted(tiles[:size]), _sorted(tiles[size : 2 * size]))
        return cls(players, rule, seed, tiles[2 * size :], racks)

    @property
    def rack(self) -> str:
        """The rack of the player on turn."""
        return self.racks[self.on_turn]

    @property
    def lead(self) -> int:
        return self.score(self.on_turn) - self.score(1 - self.on_turn)

    @property
    def words_to_challenge(self) -> list[str]:
        """The words of the last play, if it may still be challenged."""
        if not self.before_play:
            return []
        last = self.events[-1]
        return rules.play(self.before_play.board, last.location, last.move).words

    @property
    def awaits_acceptance(self) -> bool:
        """Whether the other player has gone out, and the play must be accepted or challenged."""
        return not self.is_over and not self.racks[1 - self.on_turn]

    def score(self, seat: int) -> int:
        return sum(event.points for event in self.events if event.nickname == self.players[seat])

    def record(self, name: str) -> Game:
        return Game(name, list(self.events), players=list(self.players))

    def moved(self, location: str, move: str) -> Self:
        """Make a move as the engine writes it: a play, `-` and the tiles to exchange, or `-`.

        The words are not looked up. The caller does that, for a challenge or under `VOID`.
        """
        self._require_going_on()
        if self.awaits_acceptance:
            raise IllegalPlay("the last play went out, so accept it or challenge it")
        if location:
            return self._played(rules.play(self.board, location, move), location)
        return self._exchanged(move[1:]) if move[1:] else self._passed()

    def accepted(self) -> Self:
        """Let the play that went out stand, which ends the game."""
        self._require_going_on()
        if not self.awaits_acceptance:
            raise IllegalPlay("nobody has gone out")
        return self._gone_out()

    def challenged(self, is_phony: bool) -> Self:
        """Challenge the last play, with the judge's verdict."""
        self._require_going_on()
        if not self.before_play:
            raise IllegalPlay("there is no play to challenge")
        if is_phony:
            return self._withdrawn(self.before_play)
        game = replace(self, before_play=None)
        if self.rule in BONUS:
            game = game._noted(1 - self.on_turn, "(challenge)", BONUS[self.rule], CHALLENGE)
        if game.awaits_acceptance:
            return game._gone_out()
        return game._passed() if self.rule == ChallengeRule.DOUBLE else game

    def abandoned(self) -> Self:
        """End the game as it stands, as when a player resigns."""
        self._require_going_on()
        return replace(self, is_over=True, before_play=None)

    def _require_going_on(self) -> None:
        if self.is_over:
            raise IllegalPlay("the game is over")

    def _played(self, play: rules.Play, location: str) -> Self:
        event = Event(self.players[self.on_turn], self.rack, location, play.move, play.points, PLAY)
        game = replace(
            self._drawn_for(play.tiles),
            board=play.board,
            events=(*self.events, event),
            on_turn=1 - self.on_turn,
            scoreless=0,
            before_play=None if self.rule == ChallengeRule.VOID else self,
        )
        return game._gone_out() if game.awaits_acceptance and not game.before_play else game

    def _exchanged(self, tiles: str) -> Self:
        if len(self.bag) < rules.RACK_SIZE:
            raise IllegalPlay(
                f"an exchange needs seven tiles in the bag, which has {len(self.bag)}"
            )
        game = self._noted(self.on_turn, f"-{_sorted(tiles)}", 0, EXCHANGE)._drawn_for(tiles)
        return game._with_bag(game.bag + tiles)._after_no_score()

    def _passed(self) -> Self:
        return self._noted(self.on_turn, "-", 0, PASS)._after_no_score()

    def _withdrawn(self, before: "LiveGame") -> Self:
        """The tiles that were drawn go back, and may have been seen, so the bag is shaken."""
        game = replace(
            self,
            board=before.board,
            racks=before.racks,
            on_turn=before.on_turn,
            scoreless=before.scoreless,
        )
        game = game._noted(before.on_turn, WITHDRAWN, -self.events[-1].points, EXCHANGE)
        return game._with_bag(before.bag)._after_no_score()

    def _after_no_score(self) -> Self:
        scoreless = self.scoreless + 1
        game = replace(self, on_turn=1 - self.on_turn, scoreless=scoreless, before_play=None)
        if scoreless < rules.MOST_SCORELESS:
            return game
        for seat in (self.on_turn, 1 - self.on_turn):
            rack = self.racks[seat]
            game = game._noted(seat, f"({rack})", -rules.value(rack), SIX_ZERO)
        return replace(game, is_over=True)

    def _gone_out(self) -> Self:
        game = self._noted(1 - self.on_turn, f"({self.rack})", 2 * rules.value(self.rack), END)
        return replace(game, is_over=True, before_play=None)

    def _noted(self, seat: int, move: str, points: int, kind: str) -> Self:
        event = Event(self.players[seat], self.racks[seat], "", move, points, kind)
        return replace(self, events=(*self.events, event))

    def _drawn_for(self, tiles: str) -> Self:
        """Take the tiles off the rack of the player on turn, and draw as many."""
        if not rules.holds(self.rack, tiles):
            raise IllegalPlay(f"the rack {self.rack} lacks {rules.without(tiles, self.rack)}")
        rack = _sorted(rules.without(self.rack, tiles) + self.bag[: len(tiles)])
        racks = (self.racks[0], rack) if self.on_turn else (rack, self.racks[1])
        return replace(self, racks=racks, bag=self.bag[len(tiles) :])

    def _with_bag(self, tiles: str) -> Self:
        return replace(self, bag=_shuffled(tiles, f"{self.seed} {len(self.events)}"))


def _sorted(tiles: str) -> str:
    return "".join(sorted(tiles))


def _shuffled(tiles: str, seed: str) -> str:
    """Shuffle by a hash, since `random` may deal a stored game otherwise in another Python."""
    keys = (hashlib.sha256(f"{seed} {at}".encode()).digest() for at in range(len(tiles)))
    return "".join(tile for _, tile in sorted(zip(keys, tiles, strict=True)))
