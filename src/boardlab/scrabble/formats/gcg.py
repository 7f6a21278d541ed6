"""GCG game records, as Quackle, Macondo, Woogles and cross-tables write them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from boardlab.core.archives import Member, members
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.text import decode
from boardlab.scrabble import game as events
from boardlab.scrabble.game import Event, Game, Turn

_EVENT = re.compile(
    r""">\s*(?P<name>[^:]+?)\s*:\s*
    (?:(?P<rack>[A-Za-z?_]+)\s+)?
    (?: (?P<where>\d+[A-Za-z]|[A-Za-z]\d+) \s+ (?P<word>[A-Za-z.()\[\]]+)
      | \((?P<bracket>[A-Za-z?_]*)\)
      | (?P<dash>--|-[A-Za-z?]*|-[1-7]) )
    (?:\s+ (?P<points>\+-\d+|[+-]?\s?\d+) (?:\s.*)?)?""",
    re.VERBOSE,
)
_ENGLISH = re.compile(r"(?i)csw|nwl|twl|owl|otcwl|oswi|ospd|sowpods|collins|wow|cel|ecwl|nswl|en")
_FOREIGN = re.compile(r"(?i)rd\d|fra|ods|osps|nsf|disc|file|fise|deutsch|swl|saol|slv")
_STANDARD = {
    "board-layout": ("crosswordgame", "standard", "standard15"),
    "game-type": ("classic", "crosswordgame"),
    "variant": ("classic",),
    "tile-distribution": ("english",),
}


def read_path(path: Path) -> Iterator[Game | BadRecord]:
    """Each game of a file, folder or archive, or why it cannot be read.

    A `.json` file is a nest of objects with GCG texts at the bottom.
    """
    for file in members(path, (".gcg", ".json")):
        texts = _nested(file) if file.name.lower().endswith(".json") else [(file.name, file.data)]
        for name, data in texts:
            try:
                yield parse(name, decode(data))
            except BadRecord as error:
                yield error


def _nested(file: Member) -> Iterator[tuple[str, bytes]]:
    try:
        stack = [(file.name, json.loads(file.data))]
    except (ValueError, RecursionError) as error:
        raise BoardlabError(f"{file.name} is not JSON: {error}") from None
    while stack:
        name, node = stack.pop()
        if isinstance(node, dict):
            stack += [(f"{name}/{key}", value) for key, value in reversed(node.items())]
        elif isinstance(node, str):
            yield name, node.encode(errors="replace")


def parse(name: str, text: str) -> Game:
    game = Game(name, [])
    seats: dict[str, str] = {}
    in_note = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        place = f"{name}, line {number}"
        if line.startswith("#"):
            pragma, _, value = re.sub(r"\s+", " ", line[1:]).partition(" ")
            _pragma(game, seats, pragma.lower(), value, place)
            in_note = not pragma.lower().startswith(("player", "rack"))
        elif match := _EVENT.fullmatch(line):
            game.events.append(_event(match, number, place))
            in_note = False
        elif line and (not in_note or re.match(r">\s*[^:]+:.*\s[+-]", line)):
            if re.search(r"[^\x00-\x7f]", line.partition(":")[2]):
                raise BadRecord("another language", f"{place}: {line[:60]!r} is not English tiles")
            raise BadRecord("unreadable line", f"{place}: {line[:60]!r} is not a GCG event")
    if not (game.events or game.last_racks):
        raise BadRecord("no turns", f"{name} holds no GCG turns")
    seated = [seats[seat] for seat in sorted(seats)]
    moved = list(dict.fromkeys(event.nickname for event in game.events))
    game.players = seated if set(moved) <= set(seated) else moved
    return game


def _pragma(game: Game, seats: dict[str, str], pragma: str, value: str, place: str) -> None:
    if re.fullmatch(r"player\d", pragma) and value:
        seats[pragma[-1]] = value.split()[0]
    elif re.fullmatch(r"rack\d", pragma) and pragma[-1] in seats and (rack := _rack(value)):
        game.last_racks[seats[pragma[-1]]] = rack
    elif pragma == "lexicon":
        if _FOREIGN.match(value) and not _ENGLISH.match(value):
            raise BadRecord("another language", f"{place}: {value} is not an English lexicon")
        game.details["lexicon"] = value.upper()
    elif pragma in _STANDARD and value.lower() not in _STANDARD[pragma]:
        raise BadRecord("another variant", f"{place}: #{pragma} {value} is not English Scrabble")


def _rack(text: str | None) -> str:
    rack = (text or "").upper().replace("_", "?")
    return rack if rack != "UNKNOWN" and re.fullmatch(r"[A-Z?]+", rack) else ""


def _event(match: re.Match[str], line: int, place: str) -> Event:
    rack, where, move = _rack(match["rack"]), "", match["dash"]
    if match["where"]:
        kind, where = events.PLAY, match["where"].upper()
        move = re.sub(r"[()\[\]]", "", match["word"])
    elif move:
        kind, move = (events.PASS if move == "-" else events.EXCHANGE), move.upper()
    elif (inside := match["bracket"].lower()) in ("challenge", "time"):
        kind, move = (events.TIMEOUT if inside == "time" else events.CHALLENGE), f"({inside})"
    else:
        kind, move = (events.SIX_ZERO if rack else events.END), f"({_rack(inside)})"
    if match["points"] is None and (match["dash"] in (None, events.WITHDRAWN)):
        raise BadRecord("unreadable line", f"{place}: the points are missing")
    points = int(re.sub(r"[+\s]", "", match["points"] or "0"))
    if kind == events.SIX_ZERO and points > 0:
        kind, rack = events.END, ""
    return Event(match["name"], rack, where, move, points, kind, line)


def write(game: Game, turns: list[Turn]) -> str:
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{seat} {name} {name}" for seat, name in enumerate(game.players, 1)]
    if lexicon := game.details.get("lexicon"):
        lines.append(f"#lexicon {lexicon}")
    for event, _, _, score, *_ in turns:
        parts = (event.rack, event.location, event.move, f"{event.points:+d}", str(score))
        lines.append(f">{event.nickname}: {' '.join(filter(None, parts))}")
    return "\n".join(lines) + "\n"
