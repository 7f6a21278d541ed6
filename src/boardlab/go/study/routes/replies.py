"""The JSON that the routes give."""

from pydantic import BaseModel

Move = tuple[int, str, str, bool, str]
"""The index of the move before, the colour, the point, whether it is right, and the comment."""


class Position(BaseModel):
    size: int
    black: str
    white: str
    to_play: str


class Game(Position):
    moves: str
    more: bool
    """Whether the file holds further games."""


class Card(Position):
    id: str
    name: str
    title: str
    chapter: str
    grade: str
    rank_is_estimate: bool


class Problem(Card):
    prompt: str
    terms: str
    also_in: str
    has_answer: bool
    tree: list[Move]
    may_recolour: bool
    may_flip: bool


class Match(Card):
    similarity: float
    chance: float


class Neighbour(Match):
    vote: int


class Miss(Card):
    due: float


class Choice(BaseModel):
    id: str
    why: str


class Standing(BaseModel):
    rank: int | None
    """As the user gave it."""
    rating: float
    grade: str


class Member(Standing):
    name: str
    profile: str
    views: list[str]


class Recorded(Standing):
    counted: str


class Book(BaseModel):
    title: str
    terms: str
    problems: int
    tried: int


class Region(BaseModel):
    region: int
    label: str
    tried: int
    example: Card
    x: float
    y: float
    weakness: float


class Progress(Standing):
    dots: list[tuple[float, float, int, float]]
    """Each one's x, y, region and weakness."""
    regions: list[Region]
    ratings: list[tuple[float, float, bool]]
    """After each first try: the time, the rating, and whether it was solved."""
    due: int
    misses: list[Miss]


class Merged(BaseModel):
    attempts: int
    votes: int
