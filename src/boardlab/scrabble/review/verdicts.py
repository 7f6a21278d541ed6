"""What a review says of one turn: the best move, the loss and the model's forecast."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.game import EXCHANGE
from boardlab.scrabble.prediction.findable import Findable
from boardlab.scrabble.review.advice import Advice, Adviser, Depth, Method

LIKELY = 0.2
"""The chance from which a player would likely have found a play."""
KINDS = ("missed bingo", "score", "leave", "exchange", "phony", "endgame")
_MOST_EASIER = 200
"""An easier play is sought among this many, by equity."""


@dataclass
class Suggestion:
    location: str
    move: str
    points: int


@dataclass
class TurnReview:
    """One event. Bookkeeping, and a turn whose rack is unknown, is shown but not judged."""

    game: str
    turn_number: int
    nickname: str
    turn_type: str
    rack: str
    location: str
    move: str
    points: int
    withdrawn: bool
    remark: str = ""
    best: int | None = None
    """The points of the play of highest equity; 0 if there is no play."""
    best_move: str | None = None
    expected: float | None = None
    low: int | None = None
    high: int | None = None
    difference: float | None = None
    bingo_chance: float | None = None
    equity_lost: float | None = None
    """The equity lost against the best play or exchange.

    None if the record hides which tiles were exchanged.
    """
    missed_bingo: bool = False
    method: Method | None = None
    advice: Suggestion | None = None
    spread_lost: float | None = None
    """The spread lost against `advice`. None where it is unknown, or an endgame is not proven."""
    win_chance: float | None = None
    """The chance of winning after the best move.

    Less `win_lost`, it is the chance after the move played.
    """
    win_lost: float | None = None
    findable: float | None = None
    """The chance that this player makes `advice`, or a play of the same tiles and points."""
    likely: Suggestion | None = None
    """The best play that they would likely have found, of those that are better than theirs."""
    likely_findable: float | None = None
    loss_kind: str | None = None
    luck: float | None = None
    off_list: list[str] = field(default_factory=list)
    """The words that the word list lacks, of a play that stood."""
    slips: list[str] = field(default_factory=list)
    """How the record's figures for this event differ from ours."""


class Decision(NamedTuple):
    """A turn whose rack is known."""

    position: Position
    played: Move | None
    forecast: Any
    """This is the turn's row of `Forecaster.forecast`."""


def rounded(value: float | None, decimals: int = 3) -> float | None:
    return None if value is None else round(float(value), decimals)


def judge(
    review: TurnReview,
    decision: Decision,
    adviser: Adviser,
    depth: Depth,
    weights: list[float] | None,
) -> Advice:
    """Fill a review in, and return the advice behind it. `weights` are those of `Findable`."""
    position, played, forecast = decision
    best = next(iter(adviser.engine.plays(position.board, position.rack, 1)), None)
    static = adviser.static(position, played)
    advice = adviser.look_ahead(position, played, static, depth)
    _add_forecast(review, forecast)
    _add_equity(review, played, best, static)
    _add_advice(review, decision, advice)
    if weights:
        plays = adviser.broad_engine.raw_plays(position.board, position.rack)
        findable = Findable(plays, forecast.shortlist, weights)
        if play := position.play(advice.move):
            review.findable = rounded(findable.of_play(position.rack, play), 4)
        if review.loss_kind:
            _add_likely(review, position, _better_plays(decision, adviser, advice), findable)
    return advice


def _add_forecast(review: TurnReview, row: Any) -> None:
    """A distribution with a spike may have its mean outside its middle, so the range reaches it."""
    review.expected = expected = round(row.expected, 1)
    review.difference = round(review.points - expected, 1)
    review.bingo_chance = rounded(getattr(row, "bingo", None))
    if hasattr(row, "low"):
        review.low = min(int(row.low), math.floor(expected))
        review.high = max(int(row.high), math.ceil(expected))


def _add_equity(review: TurnReview, played: Move | None, best: Move | None, static: Advice) -> None:
    review.best = best.points if best else 0
    review.equity_lost = rounded(static.spread_lost, 1)
    if best:
        review.best_move = best.move
    review.missed_bingo = _is_bingo(best) and not _is_bingo(played)


def _is_bingo(move: Move | None) -> bool:
    return bool(move and move.location and move.tiles == rules.RACK_SIZE)


def _add_advice(review: TurnReview, decision: Decision, advice: Advice) -> None:
    review.method = advice.method
    review.advice = Suggestion(*advice.move[:3])
    review.spread_lost = rounded(advice.spread_lost, 1)
    review.win_chance = rounded(advice.win_chance)
    review.win_lost = rounded(advice.win_lost)
    is_loss = bool(review.spread_lost or review.win_lost)
    put_back = "" if advice.move.location else advice.move.move[1:]
    is_bingo_missed = _is_bingo(advice.move) and not _is_bingo(decision.played)
    remarks = {
        "withdrawn": review.withdrawn,
        "missed bingo": is_bingo_missed and is_loss,
        f"better: exchange {put_back}": put_back and is_loss and review.best_move,
        "loss unknown": decision.played is None,
        advice.remark: advice.remark,
    }
    review.remark = ", ".join(remark for remark, applies in remarks.items() if applies)
    kinds = {  # A loss is of the first kind that applies.
        "phony": review.withdrawn,
        "endgame": not decision.position.bag,
        "missed bingo": is_bingo_missed,
        "exchange": put_back or review.turn_type == EXCHANGE,
        "leave": advice.move.points - review.points < (review.spread_lost or 0) / 2,
        "score": True,
    }
    review.loss_kind = next(filter(kinds.get, kinds)) if is_loss else None


def _better_plays(decision: Decision, adviser: Adviser, advice: Advice) -> list[Move]:
    """Return the advice, and the plays that beat the one made by equity and by any search."""
    position, played, _ = decision
    if advice.outcomes:
        own = next(o for o in advice.outcomes if played and position.are_same(o.move, played))
        moves = [each.move for each in advice.outcomes if each.worth > own.worth]
    else:
        moves = adviser.engine.plays(position.board, position.rack, _MOST_EASIER)
    return [advice.move, *(move for move in moves if played and move.equity > played.equity)]


def _add_likely(
    review: TurnReview, position: Position, better: list[Move], findable: Findable
) -> None:
    plays = {move: play for move in better if (play := position.play(move))}
    chances = {move: findable.of_play(position.rack, play) for move, play in plays.items()}
    if chances:
        enough = min(LIKELY, max(chances.values()))
        likely = next(move for move, chance in chances.items() if chance >= enough)
        review.likely = Suggestion(*likely[:3])
        review.likely_findable = rounded(chances[likely], 4)
