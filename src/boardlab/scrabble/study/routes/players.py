"""Who the user is, which names are theirs, and which words they play with."""

from fastapi import APIRouter

from boardlab.core.web.context import CurrentSite, User
from boardlab.scrabble.study.routes.context import PREFIX, App
from boardlab.scrabble.study.storage.players import Player

api = APIRouter(prefix=PREFIX)


class Member(Player):
    name: str
    models: str


@api.get("/me")
def me(site: CurrentSite, study: App, user: User) -> Member:
    return Member(**dict(study.players.get(user)), name=site.name_of(user), models=study.models)
