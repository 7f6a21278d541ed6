"""The JSON that the routes give."""

from pydantic import BaseModel, Field, computed_field

from boardlab.go import tasks
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.study.uploads.summary import Summary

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
    is_problem: bool
    warnings: list[str] = []


class Card(Position):
    id: str
    name: str
    title: str
    chapter: str
    grade: str
    rank_is_estimate: bool
    prompt: str = Field("", exclude=True)
    """It may give the answer away, so a card sends only the stones that it marks."""

    @computed_field
    def marked(self) -> str:
        """The stones at stake, as a run of SGF points."""
        start = columns.start(dict(self))
        return columns.run(tasks.marked_stones(Record(start, "B", prompt=self.prompt)))


class Origin(BaseModel):
    """Where in the user's own game a problem arose, and what they played."""

    game: int
    move: int
    played: str


class Problem(Card):
    prompt: str
    afterword: str
    """What the problem's text says that would give the answer away."""
    terms: str
    also_in: str
    has_answer: bool
    guess: str = ""
    """The reason that the answer is only a guess, if it is."""
    opinion: str = ""
    """The reader's, of that guess."""
    tree: list[Move]
    may_recolour: bool
    may_flip: bool
    may_remove: bool
    origin: Origin | None = None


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
    """The rank as the user gave it."""
    rating: float
    grade: str


class Member(Standing):
    name: str
    profile: str
    views: list[str]
    models: str
    """A sentence that says which models embed and read."""
    downloads: str
    """What has become of the books that are downloaded, if they are not there yet."""


class Recorded(Standing):
    counted: str


class Book(BaseModel):
    title: str
    terms: str
    problems: int
    tried: int
    may_change: bool


class Upload(BaseModel):
    id: int
    label: str
    games_only: bool
    state: str
    """It is `reading`, `embedding`, `asking`, `done` or `failed`."""
    done: int
    total: int
    summary: Summary
    error: str


class MomentCard(Card):
    origin: Origin


class OwnGame(BaseModel):
    id: int
    name: str
    black: str
    white: str
    result: str
    state: str
    """It is `offered`, `waiting` or `read`."""
    colour: str | None
    error: str
    moments: list[MomentCard]
    removed: int
    """How many more problems were found in it, and have been removed."""


class Region(BaseModel):
    region: int
    label: str
    """The kind of problem that the user has missed most often there."""
    tried: int
    missed: int
    example: Card
    """The latest such miss, or with none a problem from the region's middle."""
    x: float
    y: float
    weakness: float


class Progress(Standing):
    dots: list[tuple[float, float, int, float]]
    """Each one's x, y, region and weakness."""
    regions: list[Region]
    ratings: list[tuple[float, float, bool]]
    """The time of each first try, the rating after it, and whether it was solved."""
    due: int
    misses: list[Miss]
    missed: int
    """How many there are in all."""
    unavailable: int
    """How many more are in none of the user's books now, and so cannot be reviewed."""


class Merged(BaseModel):
    attempts: int
    votes: int
