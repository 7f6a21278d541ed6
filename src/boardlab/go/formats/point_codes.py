"""A point as one byte, which the `fight` encoding writes and its network reads.

A code is a content, plus LINE for each line in from the edge up to three, plus MARK on the last
move or on a ko that may not be retaken. A point outside the crop is 0.
"""

from typing import Any

OUTSIDE = 0
EMPTY = 1
MINE = 2
"""This is the mover's stone with one liberty. Each further liberty, up to four, adds 1."""
THEIRS = 6
"""This is the opponent's stone with one liberty, and counts up in the same way."""
CONTENTS = LINE = 10
LINES = 4
MARK = LINE * LINES
CODES = 2 * MARK


def content(codes: Any) -> Any:
    """Return what each code says is on its point, for arrays and tensors alike."""
    return codes % CONTENTS


def line(codes: Any) -> Any:
    return codes // LINE % LINES


def is_stone(codes: Any) -> Any:
    return content(codes) >= MINE
