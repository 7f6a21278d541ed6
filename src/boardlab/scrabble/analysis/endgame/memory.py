"""What one thread's search keeps. A rack is the number of a part of the one that it began as."""

from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.engine import search
from boardlab.scrabble.engine.position import PART, SQUARE

PLIES = 32
"""An endgame has at most 13 plays, a pass before each, and the last turns."""

PLAY = np.dtype(
    [
        ("tiles", "i8"),
        ("key", "i8"),  # what it adds to a position's key
        ("points", "i2"),
        ("squares", "u2"),  # a bit for each that it fills
        *((name, "u1") for name in ("line", "first", "count", "part")),  # as in search.MOVE
    ],
    align=True,
)
"""Play 0 is the pass."""

SPAN = np.dtype([("key", "i8"), ("start", "i4"), ("count", "i4")])
"""Where one line's plays are stored, for one rack. A `start` of 0 is not looked up yet."""

ENTRY = np.dtype([("key", "i8"), ("lower", "i2"), ("upper", "i2"), ("depth", "i2"), ("hint", "i2")])
"""This is one entry of the transposition table. `hint` is the low bits of the best play's key."""

FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            *("key", "mine", "theirs", "passed"),  # the position, and whether a pass led to it
            *("beta", "depth"),  # the question: is it worth `beta`, looking this far?
            *("value", "best", "hint"),  # the answer so far
            *("start", "end", "trying"),  # its options, and the one being searched
            "killer",  # the key of the last play that was good enough at this ply
        )
    ]
)

TALLY = np.dtype([(name, "i8") for name in ("nodes", "stored", "table_salt", "span_salt")])
"""A new salt empties a hash table, since no old key matches."""


class Memory(NamedTuple):
    frames: Array
    boards: Array
    """The board at each ply, as `position.survey` fills it."""
    line_keys: Array
    spans: Array
    """The span of each ply, player and line."""
    known_spans: Array
    plays: Array
    options: Array
    """A heap for each ply: the estimate in the high bits, and the play in the low."""
    table: Array
    racks: Array
    """The 27 counts of tiles in each part of each player's rack."""
    parts: Array
    strides: Array
    outs: Array
    """The best play of exactly each part of each player's rack, and the best elsewhere, or 0."""
    threats: Array
    blocks: Array
    """Each square has a bit for each threat that a tile there would disturb."""
    tally: Array
    work: search.Workspace


def memory(bits: int) -> Memory:
    """Make the memory for one search, with 2**`bits` places in each hash table.

    Untouched pages cost nothing.
    """
    return Memory(
        np.zeros(PLIES, FRAME),
        np.zeros((PLIES, 30, 17), SQUARE),
        np.zeros((PLIES, 30), np.int64),
        np.zeros((PLIES, 2, 30), SPAN),
        np.zeros(1 << bits, SPAN),
        np.zeros(1 << 22, PLAY),
        np.zeros(1 << 22, np.int64),
        np.zeros(1 << bits, ENTRY),
        np.zeros((2, 128, 27), np.int64),
        np.zeros((2, 128), PART),
        np.zeros((2, 27), np.int64),
        np.zeros((2, 128, 2), np.int32),
        np.zeros(32, np.int64),
        np.zeros(17 * 17, np.uint32),
        np.zeros(1, TALLY),
        search.workspace(),
    )
