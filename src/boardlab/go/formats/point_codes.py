"""A point as one byte, which the `fight` encoding writes and its network reads.

A code is a content, plus LINE for each line in from the edge up to three, plus MARK on the last
move or on a ko that may not be retaken. A point outside the crop is 0.
"""

from typing import Any

OUTSIDE, EMPTY = 0, 1
MINE, THEIRS = 2, 6
"""The mover's stone, and the opponent's, with one liberty. Each further one, up to four, adds 1."""
CONTENTS = LINE = 10
LINES = 4
MARK = LINE * LINES
CODES = 2 * MARK


def content(codes: Any) -> Any:
    """For arrays and tensors alike."""
    return codes % CONTENTS


def line(codes: Any) -> Any:
    return codes // LINE % LINES


def is_stone(codes: Any) -> Any:
    return content(codes) >= MINE
