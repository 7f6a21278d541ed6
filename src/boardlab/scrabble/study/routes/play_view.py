"""A game against the opponent, as its member may see it: with no other rack, bag or seed."""

from pydantic import BaseModel

from boardlab.scrabble.live import ChallengeRule
from boardlab.scrabble.study import move_list
from boardlab.scrabble.study.results import board_text
from boardlab.scrabble.study.storage.sittings import Stored


class Summary(BaseModel):
    id: int
    players: tuple[str, str]
    seat: int
    scores: tuple[int, int]
    day: str


class Table(Summary):
    version: int
    level: str
    points: int | None
    rule: ChallengeRule
    is_practice: bool
    lexicon: str
    board: str
    rack: str
    bag: int
    rows: list[move_list.Row]
    scoreless: int
    is_over: bool
    is_resigned: bool
    is_opponents_turn: bool
    awaits_acceptance: bool
    can_take_back: bool
    words_to_challenge: list[str]
    challenged_off: list[str]
    is_challenge_lost: bool
    """Whether the member's last step was a challenge that failed."""


def summary(stored: Stored) -> Summary:
    terms = stored.sitting.terms
    game = stored.sitting.game
    scores = (game.score(0), game.score(1))
    return Summary(
        id=stored.id, players=terms.players, seat=terms.seat, scores=scores, day=terms.day
    )


def table(stored: Stored) -> Table:
    sitting = stored.sitting
    terms = sitting.terms
    game = sitting.game
    hidden = None if game.is_over else terms.players[1 - terms.seat]
    return Table(
        **dict(summary(stored)),
        version=stored.version,
        level=terms.level,
        points=terms.points,
        rule=terms.rule,
        is_practice=terms.is_practice,
        lexicon=terms.lexicon,
        board=board_text(game.board),
        rack=game.racks[terms.seat],
        bag=len(game.bag),
        rows=move_list.rows(sitting.record(), hidden),
        scoreless=game.scoreless,
        is_over=game.is_over,
        is_resigned=sitting.is_resigned,
        is_opponents_turn=sitting.is_opponents_turn,
        awaits_acceptance=game.awaits_acceptance,
        can_take_back=sitting.can_take_back,
        words_to_challenge=[] if sitting.is_opponents_turn else game.words_to_challenge,
        challenged_off=sitting.challenged_off,
        is_challenge_lost=sitting.is_challenge_lost,
    )
