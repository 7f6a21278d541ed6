"""A game as a player copies it from a scoresheet: one entry a turn, whose rack may be unknown.

The entries hold no points. They are scored afresh each time, so a correction to one turn carries
through to the end. The first entry that cannot be played stops the game there, and is named.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.formats import typed_moves
from boardlab.scrabble.formats.typed_moves import TypedMove
from boardlab.scrabble.game import CHALLENGE, END, EXCHANGE, PASS, SIX_ZERO, WITHDRAWN, Event

_BONUS = {"five-point": 5, "ten-point": 10}
_BY_COUNT = re.compile(r"-([1-7])")


class Entry(NamedTuple):
    move: str
    """A move as it is typed. An exchange may give only its number of tiles, as in `-3`."""
    rack: str = ""
    """As many of the rack's tiles as are known."""
    challenge: Literal["", "withdrawn", "five-point", "ten-point"] = ""
    """What came of a challenge. A turn that is lost to one is entered as a pass."""


class Scored(NamedTuple):
    events: list[Event]
    """Each one's `line` is the number of its entry, from 1."""
    boards: list[bytes]
    """The board before each entry that was played, and then the board as it stands."""
    is_over: bool
    fault: str
    """Why the next entry cannot be played, if there is one."""


def score(players: Sequence[str], entries: Sequence[Entry]) -> Scored:
    sheet = _Sheet(players)
    try:
        for entry in entries:
            sheet.add(entry)
    except (BoardlabError, rules.IllegalPlay) as error:
        fault = f"Turn {len(sheet.boards)}: {error}."
        return Scored(sheet.events, sheet.boards, False, fault)
    sheet.end_if_scoreless()
    return Scored(sheet.events, sheet.boards, sheet.is_over, "")


class _Sheet:
    def __init__(self, players: Sequence[str]) -> None:
        self._players = players
        self._sizes = [rules.RACK_SIZE, rules.RACK_SIZE]
        self.events: list[Event] = []
        self.boards = [rules.EMPTY]

    @property
    def is_over(self) -> bool:
        return not all(self._sizes)

    def add(self, entry: Entry) -> None:
        if self.is_over:
            raise BoardlabError("the game was over before it")
        number = len(self.boards)
        seat = (number - 1) % 2
        board = self.boards[-1]
        move, rack = _read(entry, board, self._sizes[seat])
        play = move.play
        if entry.challenge and not play:
            raise BoardlabError("only a play can be challenged")
        points = play.points if play else 0
        event = Event(self._players[seat], rack, move.location, move.move, points, move.turn_type)
        event = event._replace(line=number)
        self.events.append(event)
        if entry.challenge == "withdrawn":
            self._note(event, rack, WITHDRAWN, -points, EXCHANGE)
        elif play:
            self._let_stand(event, play, seat, _BONUS.get(entry.challenge, 0))
            board = play.board
        self.boards.append(board)

    def end_if_scoreless(self) -> None:
        """The racks that are lost are known only if both players' last turns are passes."""
        since = self.boards[-rules.MOST_SCORELESS - 1 :]
        if len(since) <= rules.MOST_SCORELESS or len(set(since)) > 1:
            return
        last = self.events[-2:]
        sizes = dict(zip(self._players, self._sizes, strict=True))
        if all(each.turn_type == PASS and len(each.rack) == sizes[each.nickname] for each in last):
            for event in reversed(last):
                lost = -rules.value(event.rack)
                noted = event._replace(line=last[-1].line)
                self._note(noted, event.rack, f"({event.rack})", lost, SIX_ZERO)
            self._sizes = [0, 0]

    def _let_stand(self, event: Event, play: rules.Play, seat: int, bonus: int) -> None:
        drawn = min(len(play.tiles), rules.bag_size(self.boards[-1]))
        self._sizes[seat] += drawn - len(play.tiles)
        if bonus:
            self._note(event, "", "(challenge)", bonus, CHALLENGE)
        if self.is_over:
            left = "".join(sorted(rules.unseen(play.board)))
            self._note(event, "", f"({left})", 2 * rules.value(left), END)

    def _note(self, of: Event, rack: str, move: str, points: int, kind: str) -> None:
        self.events.append(Event(of.nickname, rack, "", move, points, kind, of.line))


def _read(entry: Entry, board: bytes, size: int) -> tuple[TypedMove, str]:
    """Return the move, and the rack as far as the entry and the move show it."""
    rack = "".join(entry.rack.upper().split())
    if not re.fullmatch(r"[A-Z?]*", rack):
        raise BoardlabError(f"the rack {rack} may hold only letters, and ? for a blank")
    move = _move(entry.move, board, rack if len(rack) == size else None)
    used = move.play.tiles if move.play else move.move[1:].strip("1234567")
    rack = "".join(sorted(rack + rules.without(used, rack)))
    if len(rack) > size:
        raise BoardlabError(f"that needs the tiles {rack}, but the player holds only {size}")
    if lacking := rules.without(rack, rules.unseen(board)):
        raise BoardlabError(f"the set has no further {lacking[0]}, so one may be a blank or a slip")
    return move, rack


def _move(text: str, board: bytes, whole_rack: str | None) -> TypedMove:
    if counted := _BY_COUNT.fullmatch(text):
        if (bag := rules.bag_size(board)) < rules.RACK_SIZE:
            raise BoardlabError(f"an exchange needs seven tiles in the bag, which has {bag}")
        return TypedMove(EXCHANGE, "", counted[0])
    return typed_moves.read(text, board, whole_rack or rules.TILES * rules.RACK_SIZE)
