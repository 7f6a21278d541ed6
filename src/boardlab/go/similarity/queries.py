"""What a search starts from: a file's problem, or the fight at a move of a game."""

from collections.abc import Sequence

from boardlab.core.base.errors import BoardlabError
from boardlab.go.formats.sgf import Entry
from boardlab.go.record import Record
from boardlab.go.rules import Point, Position, bit, bits, chain, grow, span

REACH = 4
"""How many lines from a move its fight extends, before it is carried on to a near edge."""


def fight_around(position: Position, point: Point) -> Position:
    """The stones near a point. Chains that run out of that area are followed for one more step."""
    rows, columns = (span(at, at, REACH, position.size) for at in point)
    area = bits((row, column) for row in rows for column in columns) | bit(point)
    black, white = (chain(s & area, s & grow(area)) for s in (position.black, position.white))
    return Position(position.size, black, white)


def before_move(game: Record, number: int, played: int = 0) -> Record:
    """The fight that move `number` of the main line was played in, with its player to play.

    `played` moves of the game come before the record starts.
    """
    line = game.main_line()
    if not played < number <= (last := played + len(line)):
        raise BoardlabError(f"there is no move {number}: the main line has {last} moves")
    so_far = Record(game.start, game.to_play, tuple(line[: number - played]))
    position, (_, colour, point, *_), _ = list(so_far.replay())[-1]
    if point is None:
        raise BoardlabError(f"move {number} is a pass, so no fight goes with it")
    fight = fight_around(position, point)
    if not fight.black | fight.white:
        raise BoardlabError(f"there are no stones near move {number}")
    return Record(fight, colour)


def problem_in(entries: Sequence[Entry], move: int | None = None) -> Record:
    """What a search compares: a file's first problem, or the fight at `move` of its first game."""
    part = entries[0]
    name, record = part.name, part.record
    if move is not None:
        for later in entries[1:]:  # A game whose board is edited goes on in the next records.
            if not 0 < later.played < move:
                break
            part = later
        try:
            return before_move(part.record, move, part.played)
        except BoardlabError as error:
            raise BoardlabError(f"{part.name}: {error}") from None
    if not record.start.black or not record.start.white:
        moves = len(record.main_line())
        raise BoardlabError(f"{name} is a game of {moves} moves, not a problem: give --move N")
    return record


def require_stones(name: str, record: Record) -> Record:
    if not record.start.black | record.start.white:
        raise BoardlabError(f"{name} sets up no stones, so it is a game and not a problem")
    return record
