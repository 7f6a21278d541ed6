"""A board as text."""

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
