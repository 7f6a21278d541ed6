"""English Scrabble on the standard board.

A board is 225 bytes, row by row: 0 for an empty square, else the tile's ASCII letter, in lower
case for a blank. `8G` is across from row 8, column G, and `G8` is down from there.
"""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

SIZE = 15
CENTRE = 112
RACK_SIZE = 7
BINGO = 50
MOST_SCORELESS = 6
"""This many scoreless turns in a row end the game, and each player loses their own rack."""
EMPTY = bytes(SIZE * SIZE)

TILES = "?" + ascii_uppercase
VALUES = (0, 1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
COUNTS = (2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)

_QUARTER = (  # d and t double and triple a letter, D and T a word
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)
PREMIUMS = "".join(row + row[-2::-1] for row in _QUARTER + _QUARTER[-2::-1])
_TIMES = {".": (1, 1), "d": (2, 1), "t": (3, 1), "D": (1, 2), "T": (1, 3)}
"""What each kind of square multiplies the letter by, and the word."""
LETTER_BONUS = tuple(_TIMES[square][0] for square in PREMIUMS)
WORD_BONUS = tuple(_TIMES[square][1] for square in PREMIUMS)
BYTE_VALUES = bytes(VALUES[byte - 64] if 65 <= byte <= 90 else 0 for byte in range(256))
_DOT = ord(".")


class IllegalPlay(ValueError):
    """The message says why the tiles cannot go there."""


class Play(NamedTuple):
    board: bytes
    """The board after the play."""
    move: str
    """The play with a dot for each letter that was on the board."""
    tiles: str
    """The tiles that left the rack, with `?` for a blank."""
    points: int
    words: list[str]


def location(square: int, down: bool) -> str:
    row = str(square // SIZE + 1)
    column = ascii_uppercase[square % SIZE]
    return column + row if down else row + column


LOCATIONS = {location(s, down): (s, down) for s in range(SIZE * SIZE) for down in (False, True)}


def bag_size(board: bytes) -> int:
    return max(0, tiles_left(board) - 2 * RACK_SIZE)


def tiles_left(board: bytes) -> int:
    """Count the tiles in the bag and on both racks."""
    return sum(COUNTS) - len(board) + board.count(0)


def on_board(board: bytes) -> Counter[str]:
    """Return the tiles that have been played, with `?` for a blank."""
    return Counter("?" if byte > 90 else chr(byte) for byte in board if byte)


def unplayed(board: bytes) -> Counter[str]:
    """Return the tiles in the bag and on both racks."""
    return Counter(dict(zip(TILES, COUNTS, strict=True))) - on_board(board)


def unseen(board: bytes, rack: str = "") -> str:
    """Return the tiles that are neither on the board nor on `rack`."""
    return without("".join(unplayed(board).elements()), rack)


def value(tiles: str) -> int:
    return sum(tiles.encode().translate(BYTE_VALUES))


def holds(rack: str, tiles: str) -> bool:
    return all(rack.count(tile) >= tiles.count(tile) for tile in tiles)


def without(rack: str, tiles: str) -> str:
    for tile in tiles:
        rack = rack.replace(tile, "", 1)
    return rack


def word_at(board: bytes | bytearray, square: int, down: bool) -> tuple[int, bytes | bytearray]:
    """Return the first square, and the letters, of the unbroken run of tiles through a square."""
    row, column = divmod(square, SIZE)
    line, at = (board[column::SIZE], row) if down else (board[square - column :][:SIZE], column)
    first = line.rfind(0, 0, at) + 1
    return square - (at - first) * (SIZE if down else 1), line[first:].partition(b"\0")[0]


def play(board: bytes, where: str, move: str, premiums: Sequence[str] = PREMIUMS) -> Play:
    """Place and score `move`, whose letters played through may be dots or spelled out.

    The words are not checked: a phony scores until it is withdrawn.
    """
    if where not in LOCATIONS:
        raise IllegalPlay(f"{where} is not a square of the standard board")
    start, down = LOCATIONS[where]
    if (start // SIZE if down else start % SIZE) + len(move) > SIZE:
        raise IllegalPlay("it runs off the board")
    after = bytearray(board)
    written = bytearray(move.encode("ascii"))
    placed = []
    for index, byte in enumerate(written):
        square = start + index * (SIZE if down else 1)
        if board[square]:
            if byte != _DOT and byte | 32 != board[square] | 32:
                raise IllegalPlay(f"{location(square, False)} already holds {chr(board[square])}")
            written[index] = _DOT
        elif byte == _DOT:
            raise IllegalPlay(f"it plays through {location(square, False)}, which is empty")
        else:
            after[square] = byte
            placed.append(square)
    if not 1 <= len(placed) <= RACK_SIZE:
        raise IllegalPlay(f"it places {len(placed)} tiles")
    _, main = word_at(after, placed[0], down)
    words = [main] if len(main) > 1 else []
    main_points = sum(main.translate(BYTE_VALUES))
    multiplier = 1
    points = 0
    for square in placed:
        letter_bonus, word_bonus = _TIMES[premiums[square]]
        extra = BYTE_VALUES[after[square]] * (letter_bonus - 1)
        main_points += extra
        multiplier *= word_bonus
        _, cross = word_at(after, square, not down)
        if len(cross) > 1:
            points += (sum(cross.translate(BYTE_VALUES)) + extra) * word_bonus
            words.append(cross)
    if not words:
        raise IllegalPlay("it forms no word")
    if not (CENTRE in placed or len(main) > len(placed) or words != [main]):
        raise IllegalPlay("it misses the centre" if board == EMPTY else "it touches no tile")
    points += main_points * multiplier * (len(main) > 1) + BINGO * (len(placed) == RACK_SIZE)
    tiles = "".join(["?" if after[square] > 90 else chr(after[square]) for square in placed])
    return Play(bytes(after), written.decode(), tiles, points, [w.upper().decode() for w in words])
