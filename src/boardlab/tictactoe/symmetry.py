"""The square's eight symmetries: geometry, with nothing of the game in it."""

_TURNS = ((0, 1, 2, 3, 4, 5, 6, 7, 8), (6, 3, 0, 7, 4, 1, 8, 5, 2))
_TURNS_ALL = (*_TURNS, *(turn[::-1] for turn in _TURNS))

PERMUTATIONS = (*_TURNS_ALL, *((*t[6:], *t[3:6], *t[:3]) for t in _TURNS_ALL))
"""This gives, for each symmetry, the cell that each cell's content comes from."""


def family(board: str) -> str:
    """Return one name for a board and its symmetric twins."""
    return min("".join(board[cell] for cell in cells) for cells in PERMUTATIONS)
