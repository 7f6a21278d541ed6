"""A board as text, and as tiles for a page to draw."""

from string import ascii_uppercase

from boardlab.scrabble import rules

LEGEND = "' and \" double and triple a letter, - and = a word; a blank is in lower case"
_MARKS = str.maketrans("dtDT", "'\"-=")


def draw(board: bytes) -> str:
    empty = rules.PREMIUMS.translate(_MARKS)
    squares = [chr(tile) if tile else mark for tile, mark in zip(board, empty, strict=True)]
    rows = (squares[row * rules.SIZE :][: rules.SIZE] for row in range(rules.SIZE))
    lines = [f"{number:2}  {' '.join(row)}" for number, row in enumerate(rows, 1)]
    return "\n".join([f"    {' '.join(ascii_uppercase[: rules.SIZE])}", *lines, LEGEND])


def tiles(board: bytes, before: bytes = rules.EMPTY) -> list[tuple[int, int, str]]:
    """Return the column, row and letter of each tile that `before` lacks."""
    return [
        (square % rules.SIZE, square // rules.SIZE, chr(tile))
        for square, tile in enumerate(board)
        if tile and not before[square]
    ]
