"""What a player should study: their costliest turns, and the words that they missed."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from boardlab.scrabble import rules
from boardlab.scrabble.review.advice import Depth
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.verdicts import KINDS, TurnReview

WORST_TURNS = 12
LEAST_WIN = 0.01
"""A turn is listed if it lost this share of a win."""
LEAST_POINTS = 10
"""A turn is also listed if it lost this many points."""
LEAST_FOR_A_WORD = 5
"""A word is missed if the turn lost this many points."""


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
    """The words that cost most come first."""


def word(board: bytes, location: str, move: str) -> str:
    """Spell a move out, with the letters played through. A blank is in lower case."""
    if not location:
        return "pass" if move == "-" else f"exchange {move[1:]}"
    start, down = rules.LOCATIONS[location]
    squares = range(start, len(board), rules.SIZE if down else 1)
    letters = zip(move, squares, strict=False)
    return "".join(chr(board[square]) if tile == "." else tile for tile, square in letters)


def mistakes(turns: Iterable[Judged], depth: Depth) -> list[Judged]:
    """Rank the real mistakes by the share of a win that they lost, and then by points."""
    trusted = (each for each in turns if depth == "quick" or each.verdict.method != "static")
    listed = (each for each in trusted if _is_costly(*_cost(each.verdict)))
    return sorted(listed, key=lambda each: _cost(each.verdict), reverse=True)


def costliest(turns: Iterable[Judged], depth: Depth) -> list[Judged]:
    return mistakes(turns, depth)[:WORST_TURNS]


def _cost(verdict: TurnReview) -> tuple[float, float]:
    return verdict.win_lost or 0, verdict.spread_lost or 0


def _is_costly(win_lost: float, spread_lost: float) -> bool:
    return win_lost >= LEAST_WIN or spread_lost >= LEAST_POINTS


def study(turns: list[Judged], depth: Depth, everyday: Container[str]) -> Study:
    """`everyday` holds the words that everyone knows."""
    return Study(costliest(turns, depth), losses_by_kind(turns), missed_words(turns, everyday))


def losses_by_kind(turns: list[Judged]) -> list[Loss]:
    losses = []
    for kind in KINDS:
        lost = [each.verdict.spread_lost or 0 for each in turns if each.verdict.loss_kind == kind]
        losses.append(Loss(kind, len(lost), round(sum(lost), 1)))
    return sorted(losses, key=lambda each: -each.spread_lost)


def missed_words(turns: list[Judged], everyday: Container[str]) -> list[Word]:
    """A word is worth learning if it is a bingo or not everyday, and the player never used it."""
    used = {
        (each.verdict.nickname, text)
        for each in turns
        if each.turn.play
        for text in each.turn.play.words
    }
    words: dict[str, Word] = {}
    for each in turns:
        lost = each.verdict.spread_lost or 0
        play = each.advice and each.position.play(each.advice.move)
        if not play or lost < LEAST_FOR_A_WORD:
            continue
        bingo = play.words[:1] if len(play.tiles) == rules.RACK_SIZE else []
        for text in dict.fromkeys([*bingo, *(w for w in play.words if w not in everyday)]):
            if (each.verdict.nickname, text) not in used:
                missed = words.setdefault(text, Word(text, "".join(sorted(text)), 0, 0))
                missed.times += 1
                missed.spread_lost = round(missed.spread_lost + lost, 1)
    return sorted(words.values(), key=lambda each: -each.spread_lost)
