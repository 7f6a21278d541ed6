"""Asks the network about positions, through one window on the board."""

import zlib
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.go.encodings.planes import turned
from boardlab.go.encodings.reading import flags
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.rules import SYMMETRIES

_OUTPUTS = ["logits", "wins", "ownership"]


class NetworkOutput(NamedTuple):
    """What the network makes of a position, from the mover's side.

    The arrays have the window's shape.
    """

    policy: Array
    wins: float
    """The logit of getting what the fight is about."""
    ownership: Array
    """Who owns each point, from -1 for the opponent to 1 for the mover."""


class Evaluator:
    """It remembers what it has seen, so a position that is reached again costs nothing."""

    def __init__(self, network: Network, window: Window) -> None:
        self._network = network
        self.window = window
        self._seen: dict[View, NetworkOutput] = {}

    @property
    def remembered(self) -> int:
        return len(self._seen)

    def __call__(self, view: View) -> NetworkOutput:
        return self._seen.get(view) or self.mean_over_symmetries(view, 1)

    def mean_over_symmetries(self, view: View, images: int) -> NetworkOutput:
        """Return the mean over some of the position's eight images, and remember it.

        A checksum picks them. So errors along a line are unrelated, and a problem gets the same
        answer however it is turned.
        """
        board = flags.encode(view, self.window)
        seen = [np.ascontiguousarray(turned(board, symmetry)) for symmetry in SYMMETRIES]
        maps = np.zeros((*board.shape, 2), np.float32)
        wins = 0.0
        for symmetry in sorted(SYMMETRIES, key=lambda s: zlib.crc32(seen[s].data))[:images]:
            logits, win, ownership = self._network.run({"flags": seen[symmetry][None]}, _OUTPUTS)
            both = np.stack([logits.reshape(ownership[0].shape), np.tanh(ownership[0])], -1)
            maps += turned(both, symmetry, back=True) / images
            wins += float(win[0]) / images
        policy = np.exp(maps[..., 0] - maps[..., 0].max())
        self._seen[view] = NetworkOutput(policy / policy.sum(), wins, maps[..., 1])
        return self._seen[view]
