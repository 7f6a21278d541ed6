"""A small board's fight, moved to the same corner or side of a 19x19 board.

Far edges would otherwise make every 9x9 problem look like the others, whatever it is about.
"""

from dataclasses import replace

from boardlab.go.record import Record
from boardlab.go.rules import MAX_SIZE, Point, Position, bits, points

SMALLEST = 8
"""On a smaller board every fight uses all the edges."""
OPEN = 2
"""An edge that is this many empty lines from the stones plays little part."""


def on_full_board(record: Record) -> Record:
    start = record.start
    stones = list(points(start.black | start.white))
    if not (SMALLEST <= start.size < MAX_SIZE and stones):
        return record
    down, across = (_shift(lines, start.size) for lines in zip(*stones, strict=True))

    def moved(point: Point) -> Point:
        return point[0] + down, point[1] + across

    black, white = (bits(map(moved, points(side))) for side in (start.black, start.white))
    tree = tuple(move._replace(point=move.point and moved(move.point)) for move in record.tree)
    legal, _ = replace(record, start=Position(MAX_SIZE, black, white), tree=tree).pruned(True)
    return legal


def _shift(lines: tuple[int, ...], size: int) -> int:
    """Keep the edge that the stones lean towards, or neither if both are open."""
    room = MAX_SIZE - size
    if min(min(lines), size - 1 - max(lines)) >= OPEN:
        return room // 2
    return 0 if 2 * sum(lines) <= (size - 1) * len(lines) else room
