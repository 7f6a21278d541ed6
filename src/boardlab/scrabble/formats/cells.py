"""The cells of Kaggle's tables, perhaps as a spreadsheet or pandas has retyped them.

`NA` is a missing value, a rack, a move, a turn type and perhaps a player, so each column decides
for itself. A cell that cannot be read raises `ValueError`.
"""

import re
from decimal import Decimal

from boardlab.core.io import tables
from boardlab.scrabble import game as events
from boardlab.scrabble import rules
from boardlab.scrabble.game import Event

NA = "NA"
_MISSING = ("", NA, "NAN", "NULL", "NONE", "N/A", "#N/A", "<NA>")
_TYPES = {
    name.lower(): name
    for name in (
        *(events.PLAY, events.PASS, events.EXCHANGE, events.CHALLENGE),
        *(events.END, events.SIX_ZERO, events.TIMEOUT),
    )
}
_FIXED_MOVES = {events.PASS: "-", events.CHALLENGE: "(challenge)", events.TIMEOUT: "(time)"}
_RETYPED = {
    **dict.fromkeys(("TRUE", "WAHR", "VRAI", "VERDADERO", "VERO", "WAAR", "1"), ("TRUE",)),
    **dict.fromkeys(("FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR", "0"), ("FALSE",)),
    **dict.fromkeys(_MISSING, (NA, "NAN", "NULL")),
}
"""What a cell shows, and the words that it may have been."""
_WORD = re.compile(r"[A-Za-z.]+")
_RACK = re.compile(r"[A-Z?]*")
_GROUPED = re.compile(
    r"(-?[1-9][0-9]{0,2}([,.\s'\u2019])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,][0-9]+)?"
)
_PLAIN = re.compile(r"[+-]?[0-9]+([.,][0-9]*)?([Ee][+-]?[0-9]{1,2})?")


def is_missing(text: str) -> bool:
    return text.upper() in _MISSING


def _number(column: str, text: str, below: int) -> Decimal:
    """`1.200` is read as thousands only where the column's values can be that large."""
    plain = text[:40].translate(events.PLAIN_MARKS).removeprefix("'")
    plain = re.sub(r"^\((.*)\)$", r"-\1", plain)  # As accountants write a negative number.
    readings = [plain]
    if grouped := _GROUPED.fullmatch(plain):
        readings.insert(0, grouped[1].replace(grouped[2], "") + (grouped[3] or ""))
    numbers = [Decimal(each.replace(",", ".")) for each in readings if _PLAIN.fullmatch(each)]
    if not numbers or len(text) > 40:
        raise ValueError(f"{column} {text[:40]!r} is no number")
    if abs(numbers[-1]) >= below:
        raise ValueError(f"{column} {text!r} is too large")
    return next(number for number in numbers if abs(number) < below)


def whole(column: str, text: str, below: int = 1000) -> int:
    """Up to four plain digits are taken whatever `below` is: a play can score over 1,000."""
    if len(text) <= 4 and text.isdecimal():
        return int(text)
    number = _number(column, text, below)
    if number % 1:
        raise ValueError(f"{column} {text!r} is no whole number")
    return int(number)


def game_id(text: str) -> int:
    below = 10**15
    if int(_number("game_id", text, below).as_tuple().exponent) > 0:
        raise ValueError(f"game_id {text!r} has lost its last digits. Save it as a plain number.")
    return whole("game_id", text, below)


def rating(text: str) -> float:
    return float(_number("rating", text, 10_000))


def nickname(text: str) -> str:
    """pandas saves the player `NA` as an empty cell."""
    return tables.revive(text) or NA


def event(line: int, name: str, rack: str, where: str, move: str, points: str, kind: str) -> Event:
    name = nickname(name)
    rack = rack.upper()
    where = "" if is_missing(where) else where.upper()
    turn_type = _TYPES.get(kind.lower())
    if turn_type is None:
        if not is_missing(kind):
            raise ValueError(f"{kind[:40]!r} is not a turn type")
        turn_type = events.PLAY if where else events.HIDDEN
    if not move.isascii():
        move = move.translate(events.PLAIN_MARKS)
    if not _RACK.fullmatch(rack):
        if not is_missing(rack):
            raise ValueError(f"{rack[:40]!r} is not a rack")
        rack = ""
    if rack == NA and not (turn_type == events.PLAY and rules.holds(rack, _tiles(move))):
        rack = ""
    if turn_type == events.HIDDEN:
        if not is_missing(points):
            raise ValueError("the turn has points but no type")
        return Event(name, rack, "", "", 0, turn_type, line)
    scored = whole("points", points)
    if turn_type == events.PLAY:
        move = _played(move, rack)
    elif turn_type == events.EXCHANGE:
        move = move.lstrip("='").upper()
        if scored < 0 or move in ("-", events.WITHDRAWN):
            move = events.WITHDRAWN
        elif not re.fullmatch(r"-([A-Z?]+|[1-7])", move):
            move = ""  # `-QO` has become `#NAME?`. No model depends on which tiles went back.
    else:
        move = _FIXED_MOVES.get(turn_type, move)
    return Event(name, rack, where, move, scored, turn_type, line)


def _tiles(move: str) -> str:
    return "".join("?" if letter.islower() else letter for letter in move if letter != ".")


def _played(move: str, rack: str) -> str:
    """The rack settles what a retyped word was, and which of its tiles were blanks."""
    is_word = _WORD.fullmatch(move)
    if move.upper() in _RETYPED and not (is_word and rules.holds(rack, _tiles(move))):
        spelled = [_spelled(word, rack) for word in _RETYPED[move.upper()]]
        fitting = [word for word in spelled if rules.holds(rack, _tiles(word))]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise ValueError(f"the play {move!r} may have been {' or '.join(fitting)}")
    if not is_word:
        raise ValueError(f"{move[:40]!r} is not a play")
    return move


def _spelled(word: str, rack: str) -> str:
    return "".join(
        letter if word[: at + 1].count(letter) <= rack.count(letter) else letter.lower()
        for at, letter in enumerate(word)
    )
