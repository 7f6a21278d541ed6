"""Similar problems, votes on them, and searching by stones."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from boardlab.core.base.arrays import Array
from boardlab.core.web.context import User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.go.formats import columns
from boardlab.go.record import Record, from_sgf_point
from boardlab.go.rules import without_liberties
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.queries import fight_around
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.routes import replies
from boardlab.go.study.routes.context import App, Study, place_of
from boardlab.go.study.storage.history import ProblemId

SIMILAR = 6
FOUND = 12

View = Literal["blend", "shape", "technique"]
Stones = Annotated[str, Field(pattern=r"^([a-s]{2}){0,361}$")]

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


class Search(BaseModel):
    size: Annotated[int, Field(ge=2, le=19)]
    black: Stones
    white: Stones
    to_play: Literal["B", "W"]
    around: Annotated[str, Field(pattern=r"^([a-s]{2})?$")] = ""


@api.post("/search", dependencies=BY_MEMBER)
def search(given: Search, study: App, user: User) -> list[replies.Match]:
    try:
        position = columns.start(given.model_dump()).checked()
    except ValueError:
        raise Refused(400, "Those stones do not fit the board.") from None
    if any(without_liberties(position.stones(colour), position.empty) for colour in ("B", "W")):
        raise Refused(400, "Some of those stones have no liberties.")
    if point := from_sgf_point(given.around):
        position = fight_around(position, point)
    if not position.black | position.white:
        raise Refused(400, "There are no stones there to compare.")
    shelf = study.catalogue.shelf(user)
    (vector,) = study.catalogue.library.embed([query := Record(position, given.to_play)])
    return _matches(study, shelf, vector, "blend", shelf.visible(user), query)
