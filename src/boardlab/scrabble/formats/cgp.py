"""CGP, which holds one position on one line, as Macondo, Woogles and MAGPIE write it.

The fields are the rows, the racks, the scores and the count of scoreless turns. The player on turn
comes first. Operations such as `lex NWL23;` may follow.
"""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.text import decode
from boardlab.scrabble import rules
from boardlab.scrabble.formats import gcg_lines
from boardlab.scrabble.game import PLAIN_MARKS

MAX_BYTES = 16 << 10

_COMMAND = r"(?i)\A\s*(?:(?:load\s+)?cgp\s+)?"
"""Macondo and MAGPIE take a position after these words, which are often copied with it."""
_START = re.compile(rf"{_COMMAND}(?:[^\s/#>]+/){{10,}}[^\s/]+\s+\S*/")
_FIELDS = re.compile(
    rf"{_COMMAND}(?P<rows>\S+)\s+(?P<racks>\S+)\s+(?P<scores>\S+)\s+(?P<scoreless>[^\s;]+)(?P<rest>.*)"
)
_OPERATION = re.compile(r"(?<![^;\s])-?(lex|ld|bdn|var|bb|etl|mcnz)\s+([^;\s]+)")
_AS_PRAGMA = {"lex": "lexicon", "ld": "tile-distribution", "bdn": "board-layout", "var": "variant"}
_RULES = {"bb": rules.BINGO, "etl": rules.RACK_SIZE, "mcnz": rules.MOST_SCORELESS}


class SetUp(NamedTuple):
    board: bytes
    rack: str
    other_rack: str
    score: int
    other_score: int
    scoreless: int
    lexicon: str

    @property
    def words(self) -> set[str]:
        """The words that stand on the board."""
        rows = [self.board[at : at + rules.SIZE] for at in range(0, len(self.board), rules.SIZE)]
        columns = [self.board[at :: rules.SIZE] for at in range(rules.SIZE)]
        lines = b"\0".join(rows + columns).decode().upper()
        return set(re.findall(r"[A-Z]{2,}", lines))


def is_position(text: str) -> bool:
    """Say whether a text begins as a position does, and not as a game."""
    return bool(_START.match(text[:MAX_BYTES]))


def holds_position(path: Path) -> bool:
    return path.suffix.lower() == ".cgp" or (path.is_file() and is_position(decode(_head(path))))


def read_path(path: Path) -> SetUp:
    if not path.is_file():
        raise BoardlabError(f"{path}: no such file")
    data = _head(path)
    _require_short(str(path), len(data))
    return parse(str(path), decode(data))


def _require_short(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise BoardlabError(f"{name} is over {MAX_BYTES >> 10} kB, which is more than one position")


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def parse(name: str, text: str) -> SetUp:
    _require_short(name, len(text))
    lines = [line for line in text.replace("\x1a", "").splitlines() if line.strip()]
    if len(lines) != 1:
        raise BoardlabError(f"{name} has {len(lines)} lines, but a position is one line")
    fields = _FIELDS.fullmatch(lines[0].translate(PLAIN_MARKS))
    if not fields:
        raise BoardlabError(
            f"{name}: a position needs its rows, racks, scores and scoreless turns, "
            "as in 15/15/.../15 AEINRST/ 0/0 0"
        )
    try:
        operations = _operations(fields["rest"])
        set_up = SetUp(
            _board(fields["rows"]),
            *_racks(fields["racks"]),
            *_scores(fields["scores"]),
            _scoreless(fields["scoreless"]),
            operations.get("lex", "").upper(),
        )
        _require_one_set(set_up)
        _require_joined(set_up.board)
    except BoardlabError as error:
        raise BoardlabError(f"{name}: {error}") from None
    return set_up


def _operations(text: str) -> dict[str, str]:
    """Return the operations that bear on the rules. The others, such as the clocks, do not."""
    operations = dict(_OPERATION.findall(text))
    for code, value in operations.items():
        if code in _RULES:
            is_standard = value == str(_RULES[code])
        else:
            is_standard = gcg_lines.is_standard(_AS_PRAGMA[code], value)
        if not is_standard:
            raise BoardlabError(f"{code} {value[:60]} is not standard English Scrabble")
    return operations


def _board(text: str) -> bytes:
    rows = text.split("/")
    if len(rows) != rules.SIZE:
        raise BoardlabError(f"the board has {len(rows)} rows, and not {rules.SIZE}")
    board = ""
    for number, row in enumerate(rows, 1):
        if stray := re.search(r"[^A-Za-z0-9]|[0-9]{3}", row):
            raise BoardlabError(f"row {number} holds {stray[0]!r}, which is no tile and no gap")
        squares = re.sub(r"[0-9]+", lambda gap: "\0" * int(gap[0]), row)
        if len(squares) != rules.SIZE:
            raise BoardlabError(f"row {number} has {len(squares)} squares, and not {rules.SIZE}")
        board += squares
    return board.encode()


def _racks(text: str) -> tuple[str, str]:
    racks = re.fullmatch(r"([A-Za-z?]{0,7})/([A-Za-z?]{0,7})", text)
    if not racks:
        raise BoardlabError(
            f"{text[:60]!r} is not two racks of up to seven tiles, such as AEINRS?/ or QV/AB"
        )
    if not racks[1]:
        raise BoardlabError("the first rack, which is that of the player on turn, is empty")
    rack, other = ("".join(sorted(tiles.upper())) for tiles in racks.groups())
    return rack, other


def _scores(text: str) -> tuple[int, int]:
    scores = re.fullmatch(r"(-?[0-9]{1,4})/(-?[0-9]{1,4})", text)
    if not scores:
        raise BoardlabError(f"{text[:60]!r} is not two scores, such as 357/289")
    return int(scores[1]), int(scores[2])


def _scoreless(text: str) -> int:
    if text not in map(str, range(rules.MOST_SCORELESS)):
        most = rules.MOST_SCORELESS - 1
        raise BoardlabError(f"{text[:60]!r} is not a count of scoreless turns, from 0 to {most}")
    return int(text)


def _require_one_set(set_up: SetUp) -> None:
    used = rules.on_board(set_up.board) + Counter(set_up.rack + set_up.other_rack)
    for tile, count in zip(rules.TILES, rules.COUNTS, strict=True):
        if used[tile] > count:
            what = "blanks, which are in lower case on the board" if tile == "?" else f"of {tile}"
            raise BoardlabError(f"there are {used[tile]} {what}, but a set has {count}")
    if rules.tiles_left(set_up.board) == len(set_up.rack):
        raise BoardlabError("the other player has gone out, so the game is over")


def _require_joined(board: bytes) -> None:
    if board == rules.EMPTY:
        return
    if not board[rules.CENTRE]:
        raise BoardlabError("the centre square is empty, but the first play covers it")
    squares = np.frombuffer(board, np.uint8)
    groups = ndimage.label(squares.reshape(rules.SIZE, rules.SIZE))[0].ravel()
    for square in np.flatnonzero((squares > 0) & (groups != groups[rules.CENTRE])).tolist():
        where = rules.location(square, False)
        raise BoardlabError(f"the {chr(board[square])} at {where} is not joined to the centre")
