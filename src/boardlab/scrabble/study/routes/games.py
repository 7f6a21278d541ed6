"""My games: adding them, listing them, and reading one with its review."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from pydantic import BaseModel, Field

from boardlab.core.web.context import Id, Upload, User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.scrabble import rules
from boardlab.scrabble.game import withdrawn
from boardlab.scrabble.study import records
from boardlab.scrabble.study.background import exporting, uploads
from boardlab.scrabble.study.results import Added, Move, Review, board_text
from boardlab.scrabble.study.routes.context import PREFIX, App
from boardlab.scrabble.study.storage.games import StoredGame

PAGE = 50

api = APIRouter(prefix=PREFIX)


@api.post("/uploads", dependencies=BY_MEMBER)
async def add_games(
    data: Upload, study: App, user: User, content_type: Annotated[str, Header()] = ""
) -> Added:
    """Take a form of GCG files and archives. Their games are stored when this answers."""
    if not content_type.startswith("multipart/form-data"):
        raise Refused(415, "Send the files as multipart/form-data.")
    try:
        return await study.helpers.run(
            uploads.add_games, study.database.path, user, content_type, data
        )
    finally:
        study.reviews.rounds.wake()


class Listing(BaseModel):
    games: list[StoredGame]
    has_more: bool
    total: int
    waiting: int
    outdated: int
    """These were reviewed with other words than the player has now."""
    unclaimed_names: list[tuple[str, int]]


@api.get("/games")
def listing(
    study: App, user: User, page: Id = 0, search: Annotated[str, Query(max_length=200)] = ""
) -> Listing:
    games = study.games(user)
    found = games.latest(PAGE + 1, page * PAGE, search)
    return Listing(
        games=found[:PAGE],
        has_more=len(found) > PAGE,
        total=games.count(),
        waiting=games.count("waiting"),
        outdated=games.count_outdated(study.players.words(user)),
        unclaimed_names=games.unclaimed_names(),
    )


class Event(Move):
    nickname: str
    turn_type: str
    rack: str
    is_rack_known: bool
    is_choice: bool
    is_withdrawn: bool
    score: int
    """This is the player's score after the event."""
    board: str
    """This is the board before it."""


class WholeGame(StoredGame):
    events: list[Event]
    last_board: str
    review: Review | None


@api.get("/games/{game}")
def whole_game(game: Id, study: App, user: User) -> WholeGame:
    games = study.games(user)
    listed = games.get(game)
    _, turns = records.replayed(*games.stored(game))
    off = withdrawn(turns)
    events = [
        Event(
            **turn.event._asdict(),
            is_rack_known=turn.rack_known,
            is_choice=turn.event.is_choice,
            is_withdrawn=at in off,
            score=turn.score,
            board=board_text(turn.board),
        )
        for at, turn in enumerate(turns)
    ]
    boards = [turn.play.board for at, turn in enumerate(turns) if turn.play and at not in off]
    last = board_text(boards[-1] if boards else rules.EMPTY)
    return WholeGame(**dict(listed), events=events, last_board=last, review=games.review(game))


@api.get("/games/{game}/gcg")
def download(game: Id, study: App, user: User) -> Response:
    games = study.games(user)
    name = exporting.file_name(games.get(game))
    attached = {"Content-Disposition": f'attachment; filename="{name}.gcg"'}
    return Response(games.record(game), media_type="text/plain", headers=attached)


class Side(BaseModel):
    player: Annotated[str, Field(max_length=1000)] | None


@api.put("/games/{game}/player")
def choose_side(game: Id, given: Side, study: App, user: User) -> None:
    """Say which player the user was in this one game, if either."""
    study.games(user).set_player(game, given.player)


@api.post("/games/{game}/review")
def review_next(game: Id, study: App, user: User) -> None:
    study.games(user).queue(game)
    study.reviews.rounds.wake()


@api.post("/reviews")
def review_outdated(study: App, user: User) -> None:
    study.games(user).queue_outdated(study.players.words(user))
    study.reviews.rounds.wake()


@api.delete("/games/{game}")
def remove(game: Id, study: App, user: User) -> None:
    study.games(user).remove(game)


@api.get("/export", dependencies=BY_MEMBER)
async def export(study: App, user: User) -> Response:
    packed = await study.helpers.run(exporting.everything, study.database.path, user)
    attached = {"Content-Disposition": 'attachment; filename="boardlab-scrabble.zip"'}
    return Response(packed, media_type="application/zip", headers=attached)
