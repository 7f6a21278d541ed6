"""Sets each turn beside the best move and the model's forecast."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble import rules
from boardlab.scrabble.engine.engine import Move, part
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import EXCHANGE, Turn
from boardlab.scrabble.prediction import findable
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review.advice import Advice, Adviser, Depth, Method
from boardlab.scrabble.review.games import Replayed

LIKELY = 0.2
"""The chance from which a player would likely have found a play."""
KINDS = ("missed bingo", "score", "leave", "exchange", "phony", "endgame")


@dataclass
class Suggestion:
    location: str
    move: str
    points: int


@dataclass
class Verdict:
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
    best_location: str | None = None
    best_move: str | None = None
    expected: float | None = None
    low: int | None = None
    high: int | None = None
    difference: float | None = None
    bingo_chance: float | None = None
    equity_lost: float | None = None
    """Against the best play or exchange. None if the record hides which tiles were exchanged."""
    missed_bingo: bool = False
    method: Method | None = None
    advice: Suggestion | None = None
    spread_lost: float | None = None
    """Against `advice`. None where it is unknown, or an endgame is not proven."""
    win_chance: float | None = None
    win_lost: float | None = None
    findable: float | None = None
    """The chance that this player makes `advice`, or a play of the same tiles and points."""
    likely: Suggestion | None = None
    """The play of highest equity that they would likely have found."""
    likely_findable: float | None = None
    loss_kind: str | None = None
    off_list: list[str] = field(default_factory=list)
    """The words that the word list lacks, of a play that stood."""


class _Task(NamedTuple):
    adviser: Adviser
    turn: Turn
    forecast: Any
    verdict: Verdict


def review(
    model: Forecaster, games: list[Replayed], advisers: list[Adviser], depth: Depth
) -> list[list[Verdict]]:
    """For each game, a verdict for each event. Each game has its adviser."""
    reviewed: list[list[Verdict]] = []
    tasks = []
    forecasts = _forecasts(model, games, [adviser.words for adviser in advisers])
    for (game, turns), adviser, rows in zip(games, advisers, forecasts, strict=True):
        reviewed.append([])
        for number, (turn, row) in enumerate(zip(turns, rows, strict=True), 1):
            name, rack, where, move, points, kind, _ = turn.event
            verdict = Verdict(
                game.name, number, name, kind, rack, where, move, points, row.withdrawn
            )
            reviewed[-1].append(verdict)
            if not turn.event.is_choice:
                continue
            verdict.off_list = [] if row.withdrawn else adviser.unlisted(turn)
            if turn.is_after_the_end:
                verdict.remark = "after the end"
            elif not turn.rack_known:
                verdict.remark, verdict.win_chance = "rack unknown", _rounded(adviser.chance(turn))
            else:
                tasks.append(_Task(adviser, turn, row, verdict))
    weights = model.folder.calibration.get("findable")
    threads = 1 if depth == "quick" else cores()
    mapped(lambda task: _judge(task, depth, weights), tasks, "reviewing turns", threads)
    return reviewed


def _forecasts(model: Forecaster, games: list[Replayed], lists: list[WordList]) -> list[list[Any]]:
    """A row for each turn of each game."""
    rows: dict[WordList, list[tuple[object, ...]]] = defaultdict(list)
    for number, (each, words) in enumerate(zip(games, lists, strict=True)):
        rows[words] += turns_table.rows(number, *each, "", "")
    forecasts: list[list[Any]] = [[] for _ in games]
    for words in filter(rows.get, rows):
        turns = turns_table.frame(rows[words])
        withdrawn = (turns.tiles > 0) & ~turns_table.stood(turns)
        table = model.forecast(turns, words).assign(game=turns.game_id, withdrawn=withdrawn)
        for row in table.itertuples():
            forecasts[row.game].append(row)
    return forecasts


def _rounded(value: float | None, decimals: int = 3) -> float | None:
    return None if value is None else round(float(value), decimals)


def _judge(task: _Task, depth: Depth, weights: list[float] | None) -> None:
    adviser, turn, forecast, verdict = task
    plays = adviser.engine.raw_plays(turn.board, turn.event.rack)
    best = adviser.engine.describe(turn.board, plays[0]) if len(plays) else None
    played = adviser.played(turn, verdict.withdrawn)
    static = adviser.static(turn, played, best)
    advice = adviser.look_ahead(turn, played, static, depth)
    _add_forecast(verdict, forecast)
    _add_equity(verdict, played, best, static)
    _add_advice(verdict, turn, played, advice)
    if weights and best:
        chances = findable.of_plays(plays, forecast.shortlist, weights)
        _add_findable(task, plays, chances, advice.move)


def _add_forecast(verdict: Verdict, row: Any) -> None:
    """A distribution with a spike may have its mean outside its middle, so the range reaches it."""
    verdict.expected = expected = round(row.expected, 1)
    verdict.difference = round(verdict.points - expected, 1)
    verdict.bingo_chance = _rounded(getattr(row, "bingo", None))
    if hasattr(row, "low"):
        verdict.low = min(int(row.low), math.floor(expected))
        verdict.high = max(int(row.high), math.ceil(expected))


def _add_equity(verdict: Verdict, played: Move | None, best: Move | None, static: Advice) -> None:
    verdict.best, verdict.equity_lost = best.points if best else 0, _rounded(static.spread_lost, 1)
    if best:
        verdict.best_location, verdict.best_move = best.location, best.move
    verdict.missed_bingo = _is_bingo(best) and not _is_bingo(played)


def _is_bingo(move: Move | None) -> bool:
    return bool(move and move.location and move.tiles == rules.RACK_SIZE)


def _add_advice(verdict: Verdict, turn: Turn, played: Move | None, advice: Advice) -> None:
    verdict.method, verdict.advice = advice.method, Suggestion(*advice.move[:3])
    verdict.spread_lost = _rounded(advice.spread_lost, 1)
    verdict.win_chance, verdict.win_lost = _rounded(advice.win_chance), _rounded(advice.win_lost)
    is_loss, is_exchange = verdict.spread_lost or verdict.win_lost, advice.move.move[1:] != ""
    is_exchange &= not advice.move.location
    remarks = {
        "withdrawn": verdict.withdrawn,
        "missed bingo": verdict.missed_bingo and (advice.method == "static" or is_loss),
        f"better: exchange {advice.move.move[1:]}": is_exchange and is_loss and verdict.best_move,
        "loss unknown": played is None,
        advice.remark: advice.remark,
    }
    verdict.remark = ", ".join(filter(remarks.get, remarks))
    kinds = {
        "phony": verdict.withdrawn,
        "endgame": not rules.bag_size(turn.board),
        "missed bingo": _is_bingo(advice.move) and not _is_bingo(played),
        "exchange": is_exchange or verdict.turn_type == EXCHANGE,
        "leave": advice.move.points - verdict.points < (verdict.spread_lost or 0) / 2,
    }
    verdict.loss_kind = next(filter(kinds.get, kinds), "score") if is_loss else None


def _add_findable(task: _Task, plays: Array, chances: Array, advice: Move) -> None:
    adviser, turn, _, verdict = task
    if advice.location:
        tiles = part(turn.event.rack, rules.play(turn.board, *advice[:2]).tiles)
        alike = (plays["points"] == advice.points) & (plays["part"] == tiles)
        verdict.findable = _rounded(chances[alike][0], 4)
    likely = np.argmax(chances >= min(LIKELY, chances.max()))
    verdict.likely = Suggestion(*adviser.engine.describe(turn.board, plays[likely])[:3])
    verdict.likely_findable = _rounded(chances[likely], 4)
