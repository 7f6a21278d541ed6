"""Entering a game from a scoresheet, and checking a position that is set up on the board."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel

from boardlab.core.web.context import CurrentSite, User
from boardlab.core.web.errors import Refused
from boardlab.scrabble.formats import gcg_writer, scoresheet
from boardlab.scrabble.game import Game
from boardlab.scrabble.study import move_list
from boardlab.scrabble.study.background import play_tasks
from boardlab.scrabble.study.results import board_text
from boardlab.scrabble.study.routes.context import PREFIX, App, Study
from boardlab.scrabble.study.storage import scoresheets
from boardlab.scrabble.study.storage.scoresheets import Scoresheet

api = APIRouter(prefix=PREFIX)

LONGEST_POSITION = 2000


class ScoredSheet(BaseModel):
    sheet: Scoresheet
    rows: list[move_list.Row]
    boards: list[str]
    """The board before each line that can be played, and then the board as it stands."""
    is_over: bool
    fault: str


def _scored(sheet: Scoresheet) -> tuple[Game, scoresheet.Scored]:
    first, second = (
        gcg_writer.nickname(name) or f"Player_{seat}" for seat, name in enumerate(sheet.players, 1)
    )
    players = [first, f"{second}_2" if second.lower() == first.lower() else second]
    scored = scoresheet.score(players, [scoresheet.Entry(**dict(line)) for line in sheet.lines])
    game = Game(" v ".join(players), scored.events, {"lexicon": sheet.lexicon}, players=players)
    game.description = f"Played on {sheet.day}." if sheet.day else ""
    return game, scored


def _shown(sheet: Scoresheet) -> ScoredSheet:
    game, scored = _scored(sheet)
    return ScoredSheet(
        sheet=sheet,
        rows=move_list.rows(game),
        boards=list(map(board_text, scored.boards)),
        is_over=scored.is_over,
        fault=scored.fault,
    )


def _sound(study: Study, user: int) -> tuple[Scoresheet, Game]:
    sheet = scoresheets.get(study.database, user)
    if not sheet or not sheet.lines:
        raise Refused(422, "The scoresheet has no turns yet.")
    game, scored = _scored(sheet)
    if scored.fault:
        raise Refused(422, f"{scored.fault} Correct it first.")
    return sheet, game


@api.get("/scoresheet")
def draft(site: CurrentSite, study: App, user: User) -> ScoredSheet:
    player = study.players.get(user)
    own = [*player.names, site.name_of(user)][0][: gcg_writer.LONGEST_NICKNAME]
    fresh = Scoresheet(players=(own, ""), day=date.today(), lexicon=player.lexicon)
    return _shown(scoresheets.get(study.database, user) or fresh)


@api.put("/scoresheet")
def write(study: App, user: User, sheet: Scoresheet) -> ScoredSheet:
    return _shown(scoresheets.put(study.database, user, sheet))


@api.delete("/scoresheet")
def discard(study: App, user: User) -> dict[str, int]:
    scoresheets.remove(study.database, user)
    return {}


@api.get("/scoresheet/gcg")
def record(study: App, user: User) -> Response:
    sheet, game = _sound(study, user)
    headers = {"Content-Disposition": f'attachment; filename="{sheet.day or "game"}.gcg"'}
    return Response(gcg_writer.text(game), media_type="text/plain", headers=headers)


@api.post("/scoresheet/game")
def save(study: App, user: User) -> dict[str, int]:
    """Put the game into My games, and clear the scoresheet for the next."""
    with study.database.transaction():
        sheet, game = _sound(study, user)
        own = None if sheet.seat is None else game.players[sheet.seat]
        number = study.add_game(user, game.name, gcg_writer.text(game), own)
        scoresheets.remove(study.database, user)
    study.reviews.rounds.wake()
    return {"game": number}


@api.post("/set-up")
async def set_up(
    study: App, user: User, cgp: Annotated[str, Body(embed=True, max_length=LONGEST_POSITION)]
) -> dict[str, object]:
    return await study.helpers.run(play_tasks.set_up, cgp)
