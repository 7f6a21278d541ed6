"""A costly turn as a question: every legal answer, and what the page says of each."""

from typing import NamedTuple

from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine.engine import PASS, Move
from boardlab.scrabble.review import text
from boardlab.scrabble.review.advice import Advice, Adviser
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.study import word

RANKED_BY_EQUITY = 50


class Grade(NamedTuple):
    is_best: bool | None
    """Whether it is as good as the best play, or None if the search did not settle that."""
    remark: str


def question(adviser: Adviser, judged: Judged) -> dict[str, object]:
    """Return what quiz.js needs. Each of `moves` is a location, a word, points and a grade's index.

    They come best first, and the first that fits an answer is taken.
    """
    position = judged.position
    advice = judged.advice
    assert advice is not None
    board = position.board
    rack = position.rack
    engine = adviser.engine
    legal = [*engine.plays(board, rack), *engine.exchanges(board, rack)]
    legal.sort(key=lambda move: -move.equity)
    if not advice.outcomes:
        graded = _by_equity(legal)
        otherwise = Grade(False, "is not among the leading moves")
    elif position.bag:
        graded = _by_search(advice)
        otherwise = Grade(False, "is not among the leading moves")
    else:
        graded = _by_solver(adviser, position, advice)
        otherwise = Grade(None, "was not solved")
    played = adviser.played(judged.turn, judged.verdict.withdrawn)
    if played and not judged.verdict.withdrawn:
        graded = {move: grade for move, grade in graded.items() if move[:2] != played[:2]}
        cost = text.cost(judged.verdict.spread_lost, judged.verdict.win_lost)
        graded[played] = Grade(False, f"was played in the game, and loses {cost}")
    moves = {**graded, **dict.fromkeys(_others(graded, [*legal, PASS]), otherwise)}
    grades = list(dict.fromkeys(moves.values()))
    numbers = {grade: number for number, grade in enumerate(grades)}
    return {
        "board": board.replace(b"\0", b" ").decode(),
        "rack": rack,
        "bag": position.bag,
        "isOpenList": adviser.words.strict.is_open,
        "grades": [{"isBest": grade.is_best, "remark": grade.remark} for grade in grades],
        "moves": [_row(position, move, numbers[grade]) for move, grade in moves.items()],
    }


def _row(position: Position, move: Move, grade: int) -> tuple[str, str, int, int]:
    spelled = word(position.board, move.location, move.move) if move.location else move.move
    return move.location, spelled, move.points, grade


def _others(graded: dict[Move, Grade], legal: list[Move]) -> list[Move]:
    """Of the plays that differ only in which tile is the blank, the best stands for all."""
    seen = {(move.location, move.move.upper()) for move in graded}
    others: dict[tuple[str, str], Move] = {}
    for move in legal:
        others.setdefault((move.location, move.move.upper()), move)
    return [move for key, move in others.items() if key not in seen]


def _by_equity(legal: list[Move]) -> dict[Move, Grade]:
    graded = {}
    for move in legal[:RANKED_BY_EQUITY]:
        rank = 1 + sum(other.equity > move.equity for other in legal[:RANKED_BY_EQUITY])
        graded[move] = Grade(rank == 1, "is the best" if rank == 1 else f"is number {rank}")
    return graded


def _by_search(advice: Advice) -> dict[Move, Grade]:
    best = advice.outcomes[0]
    graded = {each.move: _against(best, each) for each in advice.outcomes}
    return graded | {advice.move: Grade(True, "is the best")}


def _by_solver(adviser: Adviser, position: Position, advice: Advice) -> dict[Move, Grade]:
    best = advice.outcomes[0]
    solved = adviser.analyst.every_ending(position, best)
    ranked = sorted(solved, key=lambda each: (each.is_worse, not each.is_exact, -each.spread))
    graded = {advice.move: Grade(True, "is the best")}
    for each in ranked:
        is_bound = each.is_worse and not each.is_exact
        grade = Grade(False, "is proven to be worse") if is_bound else _against(best, each)
        graded.setdefault(each.move, grade)
    return graded


def _against(best: Outcome, other: Outcome) -> Grade:
    if not other.is_worse:
        return Grade(True, "is as good as the best")
    lost = max(0, best.spread - other.spread), max(0, best.win_chance - other.win_chance)
    return Grade(False, f"loses {text.cost(*lost)}")
