"""Reviews one game, as `boardlab scrabble review` does, and makes drills of both sides' mistakes.

Both sides get drills, so that a player may say later which of them they were.
"""

import hashlib
import io
from collections.abc import Container, Iterator
from contextlib import redirect_stderr
from typing import Any

from boardlab.scrabble.analysis.position import POINT
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import judging, knowledge, situations, study
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.choices import TurnAnalysis
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.study import records
from boardlab.scrabble.study.background import models
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.results import (
    LISTED,
    AnagramDrill,
    Losses,
    Move,
    NewDrill,
    PositionDrill,
    RankedMove,
    Review,
    ReviewedGame,
    Verdict,
    board_text,
)
from boardlab.scrabble.study.storage.players import WordChoice

LEAST_FINDABLE = 0.05
"""A mistake is drilled if its player had this chance of finding a right answer."""
ANAGRAM_LENGTHS = range(3, 10)
"""Two letters are no puzzle, and a word of ten or more seldom comes again."""


def review(source: Source, words: WordChoice, stored: records.Stored) -> ReviewedGame:
    model = models.forecaster(source)
    replayed = knowledge.with_last_racks(*records.replayed(*stored))
    adviser = models.adviser(source, words, *replayed)
    forecasts = judging.forecast(model, [replayed], [adviser.words.broad])
    with redirect_stderr(io.StringIO()):  # The server's terminal needs no progress bar.
        (judged,) = judging.judge(model, [replayed], [adviser], forecasts, "default")
    verdicts = [Verdict.model_validate(each.verdict) for each in judged]
    for verdict, each, forecast in zip(verdicts, judged, forecasts[0], strict=True):
        verdict.moves = _leading_moves(model, replayed, adviser, each, forecast)
    losses = []
    drills = list(_positions(judged, verdicts))
    for player in replayed[0].players:
        own = [each for each in judged if each.verdict.nickname == player]
        losses.append(_losses(player, own))
        drills += _anagrams(player, own, adviser, model.lists.common.words)
    found = Review(words=adviser.words.description, verdicts=verdicts)
    return ReviewedGame(review=found, losses=losses, drills=drills)


def _leading_moves(
    model: Forecaster, replayed: Replayed, adviser: Adviser, judged: Judged, forecast: Any
) -> list[RankedMove]:
    if judged.advice is None:
        return []
    situation = situations.of_game(*replayed, judged.verdict.turn_number)
    analysis = TurnAnalysis(model, situation, adviser, forecast)
    played = None if judged.verdict.withdrawn else judged.turn
    options = analysis.listed(LISTED, True, played, judged.advice.outcomes)
    return [RankedMove.model_validate(option) for option in options]


def _losses(player: str, own: list[Judged]) -> Losses:
    turns = sum(each.verdict.spread_lost is not None for each in own)
    by_kind = {loss.kind: loss.spread_lost for loss in study.losses_by_kind(own)}
    return Losses(player=player, turns=turns, by_kind=by_kind)


def _positions(judged: list[Judged], verdicts: list[Verdict]) -> Iterator[NewDrill]:
    for mistake in study.mistakes(judged, "default"):
        number = mistake.verdict.turn_number
        verdict = verdicts[number - 1]
        if verdict.advice is None or not _is_findable(verdict):
            continue
        position = mistake.position
        drill = PositionDrill(
            board=board_text(position.board),
            rack=position.rack,
            lead=position.lead,
            known=position.known,
            turn=number,
            played=Move.model_validate(mistake.verdict),
            was_withdrawn=mistake.verdict.withdrawn,
            spread_lost=verdict.spread_lost or 0,
            win_lost=verdict.win_lost or 0,
            best=verdict.advice,
            moves=verdict.moves,
        )
        yield NewDrill(
            player=mistake.verdict.nickname,
            kind="position",
            key=hashlib.sha256(position.board + position.rack.encode()).hexdigest()[:16],
            cost=drill.win_lost + POINT * drill.spread_lost,
            details=drill,
        )


def _is_findable(verdict: Verdict) -> bool:
    """An exchange or a pass is given no chance, since anyone can find one."""
    if verdict.findable is None:
        return True
    right = [move.findable or 0 for move in verdict.moves if move.is_worse is False]
    return max([verdict.findable, *right]) >= LEAST_FINDABLE


def _anagrams(
    player: str, own: list[Judged], adviser: Adviser, everyday: Container[str]
) -> Iterator[NewDrill]:
    for missed in study.missed_words(own, everyday):
        word = missed.word
        if len(word) not in ANAGRAM_LENGTHS:
            continue
        others = [each for each in adviser.anagrams(word) if each != word]
        unsure = adviser.doubts(others).unsure
        sure = [each for each in others if each not in unsure]
        drill = AnagramDrill(word=word, anagrams=sure, unsure=unsure)
        yield NewDrill(
            player=player, kind="anagram", key=word, cost=missed.spread_lost, details=drill
        )
