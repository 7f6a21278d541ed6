"""Games against the opponent.

The member's move and the opponent's reply are two requests. So a move is acknowledged at once, and
a reply that a reload or a restart cut off is simply asked for again.
"""

import secrets
from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.context import CurrentSite, Id, User
from boardlab.core.web.errors import Refused
from boardlab.scrabble import lexicons
from boardlab.scrabble.formats import gcg_writer, typed_moves
from boardlab.scrabble.live import ChallengeRule
from boardlab.scrabble.opponent import strengths
from boardlab.scrabble.rules import IllegalPlay
from boardlab.scrabble.study.background import play_tasks
from boardlab.scrabble.study.routes import play_view
from boardlab.scrabble.study.routes.context import PREFIX, App, Study
from boardlab.scrabble.study.routes.play_view import Summary, Table
from boardlab.scrabble.study.sitting import Sitting, Step, Terms
from boardlab.scrabble.study.storage.sittings import MOVED_ON, Sittings, Stored

api = APIRouter(prefix=f"{PREFIX}/play")

LIKE_ME = "Like me"
ENGINE = "Engine"
USUAL_LEXICON = "NWL23"
RECENT_GAMES = 30
"""A player's level is that of their latest games, so that it follows them as they improve."""
NOT_LISTED = 406
"""The status of a play that is refused only because the word list lacks a word of it."""


class Wishes(BaseModel):
    level: Annotated[str, Field(max_length=40)] = LIKE_ME
    rule: ChallengeRule = ChallengeRule.VOID
    is_practice: bool = True
    lexicon: Annotated[str, Field(max_length=40, pattern=r"^[\w-]*$")] = ""
    first: Literal["me", "opponent", "random"] = "random"


class Lobby(BaseModel):
    levels: dict[str, int | None]
    """The points a game of each level. The engine has none."""
    games_fitted: int
    wishes: Wishes
    """Those of the last game, to start the form from."""
    unfinished: list[Summary]


class Action(BaseModel):
    version: Id
    kind: Literal["move", "vouched", "challenge", "accept", "resign", "take-back", "overrule"]
    move: Annotated[str, Field(max_length=80)] = ""
    """A move as it is typed: `8G WORD`, `-QV` or `pass`."""


def _own_scores(study: Study, user: int) -> list[int]:
    games = study.games(user).latest(10 * RECENT_GAMES)
    own = [game for game in games if game.player and game.is_finished][:RECENT_GAMES]
    return [game.first_score if game.player == game.first else game.second_score for game in own]


def _levels(scores: list[int]) -> dict[str, int | None]:
    return {LIKE_ME: strengths.like(scores), **dict(strengths.LEVELS), ENGINE: None}


def _prepare(study: Study, user: int, lexicon: str, points: int | None) -> None:
    """Have the judge and the opponent get ready while the member looks at the page."""
    words = study.players.words(user)
    study.judge.submit(play_tasks.unlisted, words, lexicon, [])
    study.thinkers.quick.submit(play_tasks.prepare, words, lexicon, strengths.USUAL_POINTS)
    if points is None:
        study.thinkers.of_level(None).submit(play_tasks.prepare, words, lexicon, None)


@api.get("")
def lobby(study: App, user: User) -> Lobby:
    sittings = Sittings(study.database, user)
    wishes = Wishes(lexicon=study.players.get(user).lexicon or USUAL_LEXICON)
    if last := sittings.latest():
        kept = last.sitting.terms.model_dump(include={"level", "rule", "is_practice", "lexicon"})
        wishes = Wishes(**kept)
    _prepare(study, user, wishes.lexicon, strengths.USUAL_POINTS)
    scores = _own_scores(study, user)
    unfinished = list(map(play_view.summary, sittings.unfinished()))
    return Lobby(
        levels=_levels(scores), games_fitted=len(scores), wishes=wishes, unfinished=unfinished
    )


@api.post("")
def start(site: CurrentSite, study: App, user: User, wishes: Wishes) -> Table:
    player = study.players.get(user)
    levels = _levels(_own_scores(study, user))
    lexicon = wishes.lexicon.upper() or player.lexicon or USUAL_LEXICON
    if wishes.level not in levels:
        raise Refused(422, f"There is no level {wishes.level}. Choose from {', '.join(levels)}.")
    if not lexicons.family(lexicon):
        raise Refused(422, f"The lexicon {lexicon} is unknown. Try NWL23 or CSW21.")
    points = levels[wishes.level]
    opponent = f"Bot_{points or ENGINE}"
    names = (gcg_writer.nickname(name) for name in (*player.names, site.name_of(user), "You"))
    own = next(name for name in names if name and name.lower() != opponent.lower())
    seat = {"me": 0, "opponent": 1}.get(wishes.first, secrets.randbelow(2))
    terms = Terms(
        players=(opponent, own) if seat else (own, opponent),
        seat=seat,
        level=wishes.level,
        points=points,
        rule=wishes.rule,
        is_practice=wishes.is_practice,
        lexicon=lexicon,
        day=date.today().isoformat(),
        seed=secrets.token_hex(16),
    )
    _prepare(study, user, lexicon, points)
    return play_view.table(Sittings(study.database, user).add(Sitting(terms=terms)))


