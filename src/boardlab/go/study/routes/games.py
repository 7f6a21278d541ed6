"""My games: saying who the user was, and what the reader found."""

import sqlite3
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from boardlab.core.web.context import Id, User
from boardlab.core.web.errors import Refused
from boardlab.go.study.routes import replies
from boardlab.go.study.routes.context import App

api = APIRouter()


@api.get("/games")
def games(study: App, user: User) -> list[replies.OwnGame]:
    with study.history.lock(user):  # A game, its problems and its misses change together.
        stored = study.games.of(user)
        found = study.games.found(user)
        shelf = study.catalogue.shelf(user)
    own = (shelf.rows[place] for place in (shelf.owners == user).nonzero()[0])
    moments = {row["id"]: replies.MomentCard(**row) for row in own if "origin" in row}
    return [_with_findings(game, found[game["digest"]], moments) for game in stored]


def _with_findings(
    game: sqlite3.Row, found: set[str], moments: dict[str, replies.MomentCard]
) -> replies.OwnGame:
    """A position that was missed in several games is one problem, which each of them lists."""
    held = [moments[problem] for problem in found if problem in moments]
    held.sort(key=lambda moment: (moment.origin.move, moment.id))
    return replies.OwnGame(**game, moments=held, removed=len(found) - len(held))


@api.get("/games/{game}")
def moves(game: Id, study: App, user: User) -> replies.Game:
    return replies.Game(**study.games.get(user, game)["record"], more=False, is_problem=False)


class Player(BaseModel):
    name: Annotated[str, Field(min_length=1, max_length=200)]


@api.post("/games/player")
def claim_by_name(given: Player, study: App, user: User) -> None:
    """Have the reader go through each offered game in which this name plays."""
    with study.history.changing(user):
        if not study.games.claim_name(user, given.name):
            raise Refused(404, f"{given.name} plays in none of the games that are on offer.")
    study.miner.rounds.wake()


@api.delete("/games/player")
def disown_name(name: str, study: App, user: User) -> None:
    """Offer again the games that were claimed under this name, without what was found in them."""
    with study.history.changing(user):
        if not study.games.disown_name(user, name):
            raise Refused(404, f"You are {name} in none of your games.")


class Side(BaseModel):
    colour: Literal["B", "W"]


@api.put("/games/{game}")
def claim_one(game: Id, given: Side, study: App, user: User) -> None:
    """Have the reader go through a game from this side, even if it was read before."""
    with study.history.changing(user):
        study.games.claim(user, game, given.colour)
    study.miner.rounds.wake()


@api.delete("/games/{game}")
def remove(game: Id, study: App, user: User) -> None:
    """Remove a game, and the problems that were found in it."""
    with study.history.changing(user):
        study.games.remove(user, game)


@api.delete("/games")
def remove_offered(study: App, user: User) -> None:
    with study.history.changing(user):
        study.games.remove_offered(user)
