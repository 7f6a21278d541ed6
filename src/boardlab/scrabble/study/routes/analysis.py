"""What if: the plays of a turn or of a pasted position, and whether words are valid."""

import re
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from boardlab.core.web.context import Id, User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.scrabble import rules
from boardlab.scrabble.study.background import tasks
from boardlab.scrabble.study.results import Ranking, WordChecks
from boardlab.scrabble.study.routes.context import PREFIX, App

TypedMove = Annotated[str, Field(max_length=100)]

api = APIRouter(prefix=PREFIX, dependencies=BY_MEMBER)


class TurnQuestion(BaseModel):
    turn: Id
    tried: TypedMove | None = None


@api.post("/games/{game}/ranking")
async def rank_turn(game: Id, given: TurnQuestion, study: App, user: User) -> Ranking:
    """Simulate the leading moves, with the one that is tried or else the game's own."""
    stored = study.games(user).stored(game)
    words = study.players.words(user)
    return await study.analysts.run(
        tasks.rank_turn, study.source, words, stored, given.turn, given.tried
    )


class PositionQuestion(BaseModel):
    cgp: str
    tried: TypedMove | None = None
    simulate: bool = False


@api.post("/ranking")
async def rank_position(given: PositionQuestion, study: App, user: User) -> Ranking:
    words = study.players.words(user)
    return await study.analysts.run(
        tasks.rank_position, study.source, words, given.cgp, given.tried, given.simulate
    )


@api.get("/words")
async def check_words(
    words: Annotated[str, Query(max_length=200)],
    study: App,
    user: User,
    game: Id | None = None,
    lexicon: Annotated[str, Query(max_length=200)] = "",
) -> WordChecks:
    """Look up words, which spaces or commas part, as they count in a game or in a lexicon."""
    asked = re.findall(r"[^\s,]+", words)
    if not asked:
        raise Refused(422, "Type a word to check.")
    for word in asked:
        if not re.fullmatch(rf"[A-Za-z]{{2,{rules.SIZE}}}", word):
            raise Refused(422, f"{word} is not a word of 2 to {rules.SIZE} letters from A to Z.")
    stored = None if game is None else study.games(user).stored(game)
    choice = study.players.words(user)
    upper = [word.upper() for word in asked]
    return await study.judge.run(tasks.check_words, study.source, choice, stored, lexicon, upper)
