"""Tygem's GIB and WBaduk's NGF, each as the SGF tree that says the same.

Neither has a specification. docs/reference/go-files.md says what is read of them.
"""

import re

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.text import decode
from boardlab.go.formats import properties
from boardlab.go.formats.grammar import Node, Tree
from boardlab.go.record import sgf_point
from boardlab.go.rules import MAX_SIZE, Colour, Point, other, points

Game = tuple[Tree, list[BadRecord]]
"""A game's tree, with the warnings about it."""
Played = tuple[Colour, Point | None]

_GIB_FIELD = re.compile(r"\\\[(\w+)=(.*)\\\]")
_GIB_STONE = re.compile(r"STO \d+ \d+ ([12]) (\d{1,2}) (\d{1,2})(?: .*)?", re.ASCII)
_GIB_RESULTS = {0: "B+", 1: "W+", 3: "B+R", 4: "W+R", 7: "B+T", 8: "W+T"}
_NGF_MOVE = re.compile(r"PM..([BW])([A-Z])([A-Z]).{0,2}")
_NGF_HEADER = 12


def gib(data: bytes) -> Game:
    fields: dict[str, str] = {}
    moves: list[Played] = []
    lines = _lines(data)
    handicap = 0
    size = MAX_SIZE
    for number, line in enumerate(lines, 1):
        if field := _GIB_FIELD.fullmatch(line):
            fields[field[1]] = field[2].strip()
            if field[1] == "GAMEINFOMAIN":
                size = _number(r"\bLINE:", field[2]) or size
        elif line.startswith("INI "):
            if moves:
                raise BadRecord("not GIB", f"line {number}: a second game begins; a file holds one")
            handicap = _number(r"\AINI \S+ \S+ ", line) or 0
        elif stone := _GIB_STONE.fullmatch(line):
            point = _on_board((int(stone[3]), int(stone[2])), size, number)
            moves.append(("B" if stone[1] == "1" else "W", point))
        elif line.startswith("STO"):
            raise BadRecord("not GIB", f"line {number}: {line[:40]!r} is not a move")
        elif line.startswith("SKI"):
            moves.append((other(moves[-1][0]) if moves else "W" if handicap > 1 else "B", None))
    if not moves:
        raise BadRecord("no moves", "it holds no GIB moves")
    about = {"RE": _gib_result(fields.get("GAMEINFOMAIN", ""))}
    if date := re.search(r"\bC(\d{4}):(\d\d):(\d\d)", fields.get("GAMETAG", "")):
        about["DT"] = "-".join(date.groups())
    for colour, side in (("B", "BLACK"), ("W", "WHITE")):
        player = fields.get(f"GAME{side}NAME", "")
        name, _, rank = player[:-1].rpartition("(") if player.endswith(")") else ("", "", "")
        about |= {f"P{colour}": name.strip() or player, f"{colour}R": rank if name else ""}
    is_cut = r"\GS" in lines and r"\GE" not in lines
    return _tree(about, size, handicap, moves), [_cut_short(len(moves))] if is_cut else []


def _gib_result(main: str) -> str:
    """`ZIPSU` is the margin, in tenths of a point."""
    kind = _number(r"\bGRLT:", main)
    margin = _number(r"\bZIPSU:", main)
    result = "" if kind is None else _GIB_RESULTS.get(kind, "")
    return f"{result}{margin / 10:g}" if margin and result.endswith("+") else result


def ngf(data: bytes) -> Game:
    lines = _lines(data)
    moves_at = next((at for at, line in enumerate(lines) if _NGF_MOVE.fullmatch(line)), None)
    if moves_at is None:
        raise BadRecord("no moves", "it holds no NGF moves")
    header = lines[:moves_at] + [""] * _NGF_HEADER
    is_old = all(line.startswith("GI") for line in header[:7])
    size = _number(r"\AGI", header[6]) if is_old else _number(r"\A", header[1])
    if not size:
        raise BadRecord("not NGF", f"line {7 if is_old else 2} does not give the board's size")
    moves: list[Played] = []
    for number, line in enumerate(lines[moves_at:], moves_at + 1):
        if move := _NGF_MOVE.fullmatch(line):
            row, column = (ord(letter) - ord("B") for letter in (move[3], move[2]))
            is_pass = row == column and not 0 <= row < size
            point = None if is_pass else _on_board((row, column), size, number)
            moves.append(("B" if move[1] == "B" else "W", point))
        elif line.startswith("PM"):
            raise BadRecord("not NGF", f"line {number}: {line[:40]!r} is not a move")
    if is_old:
        unknown = "this old form of NGF does not say who had which colour, or the handicap"
        if moves[0][0] == "W":
            raise BadRecord("no handicap stones", unknown)
        return _tree({}, size, 0, moves), [BadRecord("no names", unknown)]
    about = {"RE": _ngf_result(header[10])}
    if date := re.match(r"(\d{4})(\d\d)(\d\d)", header[8]):
        about["DT"] = "-".join(date.groups())
    for colour, player in (("W", header[2]), ("B", header[3])):
        name, _, rank = player.rpartition(" ")
        is_ranked = name and re.fullmatch(r"\d{1,2}\D{1,3}", rank)
        about |= {f"P{colour}": name, f"{colour}R": rank} if is_ranked else {f"P{colour}": player}
    is_cut = len(moves) < (_number(r"\A", header[11]) or 0)
    tree = _tree(about, size, _number(r"\A", header[5]) or 0, moves)
    return tree, [_cut_short(len(moves))] if is_cut else []


def _ngf_result(said: str) -> str:
    if not (found := re.search(r"(?i)(black|white) (win|lose)", said)):
        return ""
    winner = "B" if (found[1].lower() == "black") == (found[2].lower() == "win") else "W"
    how = re.search(r"(?i)(resign|time)|\d+(?:\.\d+)?", said)
    return f"{winner}+{(how[1][0].upper() if how[1] else how[0]) if how else ''}"


def _lines(data: bytes) -> list[str]:
    return [" ".join(line.split()) for line in decode(data).lstrip("\ufeff").split("\n")]


def _number(before: str, text: str) -> int | None:
    found = re.search(rf"{before}([0-9]{{1,6}})\b", text)
    return int(found[1]) if found else None


def _on_board(point: Point, size: int, line: int) -> Point:
    if not 0 <= min(point) <= max(point) < min(size, MAX_SIZE):
        message = f"line {line}: the move is off the {size}x{size} board, or that is over 19x19"
        raise BadRecord("point off the board", message)
    return point


def _cut_short(moves: int) -> BadRecord:
    return BadRecord("cut short", f"the file is cut short after move {moves}")


def _tree(about: dict[str, str], size: int, handicap: int, moves: list[Played]) -> Tree:
    root: Node = {key: [text.replace("\\", "\\\\")] for key, text in about.items() if text}
    root["SZ"] = [str(size)]
    if handicap > 1:
        stones = properties.fixed_handicap(handicap, size, is_korean=True).black
        root |= {"HA": [str(handicap)], "AB": list(map(sgf_point, points(stones)))}
    nodes: list[Node] = [root, *({str(colour): [sgf_point(point)]} for colour, point in moves)]
    return Tree(nodes, [[at] for at in range(1, len(nodes))] + [[]])
