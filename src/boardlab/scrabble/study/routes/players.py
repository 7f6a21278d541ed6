"""Who the user is, which names are theirs, and which words they play with."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, StringConstraints

from boardlab.core.io.archives import Member as File
from boardlab.core.web.context import CurrentSite, Upload, User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.scrabble import lexicons
from boardlab.scrabble.study.background import uploads
from boardlab.scrabble.study.routes.context import PREFIX, App
from boardlab.scrabble.study.storage.players import Player

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Lexicon = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, max_length=20)]

api = APIRouter(prefix=PREFIX)


class Member(Player):
    name: str
    models: str


@api.get("/me")
def me(site: CurrentSite, study: App, user: User) -> Member:
    study.warm_up(user)
    return Member(**dict(study.players.get(user)), name=site.name_of(user), models=study.models)


class Choices(BaseModel):
    """What is left out stays as it is."""

    names: Annotated[list[Name], Field(max_length=50)] | None = None
    lexicon: Lexicon | None = None


@api.patch("/me")
def choose(given: Choices, site: CurrentSite, study: App, user: User) -> Member:
    if given.lexicon and lexicons.family(given.lexicon) is None:
        raise Refused(422, f"The lexicon {given.lexicon} is unknown. Try NWL23 or CSW24.")
    with study.database.transaction():
        player = study.players.get(user)
        names = player.names if given.names is None else list(dict.fromkeys(given.names))
        study.players.put(user, names, player.lexicon if given.lexicon is None else given.lexicon)
        study.games(user).follow_names(names)
    return me(site, study, user)


class Notices(BaseModel):
    notices: list[str]


@api.put("/word-list", dependencies=BY_MEMBER)
async def keep_word_list(
    name: Annotated[str, Query(min_length=1, max_length=200)], data: Upload, study: App, user: User
) -> Notices:
    file = File(name, data)
    notices = await study.helpers.run(uploads.keep_word_list, study.database.path, user, file)
    return Notices(notices=notices)


@api.delete("/word-list")
def remove_word_list(study: App, user: User) -> None:
    study.players.remove_word_list(user)
