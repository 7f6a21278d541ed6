"""A recorded game, and its replay."""

from dataclasses import dataclass, field
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import rules

# Kaggle's names for the events. A withdrawn phony is an Exchange whose move is `--`.
PLAY = "Play"
PASS = "Pass"
EXCHANGE = "Exchange"
CHALLENGE = "Challenge"
END = "End"
SIX_ZERO = "Six-Zero Rule"
TIMEOUT = "Timeout"
HIDDEN = "Hidden"
"""The turn that the competition asks for: only its player and rack are given."""
WITHDRAWN = "--"
BOT = "BetterBot"
MAX_EVENTS = 500
MAX_SCORE = 9999
PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{NON-BREAKING HYPHEN}\N{HYPHEN}", "-")
    | {"\N{HORIZONTAL ELLIPSIS}": "..."}
)
"""It undoes what autocorrect does to a move."""


class Event(NamedTuple):
    """Text that the record does not give is empty."""

    nickname: str
    rack: str
    location: str
    move: str
    points: int
    turn_type: str
    line: int = 0

    @property
    def is_choice(self) -> bool:
        """Whether a player chose this, as opposed to the bookkeeping of challenges and endings."""
        return self.turn_type in (PLAY, PASS, EXCHANGE, HIDDEN) and self.move != WITHDRAWN


@dataclass
class Game:
    name: str
    events: list[Event]
    details: dict[str, str] = field(default_factory=dict)
    """What is known of Kaggle's `games.csv` columns."""
    ratings: dict[str, float] = field(default_factory=dict)
    players: list[str] = field(default_factory=list)
    last_racks: dict[str, str] = field(default_factory=dict)
    """In an unfinished game, the players hold these racks now."""
    totals: dict[int, int] = field(default_factory=dict)
    """The running totals that the record gives, by line."""
    description: str = ""
    """These are the game's title, description and date, as the record gives them."""

    @property
    def to_move(self) -> str:
        """The player whose turn would come next, if the record names them."""
        last = [event.nickname for event in self.events[-1:]]
        return next((name for name in self.players if name not in last), "")


class Turn(NamedTuple):
    event: Event
    """The event, with dots for the letters played through and with the rack sorted."""
    board: bytes
    """The board before the turn."""
    lead: int
    """The player's score less the opponent's, before the turn."""
    score: int
    """The player's score after the turn."""
    rack_known: bool
    """A rack is known if it is as long as it should be, and holds the tiles played."""
    play: rules.Play | None

    @property
    def is_after_the_end(self) -> bool:
        """Some programs record a pass, or a challenge, after the other player has gone out."""
        left = rules.tiles_left(self.board)
        return self.rack_known and not self.play and left == len(self.event.rack)


def is_stand_in(rack: str) -> bool:
    """Annotators fill a rack that they do not know with blanks."""
    return rack.count("?") > rules.COUNTS[0]


def replay(game: Game) -> list[Turn]:
    """Put every play on the board, and take withdrawn phonies off it."""
    turns: list[Turn] = []
    board = rules.EMPTY
    standing = None
    held_before = 0
    scores = dict.fromkeys((event.nickname for event in game.events), 0)
    sizes: dict[str | int, int] = {}
    choices = 0
    if len(scores) > 2:
        named = ", ".join(list(scores)[:6])
        raise BadRecord("not two players", f"{game.name} has {len(scores)} players: {named}")
    for event in game.events:
        name, rack, where, move, points, kind, line = event
        choices += event.is_choice
        seat = name if len(scores) == 2 else choices % 2  # One nickname may play both sides.
        before = board
        play = None
        size = sizes.get(seat, rules.RACK_SIZE)
        if kind == PLAY:
            try:
                play = rules.play(board, where, move)
            except rules.IllegalPlay as error:
                message = f"{game.name}, line {line}: {where} {move} cannot be played: {error}"
                raise BadRecord("illegal play", message) from None
            board = play.board
            move = play.move
            held_before = size
            sizes[seat] = min(rules.RACK_SIZE, size - len(play.tiles) + rules.bag_size(before))
        elif move == WITHDRAWN:
            if standing is None or standing.event.nickname != name:
                message = f"{game.name}, line {line}: {name} has no play to withdraw"
                raise BadRecord("nothing to withdraw", message)
            board = standing.board
            standing = None
            size = sizes[seat] = held_before
        full = 0 < len(rack) == size
        known = full and rules.holds(rack, play.tiles if play else "") and not is_stand_in(rack)
        lead = 2 * scores[name] - sum(scores.values())
        scores[name] += points
        if abs(scores[name]) > MAX_SCORE:
            message = f"{game.name}, line {line}: the score goes beyond {MAX_SCORE}"
            raise BadRecord("impossible score", message)
        event = Event(name, "".join(sorted(rack)), where, move, points, kind, line)
        turns.append(Turn(event, before, lead, scores[name], known, play))
        if play:
            standing = turns[-1]
    return turns


def withdrawn(turns: list[Turn]) -> set[int]:
    """Return the places in `turns` of the plays that were taken off the board again."""
    places = set()
    standing = 0
    for at, turn in enumerate(turns):
        if turn.play:
            standing = at
        elif turn.event.move == WITHDRAWN:
            places.add(standing)
    return places


def is_finished(turns: list[Turn]) -> bool:
    """Some records stop at the last play, without the tiles left."""
    plays = [turn for turn in turns if turn.event.is_choice or turn.event.move == WITHDRAWN][-1:]
    went_out = any(
        t.play and not rules.bag_size(t.board) and len(t.play.tiles) == len(t.event.rack)
        for t in plays
    )
    return went_out or any(turn.event.turn_type in (END, SIX_ZERO) for turn in turns)
