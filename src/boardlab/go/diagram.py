"""Problems as small text boards."""

from collections.abc import Sequence

from boardlab.go.record import COLUMNS, Record
from boardlab.go.rules import Point, bit, points, span


def bounds(record: Record) -> tuple[range, range]:
    """Return the rows and columns that hold the stones and the solution, with a margin."""
    size = record.start.size
    used = [*points(record.start.black | record.start.white)]
    used += [move.point for move in record.tree if move.point and move.right]
    axes = zip(*used or [(0, 0), (size, size)], strict=True)
    rows, columns = (span(min(axis), max(axis), 1, size, gap=2) for axis in axes)
    return rows, columns


def draw(record: Record, numbered: Sequence[Point | None] = (), marked: int = 0) -> list[str]:
    """Draw a position as text.

    X is Black and O is White, and lines show the board's edges. Up to nine moves are numbered.
    Marked stones are # for Black and @ for White, as in the diagrams of Sensei's Library.
    """
    start = record.start
    last = record.start.size - 1
    rows, columns = bounds(record)

    def mark(point: Point) -> str:
        if bit(point) & start.black:
            return "#" if bit(point) & marked else "X"
        if bit(point) & start.white:
            return "@" if bit(point) & marked else "O"
        if point in numbered[:9]:
            return str(numbered.index(point) + 1)
        return ".|-+"[2 * (point[0] in (0, last)) + (point[1] in (0, last))]

    lines = [f"{start.size - r:2} {' '.join(mark((r, c)) for c in columns)}" for r in rows]
    return ["   " + " ".join(COLUMNS[column] for column in columns), *lines]
