"""One line of a GCG record: an event, or a pragma that may rule the game out."""

import re

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import game as events
from boardlab.scrabble.game import Event

LONGEST_EVENT = 300
"""An event's line may have this many characters. It also bounds the time that `_EVENT` can take."""

_EVENT = re.compile(
    r""">\ ?(?P<name>(?:[^:]|:(?!\ ))+?)\ ?:\ ?
    (?:(?P<rack>[A-Za-z?_]+)\ )?
    (?: (?P<where>[0-9]+[A-Za-z]|[A-Za-z][0-9]+) \ (?P<word>[A-Za-z.()\[\]]+) [*\#$]?
      | \((?P<bracket>[A-Za-z?_]*)\)
      | (?P<dash>--|-[A-Za-z?_]*|-[0-7]) )
    (?: \ (?P<points>(?:\+-|[+-]\ ?)?[0-9]{1,4}) (?:\ (?P<total>[+-]?[0-9]{1,4}))? (?:\ .*)? )?""",
    re.VERBOSE,
)
_FOREIGN = re.compile(
    r"(?i)rd\d|fra|ods|osps|nsf|disc|file|fise|swl|saol|slv|zinga|opentaal|deutsch|catalan|dutch"
    r"|french|german|greek|italian|korean|norwegian|polish|portuguese|russian|spanish|swedish"
)
_BOARDS = ("crosswordgame", "standard", "standard15", "standardboard")
_GAMES = ("classic", "crosswordgame")
_TILES = ("english", "englishset", "englishtiles", "standard")
_STANDARD = {
    **dict.fromkeys(("board-layout", "boardlayout:", "game-board"), _BOARDS),
    **dict.fromkeys(("game-type", "variant", "variant:"), _GAMES),
    **dict.fromkeys(("tile-distribution", "letterdistribution:", "tile-set"), _TILES),
    "tile": (),  # It declares a tile of several letters.
}
"""Those with a colon are how Macondo once wrote them, in notes before the first event."""


def rack(text: str | None) -> str:
    """Return a rack, or nothing if it is unknown, which Quackle writes as `UNKNOWN` or `_`."""
    tiles = (text or "").upper()
    return tiles if tiles != "UNKNOWN" and re.fullmatch(r"[A-Z?]+", tiles) else ""


def match(line: str) -> re.Match[str] | None:
    """Return the parts of an event whose fields are one space apart."""
    if len(line) > LONGEST_EVENT:
        return None
    name, colon, rest = line.partition(":")
    return _EVENT.fullmatch(name + colon + rest.translate(events.PLAIN_MARKS))


def event(parts: re.Match[str], line: int, place: str) -> Event:
    held = rack(parts["rack"])
    where = ""
    move = (parts["dash"] or "").upper()
    if parts["points"] is None and move in ("", events.WITHDRAWN):
        raise BadRecord("unreadable line", f"{place}: the points are missing")
    points = int(re.sub(r"[+ ]", "", parts["points"] or "0"))
    if parts["where"]:
        kind = events.PLAY
        where = parts["where"].upper()
        move = re.sub(r"[()\[\]]", "", parts["word"])
    elif move == "-" and points < 0:  # An editor has made one dash of two.
        kind = events.EXCHANGE
        move = events.WITHDRAWN
    elif move in ("-", "-0"):
        kind = events.PASS
        move = "-"
    elif move:
        kind = events.EXCHANGE
        move = f"-{len(move) - 1}" if "_" in move else move
    elif (inside := parts["bracket"].lower()) in ("challenge", "time"):
        kind = events.TIMEOUT if inside == "time" else events.CHALLENGE
        move = f"({inside})"
    elif parts["rack"] and points <= 0:
        kind = events.SIX_ZERO
        move = f"({rack(inside)})"
    else:
        kind = events.END
        held = ""
        move = f"({rack(inside)})"
    return Event(parts["name"], held, where, move, points, kind, line)


def unreadable(line: str, place: str) -> BadRecord:
    if line.startswith(">") and len(line) > LONGEST_EVENT:
        return BadRecord("too large", f"{place}: the event has over {LONGEST_EVENT} characters")
    fields = line[:LONGEST_EVENT].partition(":")[2].split()
    if line.startswith(">") and any(c.isalpha() and not c.isascii() for c in "".join(fields[:3])):
        return BadRecord("another language", f"{place}: {line[:60]!r} is not English tiles")
    return BadRecord("unreadable line", f"{place}: {line[:60]!r} is not a GCG event")


def is_standard(pragma: str, value: str) -> bool:
    """Say whether a pragma with this value leaves the game English Scrabble."""
    if pragma == "lexicon":
        return not _FOREIGN.match(value)
    is_free = pragma not in _STANDARD or not value
    return is_free or re.sub(r"\W", "", value.lower()) in _STANDARD[pragma]


def require_english(pragma: str, value: str, place: str) -> None:
    if is_standard(pragma, value):
        return
    if pragma == "lexicon":
        raise BadRecord("another language", f"{place}: {value[:60]} is not an English lexicon")
    raise BadRecord("another variant", f"{place}: #{pragma} {value[:60]} is not English Scrabble")
