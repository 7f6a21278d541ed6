"""The opponent and the judge of a live game, as a worker process runs them."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from boardlab.core.io.model_search import PACKAGED
from boardlab.scrabble.formats import lists
from boardlab.scrabble.opponent import matches
from boardlab.scrabble.opponent.levels import Opponents
from boardlab.scrabble.review import games, knowledge
from boardlab.scrabble.study.background import models
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.sitting import Sitting, Step, after
from boardlab.scrabble.study.storage.players import WordChoice

SOURCE = Source(Path(), PACKAGED)
"""The opponent is fitted to the packaged network, whichever model reviews the games."""


def unlisted(choice: WordChoice, named: str, words: list[str]) -> list[str]:
    """The judge takes the broad list, so it allows every word that may be valid."""
    return models.adviser_for(SOURCE, choice, named).doubts(words).off_list


def reply(choice: WordChoice, sitting: Sitting) -> list[Step]:
    """Return the opponent's steps: a challenge if the last play is a phony, and then its move."""
    terms = sitting.terms
    game = sitting.game
    steps = []
    is_vouched = any(step.kind == "vouched" for step in sitting.steps[-1:])
    if not is_vouched and unlisted(choice, terms.lexicon, game.words_to_challenge):
        steps.append(Step("phony"))
        game = after(game, steps[0])
    if game.is_over:
        return steps
    if game.awaits_acceptance:
        return [Step("accept")]
    player = _player(choice, terms.lexicon, terms.points)
    rng = np.random.default_rng([len(sitting.steps), *terms.seed.encode()])
    (move,) = player.choose([matches.position(game)], rng)
    return [*steps, Step("move", move.location, move.move)]


@cache
def prepare(choice: WordChoice, named: str, points: int | None) -> None:
    """Load and compile all that a reply needs, by replying in an opening and in an endgame."""
    unlisted(choice, named, ["QI"])
    sample = knowledge.positions(games.one(lists.PACKAGED / "sample.gcg")[1])
    endgame = next(position for position in sample if not position.bag)
    _player(choice, named, points).choose([sample[0], endgame], np.random.default_rng(0))


def _player(choice: WordChoice, named: str, points: int | None) -> matches.Player:
    return _opponents(models.adviser_for(SOURCE, choice, named).words.strict).at(points)


@lru_cache(models.KEPT)
def _opponents(strict: lists.WordList) -> Opponents:
    return Opponents(models.forecaster(SOURCE), strict)
