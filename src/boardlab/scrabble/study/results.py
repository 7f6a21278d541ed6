"""What the engine's processes hand back, in the form that the database keeps and the pages draw.

A move has dots for the letters played through. An exchange has no location, and is `-` and its
tiles. A board is 225 characters, row by row, with a dot for an empty square.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

DrillKind = Literal["position", "anagram"]

LISTED = 8
"""This many leading moves are listed, and with them the one that was tried."""


class Result(BaseModel):
    """It can be made from the review's own object of the same fields."""

    model_config = ConfigDict(from_attributes=True)


def board_text(board: bytes) -> str:
    return board.replace(b"\0", b".").decode()


def board_bytes(text: str) -> bytes:
    return text.encode().replace(b".", b"\0")


class Move(Result):
    location: str
    move: str
    points: int


class RankedMove(Move):
    """See `review.choices.Option`."""

    rank: int
    equity: float
    findable: float | None
    win_chance: float | None
    spread: float | None
    is_worse: bool | None
    tried: bool
    off_list: list[str]
    unsure: list[str]


class Verdict(Result):
    """See `review.verdicts.TurnReview`."""

    rack: str
    """In an endgame, a rack that the record lacks may have been worked out."""
    remark: str
    method: str | None
    advice: Move | None
    spread_lost: float | None
    win_chance: float | None
    win_lost: float | None
    findable: float | None
    loss_kind: str | None
    luck: float | None
    off_list: list[str]
    slips: list[str]
    moves: list[RankedMove] = []
    """The leading moves. The one that was played is `tried`."""


class Review(Result):
    words: str
    """It says which word list was used."""
    verdicts: list[Verdict]
    """There is one for each event of the game."""


class Losses(Result):
    """The points that one player's mistakes cost in one game."""

    player: str
    turns: int
    """These are the turns whose loss is known."""
    by_kind: dict[str, float]


class PositionDrill(Result):
    """A mistake, as a position to solve. The first fields are what its player knew."""

    board: str
    rack: str
    lead: int
    known: str
    turn: int
    played: Move
    was_withdrawn: bool
    spread_lost: float
    win_lost: float
    best: Move
    moves: list[RankedMove]


class AnagramDrill(Result):
    """A word that was missed, as letters to arrange."""

    word: str
    anagrams: list[str]
    """These are the other words of its letters that are surely valid."""
    unsure: list[str]
    """These may be valid too."""


class NewDrill(Result):
    player: str
    kind: DrillKind
    key: str
    """It is the same for the same question, in whichever game that came up."""
    cost: float
    """The costliest drills are asked first."""
    details: PositionDrill | AnagramDrill


class ReviewedGame(Result):
    review: Review
    losses: list[Losses]
    drills: list[NewDrill]


class Ranking(Result):
    """A position, and its leading moves."""

    board: str
    rack: str
    heading: str
    words: str
    lexicon: str
    moves: list[RankedMove]


class WordCheck(Result):
    word: str
    verdict: Literal["valid", "not sure", "invalid"]


class WordChecks(Result):
    words: str
    is_open: bool
    """Whether an open list stands in for the official one."""
    checks: list[WordCheck]


class Grade(Result):
    is_right: bool | None
    """It is None if the answer cannot be judged, which then does not count."""
    remark: str


class Rate(Result):
    """Points lost a turn, with a 95% interval if there are games enough for one."""

    mean: float
    low: float | None
    high: float | None


class Period(Result):
    first_day: str
    last_day: str
    games: int


class KindProgress(Result):
    kind: str
    overall: Rate
    by_period: list[Rate]
    trend: Literal["falling", "rising", "unclear", "too few days"]


class Progress(Result):
    games: int
    undated: int
    """These games count on the day that they were added."""
    periods: list[Period]
    kinds: list[KindProgress]
    """The first is `all`, and the costliest kind follows."""


class Added(Result):
    """What became of the files of an upload."""

    games: list[int]
    copies: list[int]
    """These games were there already."""
    skipped: int
    faults: list[str]
    """They say why the first few were skipped."""