@api.get("/{number}")
def look(study: App, user: User, number: Id) -> Table:
    stored = Sittings(study.database, user).get(number)
    if not stored.sitting.game.is_over:
        _prepare(study, user, stored.sitting.terms.lexicon, stored.sitting.terms.points)
    return play_view.table(stored)


@api.post("/{number}/actions")
async def act(study: App, user: User, number: Id, action: Action) -> Table:
    stored = await run_in_threadpool(Sittings(study.database, user).get, number)
    if action.version != stored.version:
        raise Refused(409, MOVED_ON)
    try:
        sitting = await _after(study, user, stored.sitting, action)
    except IllegalPlay as error:
        raise Refused(422, f"That cannot be done: {error}.") from None
    return await run_in_threadpool(_keep, study, user, stored, sitting)


async def _after(study: Study, user: int, sitting: Sitting, action: Action) -> Sitting:
    words = await run_in_threadpool(study.players.words, user)

    async def unlisted(formed: list[str]) -> list[str]:
        lexicon = sitting.terms.lexicon
        return await study.judge.run(play_tasks.unlisted, words, lexicon, formed)

    game = sitting.game
    if action.kind in ("vouched", "overrule") and words.own:
        raise IllegalPlay(f"your own word list, {words.own.name}, has the last word")
    match action.kind:
        case "take-back":
            return sitting.taken_back()
        case "overrule":
            return sitting.overruled()
        case "resign":
            return sitting.with_steps(Step("resign"))
        case _ if game.is_over or sitting.is_opponents_turn:
            raise IllegalPlay("the game is over" if game.is_over else "it is not your turn")
        case "accept":
            return sitting.with_steps(Step("accept"))
        case "challenge":
            is_phony = await unlisted(game.words_to_challenge)
            return sitting.with_steps(Step("phony" if is_phony else "valid"))
    move = typed_moves.read(action.move, game.board, game.rack)
    is_judged = game.rule == ChallengeRule.VOID and action.kind == "move"
    if move.play and is_judged and (lacking := await unlisted(move.play.words)):
        listed = words.own.name if words.own else f"the open word list for {sitting.terms.lexicon}"
        verb = "are" if lacking[1:] else "is"
        raise Refused(NOT_LISTED, f"{' and '.join(lacking)} {verb} not in {listed}.")
    return sitting.with_steps(Step(action.kind, move.location, move.move))


@api.post("/{number}/reply")
async def reply(study: App, user: User, number: Id) -> Table:
    """Have the opponent move, if it is on turn."""
    stored = await run_in_threadpool(Sittings(study.database, user).get, number)
    if not stored.sitting.is_opponents_turn:
        return play_view.table(stored)
    words = await run_in_threadpool(study.players.words, user)
    workers = study.thinkers.of_level(stored.sitting.terms.points)
    steps = await workers.run(play_tasks.reply, words, stored.sitting)
    return await run_in_threadpool(_keep, study, user, stored, stored.sitting.with_steps(*steps))


def _keep(study: Study, user: int, stored: Stored, sitting: Sitting) -> Table:
    stored = Sittings(study.database, user).replace(stored, sitting)
    if sitting.game.is_over:
        with suppress(BoardlabError):  # The move stands. Asking for the review says what is wrong.
            _file(study, user, sitting)
    return play_view.table(stored)


def _file(study: Study, user: int, sitting: Sitting) -> int:
    own = sitting.terms.players[sitting.terms.seat]
    return study.add_game(user, sitting.record().name, sitting.gcg(), own)


def _finished(study: Study, user: int, number: int) -> Sitting:
    sitting = Sittings(study.database, user).get(number).sitting
    if not sitting.game.is_over:
        raise Refused(409, "The record shows both racks, so it waits until the game is over.")
    return sitting


@api.post("/{number}/review")
def review(study: App, user: User, number: Id) -> dict[str, int]:
    """Return the game's id in My games, where it is put again if it has been removed."""
    return {"game": _file(study, user, _finished(study, user, number))}


@api.get("/{number}/gcg")
def record(study: App, user: User, number: Id) -> Response:
    sitting = _finished(study, user, number)
    headers = {"Content-Disposition": f'attachment; filename="{sitting.terms.day}-{number}.gcg"'}
    return Response(sitting.gcg(), media_type="text/plain", headers=headers)
