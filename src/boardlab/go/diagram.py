"""Problems as small text boards."""

from boardlab.go.record import COLUMNS, Record
from boardlab.go.rules import Point, bit, points


def bounds(record: Record) -> tuple[range, range]:
    """The rows and columns that hold the stones and the solution, with a margin."""
    size = record.start.size
    used = [*points(record.start.black | record.start.white)]
    used += [move.point for move in record.tree if move.point and move.right]
    spans = [
        (min(axis) - 1, max(axis) + 2) for axis in zip(*used or [(0, 0), (size, size)], strict=True)
    ]
    rows, columns = (range(a * (a > 2), b if b < size - 2 else size) for a, b in spans)
    return rows, columns


def draw(record: Record) -> list[str]:
    """X is Black and O is White; lines show the board's edges."""
    start, last = record.start, record.start.size - 1
    rows, columns = bounds(record)

    def mark(point: Point) -> str:
        if bit(point) & (start.black | start.white):
            return "X" if bit(point) & start.black else "O"
        return ".|-+"[2 * (point[0] in (0, last)) + (point[1] in (0, last))]

    lines = [f"{start.size - r:2} {' '.join(mark((r, c)) for c in columns)}" for r in rows]
    return ["   " + " ".join(COLUMNS[column] for column in columns), *lines]
