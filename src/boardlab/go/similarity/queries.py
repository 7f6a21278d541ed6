"""What a search starts from: a file's problem, or the fight at a move of a game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from boardlab.core.base.errors import BoardlabError
from boardlab.go.formats.record_files import Entry
from boardlab.go.record import Record
from boardlab.go.rules import Point, Position, bit, bits, chain, grow, span

T = TypeVar("T")
REACH = 4
"""How many lines from a move its fight extends, before it is carried on to a near edge."""


def fight_around(position: Position, point: Point, reach: int | None = None) -> Position:
    """Return the stones near a point.

    Chains that run out of that area are followed for one more step. On a small board the usual
    reach would take in every fight, so it is less by default.
    """
    reach = reach or max(2, min(REACH, position.size // 4))
    rows, columns = (span(at, at, reach, position.size) for at in point)
    area = bits((row, column) for row in rows for column in columns) | bit(point)
    black, white = (chain(s & area, s & grow(area)) for s in (position.black, position.white))
    return Position(position.size, black, white)


def _turn(game: Record, number: int, played: int) -> tuple[Record, Point]:
    line = game.main_line()
    if not played < number <= (last := played + len(line)):
        raise BoardlabError(f"there is no move {number}: the main line has {last} moves")
    so_far = Record(game.start, game.to_play, tuple(line[: number - played]))
    position, (_, colour, point, *_), _ = list(so_far.replay())[-1]
    if point is None:
        raise BoardlabError(f"move {number} is a pass, so no fight goes with it")
    return Record(position, colour), point


def before_move(game: Record, number: int, played: int = 0) -> Record:
    """Return the fight that move `number` of the main line was played in, with its player to play.

    `played` moves of the game come before the record starts.
    """
    whole, point = _turn(game, number, played)
    fight = fight_around(whole.start, point)
    if not fight.black | fight.white:
        raise BoardlabError(f"there are no stones near move {number}")
    return Record(fight, whole.to_play)


def games(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Return a game whose board is edited goes on in the next records."""
    parts: list[list[Entry]] = []
    for entry in entries:
        if not (entry.played and parts):
            parts.append([])
        parts[-1].append(entry)
    return parts


def _at(game: Sequence[Entry], move: int, read: Callable[[Record, int, int], T]) -> T:
    part = [game[0], *(later for later in game if later.played < move)][-1]
    try:
        return read(part.record, move, part.played)
    except BoardlabError as error:
        raise BoardlabError(f"{part.name}: {error}") from None


def turn_at(game: Sequence[Entry], move: int) -> tuple[Record, Point]:
    """Return the whole board before a move, and that move."""
    return _at(game, move, _turn)


def problem_in(entries: Sequence[Entry], move: int | None = None) -> Record:
    """Return a file's first problem, or else the fight at `move` of its first game."""
    name, record, *_ = entries[0]
    if move is not None:
        return _at(games(entries)[0], move, before_move)
    if not record.is_problem and (record.tree or not record.start.black):
        moves = len(record.main_line())
        raise BoardlabError(f"{name} is a game of {moves} moves, not a problem: give --move N")
    return record


def with_stones(entry: Entry) -> Entry:
    if not entry.record.start.black | entry.record.start.white:
        raise BoardlabError(f"{entry.name} sets up no stones, so it is a game and not a problem")
    return entry
