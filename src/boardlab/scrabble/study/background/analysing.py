"""Answers a waiting player: a position's plays, a word's validity, and a drill's grade."""

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble.analysis import analyst
from boardlab.scrabble.formats import cgp, typed_moves
from boardlab.scrabble.review import knowledge, situations, text
from boardlab.scrabble.review.advice import Adviser
from boardlab.scrabble.review.choices import SOLVED, TurnAnalysis
from boardlab.scrabble.review.situations import Situation
from boardlab.scrabble.study import records
from boardlab.scrabble.study.background import models
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.results import (
    LISTED,
    Grade,
    PositionDrill,
    RankedMove,
    Ranking,
    WordCheck,
    WordChecks,
    board_text,
)
from boardlab.scrabble.study.storage.players import WordChoice

EFFORT = analyst.USUAL._replace(shown=SOLVED)


def turn_of(game: records.Stored, number: int) -> Situation:
    return situations.of_game(*knowledge.with_last_racks(*records.replayed(*game)), number)


def position_of(line: str) -> Situation:
    return situations.of_position("The position", cgp.parse("The position", line))


def ranking(
    source: Source, words: WordChoice, situation: Situation, tried: str | None, simulate: bool
) -> Ranking:
    """A rack that is not whole cannot be simulated, so its plays are ranked by equity."""
    adviser = models.adviser(source, words, situation.game, situation.turns, situation.on_board)
    analysis = TurnAnalysis(models.forecaster(source), situation, adviser)
    options = analysis.options(LISTED, True, simulate and situation.turn.rack_known, tried, EFFORT)
    return Ranking(
        board=board_text(situation.position.board),
        rack=situation.position.rack,
        heading=situation.heading,
        words=adviser.words.description,
        lexicon=situation.game.details["lexicon"],
        moves=[RankedMove.model_validate(option) for option in options],
    )


def check_words(
    source: Source, words: WordChoice, game: records.Stored | None, lexicon: str, asked: list[str]
) -> WordChecks:
    """Look words up in the lists of a game, or else in those of a lexicon."""
    if game:
        adviser = models.adviser(source, words, *records.replayed(*game))
    else:
        adviser = models.adviser_for(source, words, lexicon)
    return WordChecks(
        words=adviser.words.description,
        is_open=adviser.words.broad.is_open,
        checks=[_check(adviser, word) for word in asked],
    )


def _check(adviser: Adviser, word: str) -> WordCheck:
    off_list, unsure = adviser.doubts([word])
    return WordCheck(
        word=word, verdict="invalid" if off_list else "not sure" if unsure else "valid"
    )


def grade(
    source: Source, words: WordChoice, game: records.Stored, drill: PositionDrill, answer: str
) -> Grade:
    """An answer is right if the review would have charged nothing for it."""
    situation = turn_of(game, drill.turn)
    adviser = models.adviser(source, words, situation.game, situation.turns)
    turn = typed_moves.made_in(situation.turn, answer)
    off_list, unsure = adviser.doubts(turn.play.words if turn.play else [])
    if off_list:
        return Grade(is_right=False, remark=f"The word list lacks {', '.join(off_list)}.")
    try:
        advice = adviser.search(situation.position, adviser.played(turn, False), analyst.USUAL)
    except BoardlabError as error:
        return Grade(is_right=None, remark=f"That could not be judged: {error}.")
    if advice.spread_lost is None:
        return Grade(is_right=None, remark="That could not be solved, so try another move.")
    if advice.spread_lost or advice.win_lost:
        cost = text.cost(advice.spread_lost, advice.win_lost)
        return Grade(is_right=False, remark=f"That loses {cost}.")
    if unsure:
        remark = (
            f"That is as good as the best, but {', '.join(unsure)} may not be valid. Try another."
        )
        return Grade(is_right=None, remark=remark)
    return Grade(is_right=True, remark="That is as good as the best.")
