"""Similar problems, votes on them, and searching by stones."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from boardlab.core.base.arrays import Array
from boardlab.core.web.context import User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.go.record import Record, from_sgf_point
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.queries import fight_around
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.routes import replies
from boardlab.go.study.routes.context import App, Study, place_of
from boardlab.go.study.routes.set_up import SetUp
from boardlab.go.study.storage.history import ProblemId

SIMILAR = 6
FOUND = 12

View = Literal["blend", "shape", "technique"]

api = APIRouter()


def _matches(
    study: Study,
    shelf: Shelf,
    vector: Array,
    view: str,
    allowed: Array,
    query: Record | None = None,
) -> list[replies.Match]:
    places, cosines = shelf.nearest(vector, view, allowed, same_kind.VOTERS)
    rows = [shelf.rows[place] for place in places]
    chances = study.catalogue.library.embedder.chance_alike(rows, cosines, view, query)
    found = list(zip(rows, cosines, chances, strict=True))[: FOUND if query else SIMILAR]
    return [
        replies.Match(**row, similarity=float(cosine), chance=float(chance))
        for row, cosine, chance in found
    ]


@api.get("/problems/{problem}/similar")
def similar(problem: str, study: App, user: User, by: View = "blend") -> list[replies.Neighbour]:
    shelf = study.catalogue.shelf(user)
    place = place_of(shelf, problem, user)
    allowed = shelf.visible(user)
    allowed[place] = False
    by = by if by in shelf.views else "blend"
    votes = study.history.votes_on(user, problem)
    found = _matches(study, shelf, shelf.views[by][place], by, allowed)
    return [replies.Neighbour(**dict(match), vote=votes.get(match.id, 0)) for match in found]


class Vote(BaseModel):
    problem: ProblemId
    other: ProblemId
    vote: Literal[-1, 0, 1]


@api.put("/votes")
def vote(given: Vote, study: App, user: User) -> None:
    shelf = study.catalogue.shelf(user)
    if place_of(shelf, given.problem, user) == place_of(shelf, given.other, user):
        raise Refused(400, "A vote compares two different problems.")
    study.history.vote(user, (given.problem, given.other), given.vote)


@api.post("/search", dependencies=BY_MEMBER)
def search(given: SetUp, study: App, user: User) -> list[replies.Match]:
    position = given.position()
    if point := from_sgf_point(given.around):
        position = fight_around(position, point)
    if not position.black | position.white:
        raise Refused(400, "There are no stones there to compare.")
    shelf = study.catalogue.shelf(user)
    (vector,) = study.catalogue.library.embed([query := Record(position, given.to_play)])
    return _matches(study, shelf, vector, "blend", shelf.visible(user), query)
