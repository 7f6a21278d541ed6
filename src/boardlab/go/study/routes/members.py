"""Who the user is, and their rank."""

from fastapi import APIRouter
from pydantic import BaseModel

from boardlab.core.web.context import CurrentSite, User
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.context import App
from boardlab.go.study.storage.history import Rank

api = APIRouter()


@api.get("/me")
def me(site: CurrentSite, study: App, user: User) -> replies.Member:
    library = study.catalogue.library
    return replies.Member(
        **dict(views.standing(study.history.student(user))),
        name=site.name_of(user),
        profile=library.embedder.folder.profile,
        views=library.views,
        models=study.models,
        downloads=study.book_fetcher.status,
    )


class NewRank(BaseModel):
    rank: Rank


@api.put("/me")
def set_rank(given: NewRank, site: CurrentSite, study: App, user: User) -> replies.Member:
    study.history.set_rank(user, given.rank)
    return me(site, study, user)
