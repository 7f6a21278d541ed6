"""The write-up's encoding: the masked corner of each move that falls in a 4x4 corner."""

from collections.abc import Iterable

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import progress
from boardlab.core.io.inference import Network
from boardlab.core.io.tensors import Encoded
from boardlab.core.stats.splits import TEST, TRAIN, VALIDATION
from boardlab.go.encodings.planes import CORNER_MASK, cornered, unpack
from boardlab.go.encodings.protocols import Rows
from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.rules import other

SIDE = len(CORNER_MASK)
TARGET_SIDE = 4


class Corner:
    """It makes a network's training examples, and describes problems with the trained network."""

    def __init__(self, min_stones: int) -> None:
        self.min_stones = min_stones

    def examples(self, games: Rows, problems: Rows) -> Encoded:
        """Return `corner` (N, 8, 8) with the mover as +1, and `move` as `4 * row + column`."""
        encoded = [self.moves(columns.game(game)) for game in progress(games, "encoding games")]
        corners, moves = map(np.concatenate, zip(*encoded, strict=True))
        game = np.repeat(np.arange(len(games), dtype=np.int32), [len(m) for _, m in encoded])
        splits = np.array([row["split"] for row in games])
        rows = {name: np.flatnonzero((splits == name)[game]) for name in (TRAIN, VALIDATION, TEST)}
        return Encoded({"corner": corners, "move": moves, "game": game}, rows)

    def moves(self, game: Record) -> tuple[Array, Array]:
        size = game.start.size
        played = [(before, m.colour, m.point) for before, m, _ in game.replay() if m.point]
        boards = unpack([before.stones(colour) for before, colour, _ in played], size)
        boards = boards - unpack(
            [before.stones(other(colour)) for before, colour, _ in played], size
        )
        at = np.array([point for _, _, point in played], np.int64).reshape(-1, 2)
        flip = at > (size - 1) / 2
        at = np.where(flip, size - 1 - at, at)
        boards = np.where(flip[:, 0, None, None], boards[:, ::-1], boards)
        boards = np.where(flip[:, 1, None, None], boards[:, :, ::-1], boards)
        corners = np.zeros((len(boards), SIDE, SIDE), np.int8)
        corners[:, :size, :size] = boards[:, :SIDE, :SIDE]
        corners *= CORNER_MASK
        kept = (at < TARGET_SIDE).all(1) & (np.count_nonzero(corners, (1, 2)) >= self.min_stones)
        return corners[kept], (TARGET_SIDE * at[:, 0] + at[:, 1])[kept]

    def describe(self, network: Network, records: Iterable[Record]) -> dict[str, Array]:
        """Return the 64 units before their ReLU."""
        corners = np.array([cornered(record)[:SIDE, :SIDE] * CORNER_MASK for record in records])
        return network({"corner": corners.astype(np.int8)}, only="embedding")
