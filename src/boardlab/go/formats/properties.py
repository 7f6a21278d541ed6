"""What the properties of one SGF node say about the board."""

import re
from collections.abc import Mapping
from functools import lru_cache

from boardlab.core.base.errors import BadRecord
from boardlab.go.formats.grammar import Node, string
from boardlab.go.record import coordinate, sgf_point
from boardlab.go.rules import MAX_SIZE, Colour, Point, Position, bits, points

SETUP = frozenset({"AB", "AW", "AE"})
_NO_NAME = re.compile(r"(?i)|\?+|black|white|unknown|[黑黒白][方棋番]?|[흑백]")
_POINTS = {sgf_point((r, c)): (r, c) for r in range(MAX_SIZE) for c in range(MAX_SIZE)}


def size(node: Node) -> int | None:
    """Return the board's side, if the node gives one."""
    if other := {string(value) for value in node.get("GM", ())} - {"1", ""}:
        raise BadRecord("not Go", f"GM[{min(other)[:20]}] is another game than Go")
    values = [value for value in map(string, node.get("SZ", ())) if value]
    sides = {side.strip().lstrip("0") for value in values for side in re.split("[:x]", value)}
    if len(sides) > 1 or not sides <= {str(side) for side in range(2, MAX_SIZE + 1)}:
        written = "][".join(values)[:20]
        raise BadRecord("unsupported board", f"SZ[{written}]: boards are square, up to 19x19")
    return int(sides.pop()) if sides else None


def move(node: Node, size: int, number: int) -> tuple[Colour, Point | None]:
    """Return the move of a node that has `B` or `W`. Two passes in one node count as one."""
    colour: Colour = "B" if "B" in node else "W"
    values = node[colour]
    if "B" in node and "W" in node:
        if not all(map(_is_pass, node["B"] + node["W"])):
            raise _several_moves(number)
    elif len(values) > 1 and len(set(values)) > 1:
        raise _several_moves(number)
    point = _POINTS.get(values[0])
    if point and point[0] < size > point[1]:
        return colour, point
    return colour, None if _is_pass(values[0]) else _point(values[0], size, f"move {number}")


def _is_pass(value: str) -> bool:
    return value.strip().lower() in ("", "tt", "pass")


def _several_moves(number: int) -> BadRecord:
    return BadRecord("two moves in a node", f"move {number}: one node holds several moves")


def set_up(position: Position, node: Node) -> Position:
    """Return the position after a node's `AB`, `AW` and `AE`, which capture nothing."""
    stones = dict.fromkeys(("AB", "AW", "AE"), 0)
    for key in stones:
        for value in filter(str.strip, node.get(key, ())):
            stones[key] |= _rectangle(value, position.size, key)
    if both := stones["AB"] & stones["AW"]:
        raise BadRecord("bad setup", f"[{sgf_point(next(points(both)))}] is both black and white")
    kept = ~(stones["AB"] | stones["AW"] | stones["AE"])
    black = position.black & kept | stones["AB"]
    white = position.white & kept | stones["AW"]
    return position._replace(black=black, white=white)


def handicap(info: Mapping[str, str]) -> int:
    stones = info.get("HA", "")
    return int(stones) if stones.isdecimal() and len(stones) < 4 and int(stones) >= 2 else 0


def names_players(info: Mapping[str, str]) -> bool:
    """Editors fill in `Black` and `White`, for problems too."""
    return all(not _NO_NAME.fullmatch(info.get(key, "")) for key in ("PB", "PW"))


def has_result(info: Mapping[str, str]) -> bool:
    """An unknown one counts between named players.

    Chinese collections put a problem's goal in `RE`: 黑先活, Black lives.
    """
    result = info.get("RE", "")
    return names_players(info) if result == "?" else bool(result) and "先" not in result


def is_game(info: Mapping[str, str]) -> bool:
    return has_result(info) or bool(handicap(info))


def allows_suicide(rules: str) -> bool:
    """Say from `RU` whether suicide is allowed.

    New Zealand's, Ing's and Tromp and Taylor's rules allow it, and KataGo writes `sui1`.
    """
    return bool(re.search(r"(?i)\b(?:nz|goe|ing|sst)\b|zealand|tromp|sui1|[应應]氏", rules))


def fixed_handicap(stones: int, size: int, is_korean: bool = False) -> Position:
    """Return a board with handicap stones on the usual points.

    Programs differ on a third stone; Korean servers put it top left.
    """
    if (stones == 3 and not is_korean) or stones > 9 or size not in (9, 13, 19):
        message = f"HA[{stones}] has no AB to say where the handicap stones are"
        raise BadRecord("no handicap stones", message)
    near = 2 if size == 9 else 3
    middle = size // 2
    far = size - 1 - near
    corners = [(near, far), (far, near), (near, near), (far, far)]
    if stones == 3:
        return Position(size, bits(corners[:3]))
    sides = [(middle, near), (middle, far), (near, middle), (far, middle)]
    pairs, centre = divmod(stones, 2)
    return Position(size, bits((corners + sides)[: 2 * pairs] + [(middle, middle)] * centre))


def comment(node: Node, size: int) -> str:
    """A comment may speak of labels on the board, so their places are added to it."""
    if "C" not in node:
        return ""
    labels = (string(value).partition(":") for value in node.get("LB", ()))
    places = [
        f"{label} is {coordinate(_POINTS[at], size)}"
        for at, _, label in labels
        if label and at in _POINTS and max(_POINTS[at]) < size
    ]
    text = "\n".join(map(string, node["C"])).strip()
    return f"{text} ({', '.join(places)})" if places else text


def _point(value: str, size: int, place: str) -> Point:
    """Capitals stand for lines 27 to 52, which no board here has, so they are taken as small."""
    point = _POINTS.get("".join(value.split()).lower())
    if point is None or max(point) >= size:
        message = f"{place}: [{string(value)[:20]}] is not a point of a {size}x{size} board"
        raise BadRecord("point off the board", message)
    return point


@lru_cache(2048)
def _rectangle(value: str, size: int, place: str) -> int:
    corners = [_point(part, size, place) for part in value.split(":", 1)]
    rows, columns = (range(min(a), max(a) + 1) for a in zip(*corners, strict=True))
    return bits((row, 0) for row in rows) * bits((0, column) for column in columns)
