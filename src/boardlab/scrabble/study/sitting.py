"""A game against the opponent: its terms, and the steps that have been taken in it."""

from functools import cached_property
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from boardlab.scrabble.formats import gcg_writer
from boardlab.scrabble.game import Game
from boardlab.scrabble.live import ChallengeRule, LiveGame
from boardlab.scrabble.rules import IllegalPlay

Kind = Literal["move", "vouched", "phony", "valid", "accept", "resign"]
"""A `vouched` play is one that the player says is good, though an open list lacks a word of it.

A challenge is kept as its verdict, `phony` or `valid`, so a change of word list rewrites no game.
"""


class Step(NamedTuple):
    kind: Kind
    location: str = ""
    move: str = ""


class Terms(BaseModel, frozen=True):
    players: tuple[str, str]
    seat: int
    """The member's place in `players`. The first player starts."""
    level: str
    points: int | None
    """What the opponent scores in a game, or None for the engine."""
    rule: ChallengeRule
    is_practice: bool
    lexicon: str
    day: str
    seed: str


def after(game: LiveGame, step: Step) -> LiveGame:
    match step.kind:
        case "move" | "vouched":
            return game.moved(step.location, step.move)
        case "phony" | "valid":
            return game.challenged(is_phony=step.kind == "phony")
        case "accept":
            return game.accepted()
        case "resign":
            return game.abandoned()


class Sitting(BaseModel, frozen=True):
    terms: Terms
    steps: tuple[Step, ...] = ()

    @cached_property
    def history(self) -> list[LiveGame]:
        """The game before each step, and then as it stands."""
        games = [LiveGame.dealt(self.terms.players, self.terms.rule, self.terms.seed)]
        for step in self.steps:
            games.append(after(games[-1], step))
        return games

    @property
    def game(self) -> LiveGame:
        return self.history[-1]

    @property
    def is_resigned(self) -> bool:
        return Step("resign") in self.steps[-1:]

    @property
    def is_opponents_turn(self) -> bool:
        return not self.game.is_over and self.game.on_turn != self.terms.seat

    @property
    def can_take_back(self) -> bool:
        return self.terms.is_practice and not self.game.is_over and self._last_own is not None

    @property
    def challenged_off(self) -> list[str]:
        """The words of the member's last play, if the opponent has just challenged it off."""
        at = self._last_own
        if at is None or self.game.is_over or Step("phony") not in self.steps[at + 1 : at + 2]:
            return []
        return self.history[at + 1].words_to_challenge

    @property
    def is_challenge_lost(self) -> bool:
        """Whether the member's last step was a challenge that failed."""
        return self._last_own is not None and self.steps[self._last_own].kind == "valid"

    @property
    def _last_own(self) -> int | None:
        own = (at for at, game in enumerate(self.history[:-1]) if game.on_turn == self.terms.seat)
        return max(own, default=None)

    def with_steps(self, *steps: Step) -> Self:
        """Raise `IllegalPlay` unless the rules allow the steps."""
        game = self.game
        for step in steps:
            game = after(game, step)
        return type(self)(terms=self.terms, steps=(*self.steps, *steps))

    def taken_back(self) -> Self:
        if not self.can_take_back:
            raise IllegalPlay("only a move of yours, in a practice game, can be taken back")
        return type(self)(terms=self.terms, steps=self.steps[: self._last_own])

    def overruled(self) -> Self:
        """Put back the play that was challenged off, as one that the member vouches for."""
        if not self.challenged_off or (at := self._last_own) is None:
            raise IllegalPlay("no play of yours has just been challenged off")
        vouched = self.steps[at]._replace(kind="vouched")
        return type(self)(terms=self.terms, steps=(*self.steps[:at], vouched))

    def record(self) -> Game:
        terms = self.terms
        game = self.game.record(" v ".join(terms.players))
        game.details["lexicon"] = terms.lexicon
        game.description = (
            f"Played in boardlab on {terms.day}, with the {terms.rule} challenge rule."
        )
        if self.is_resigned:
            game.description += f" {terms.players[terms.seat]} resigned."
        return game

    def gcg(self) -> str:
        return gcg_writer.text(self.record())
