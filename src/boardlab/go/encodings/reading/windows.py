"""The rectangle of the board that the reader looks at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.record import Record
from boardlab.go.rules import bits, grow, points, span, whole_board

MARGIN = 2
HEIGHT, WIDTH = 11, 13
"""The largest window that is trained on or searched in, either way round."""


@dataclass(frozen=True)
class Window:
    rows: range
    columns: range
    size: int

    @classmethod
    def around(cls, stones: int, size: int, margin: int = MARGIN) -> "Window":
        axes = zip(*points(stones or whole_board(size)), strict=True)
        rows, columns = (span(min(axis), max(axis), margin, size) for axis in axes)
        return cls(rows, columns, size)

    @classmethod
    def of_problem(cls, record: Record) -> "Window":
        """Return the window round the stones alone, as the reader takes it in use.

        A large problem is cut down to where its moves are.
        """
        stones = record.start.black | record.start.white
        size = record.start.size
        action = 0.1 * unpack([stones], size)[0]
        for move in record.tree:
            if move.point:
                action[move.point] += 1
        return cls.around(stones, size).focused(action)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @cached_property
    def slices(self) -> tuple[slice, ...]:
        return tuple(slice(lines.start, lines.stop) for lines in (self.rows, self.columns))

    @cached_property
    def area(self) -> int:
        return bits((row, column) for row in self.rows for column in self.columns)

    @cached_property
    def cut_edge(self) -> int:
        return grow(whole_board(self.size) ^ self.area) & self.area

    def on_board(self, values: Array) -> Array:
        """Return values of the window's points, laid out on the whole board."""
        board = np.zeros((self.size, self.size, *values.shape[2:]), values.dtype)
        board[self.slices] = values
        return board

    def focused(self, action: Array) -> "Window":
        """Return the part, at most HEIGHT by WIDTH, that best surrounds `action`."""
        action = action[self.slices]
        options = []
        for shape in ((HEIGHT, WIDTH), (WIDTH, HEIGHT)):
            rows, held = self._best(self.rows, action.sum(1), shape[0])
            columns, also_held = self._best(self.columns, action.sum(0), shape[1])
            options.append((held + also_held, Window(rows, columns, self.size)))
        return max(options, key=lambda option: option[0])[1]

    def _best(self, lines: range, weights: Array, most: int) -> tuple[range, float]:
        """A weight counts for less near a side at which the window would be cut."""
        length = min(most, len(lines))
        inward = np.arange(1, most + 1).clip(max=4) / 4
        held = []
        for start in range(len(lines) - length + 1):
            near = inward[:length] if start else 1
            far = inward[:length][::-1] if start + length < len(lines) else 1
            held.append(float((weights[start : start + length] * near * far).sum()))
        start = int(np.argmax(held))
        return lines[start : start + length], held[start]
