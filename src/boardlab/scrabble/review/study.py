"""What a player should study: the mistakes that cost most and that they could have avoided."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from boardlab.scrabble import rules
from boardlab.scrabble.game import Turn
from boardlab.scrabble.review.verdicts import KINDS, Verdict

WORST_TURNS, LEAST_LOSS = 12, 5
"""A word is missed if the turn lost this many points."""
UNKNOWN_FINDABLE = 0.25
"""For an exchange, and under a model that does not say."""


class Judged(NamedTuple):
    game: int
    """Its place among those reviewed."""
    turn: Turn
    verdict: Verdict


@dataclass
class Loss:
    kind: str
    turns: int
    spread_lost: float


@dataclass
class Word:
    word: str
    alphagram: str
    times: int
    spread_lost: float


@dataclass
class Study:
    worst: list[Judged]
    losses: list[Loss]
    words: list[Word]
    """Those most worth learning first."""


def word(board: bytes, location: str, move: str) -> str:
    """Whole, with the letters played through. A blank is in lower case."""
    if not location:
        return "pass" if move == "-" else f"exchange {move[1:]}"
    start, down = rules.LOCATIONS[location]
    squares = range(start, len(board), rules.SIZE if down else 1)
    letters = zip(move, squares, strict=False)
    return "".join(chr(board[square]) if tile == "." else tile for tile, square in letters)


def priority(verdict: Verdict) -> float:
    """Its cost times its findability."""
    return (verdict.spread_lost or 0) * (
        UNKNOWN_FINDABLE if verdict.findable is None else verdict.findable
    )


def study(turns: Iterable[Judged]) -> Study:
    mistakes = sorted(
        (each for each in turns if each.verdict.spread_lost), key=lambda j: -priority(j.verdict)
    )
    losses = {kind: Loss(kind, 0, 0) for kind in KINDS}
    words: dict[str, Word] = {}
    worth: Counter[str] = Counter()
    for _, turn, verdict in mistakes:
        lost, advice, loss = (
            verdict.spread_lost or 0,
            verdict.advice,
            losses[str(verdict.loss_kind)],
        )
        loss.turns, loss.spread_lost = loss.turns + 1, round(loss.spread_lost + lost, 1)
        if not (advice and advice.location and lost >= LEAST_LOSS):
            continue
        text = rules.play(turn.board, advice.location, advice.move).words[0]
        if not (turn.play and text in turn.play.words):
            missed = words.setdefault(text, Word(text, "".join(sorted(text)), 0, 0))
            missed.times, missed.spread_lost = missed.times + 1, round(missed.spread_lost + lost, 1)
            worth[text] += round(1000 * priority(verdict))
    return Study(
        mistakes[:WORST_TURNS],
        sorted(losses.values(), key=lambda each: -each.spread_lost),
        [words[text] for text, _ in worth.most_common()],
    )
