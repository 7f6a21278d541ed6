"""SGF games and problems. sgfmill parses the grammar; this module gives it meaning."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes
from sgfmill import sgf_grammar

from boardlab.core.archives import Member, members
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.text import decode
from boardlab.go.record import ROOT, Move, Record, coordinate, from_sgf_point, sgf_point
from boardlab.go.rules import MAX_SIZE, Colour, IllegalMove, Point, Position, bits, points

Node = dict[str, list[bytes]]

_RIGHT = re.compile(r"(?i:\A\s*(also )?correct\b)|\bRIGHT\b|\A\s*\+")
_WRONG = re.compile(r"(?i:\A\s*(wrong|incorrect)\b)|\bWRONG\b|\A\s*-\s*\Z")
_WHITE_TO_PLAY = re.compile(r"(?i)\bwhite (to (play|move|live|kill)|first)")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}
_ASIAN = ["cp932", "gb18030", "euc_kr"]
_SETUP = frozenset({"AB", "AW", "AE"})


class Entry(NamedTuple):
    name: str
    """The file's name, and `#2` and so on if it holds several records."""
    record: Record
    root: dict[str, str]
    """The text of the root node's properties."""


def read_path(path: Path) -> list[Entry]:
    """Every record of a file, folder or archive, checked."""
    entries = [entry for file in members(path, (".sgf",)) for entry in read_checked(file)]
    if not entries:
        raise BoardlabError(f"{path} holds no SGF files")
    return entries


def read_checked(file: Member) -> list[Entry]:
    """A fault or an illegal main line is an error; an illegal variation is left out."""
    entries = []
    for entry in read(file):
        if isinstance(entry, BadRecord):
            raise entry
        try:
            list(replace(entry.record, tree=tuple(entry.record.main_line())).replay())
        except IllegalMove as error:
            raise BoardlabError(f"{entry.name}: {error}") from None
        entries.append(entry._replace(record=entry.record.without_illegal_lines()))
    return entries


def read(file: Member) -> Iterator[Entry | BadRecord]:
    """Each record of a file, or why it cannot be read. Moves are not checked for legality."""
    try:
        trees = sgf_grammar.parse_sgf_collection(_text(file.data).encode())
    except ValueError as error:
        cause = re.sub(r"error parsing game (\d+)", lambda m: f"record {int(m[1]) + 1}", str(error))
        yield BadRecord("not SGF", f"{file.name}: {cause}")
        return
    for number, tree in enumerate(trees, 1):
        name = file.name if len(trees) == 1 else f"{file.name}#{number}"
        root = {key: _string(values[0]) for key, values in tree.sequence[0].items()}
        try:
            yield Entry(name, _record(tree, root), root)
        except BadRecord as error:
            yield BadRecord(error.reason, f"{name}: {error}")


def write(record: Record, **root: str) -> str:
    """One record as a line of SGF, with `root` as further properties of its first node."""
    start = record.start
    text = [f"(;GM[1]FF[4]CA[UTF-8]SZ[{start.size}]PL[{record.to_play}]"]
    text += [_property(key, value) for key, value in (root | {"C": record.prompt}).items()]
    for key, stones in (("AB", start.black), ("AW", start.white)):
        text.append(key * bool(stones) + "".join(f"[{sgf_point(p)}]" for p in points(stones)))
    forks = {move.parent for index, move in enumerate(record.tree) if move.parent != index - 1}
    right = {index: move.parent for index, move in enumerate(record.tree) if move.right}
    endings = right.keys() - right.values()
    open_forks: list[int] = []
    for index, move in enumerate(record.tree):
        while open_forks and open_forks[-1] >= move.parent and move.parent != index - 1:
            open_forks.pop()
            text.append(")")
        if move.parent in forks:
            open_forks.append(move.parent)
            text.append("(")
        text.append(f";{move.colour}[{sgf_point(move.point)}]{_property('C', move.comment)}")
        if index in endings and not _RIGHT.search(move.comment):
            text.append("TE[1]")
        elif move.parent in endings:
            text.append("WV[]")
    return "".join(text) + ")" * len(open_forks) + ")\n"


def _property(key: str, value: str) -> str:
    return f"{key}[{sgf_grammar.escape_text(value.encode()).decode()}]" if value else ""


def _string(value: bytes) -> str:
    return str(sgf_grammar.text_value(value).decode(errors="replace")).strip()


def _text(data: bytes) -> str:
    """Decode before parsing: in Shift-JIS and GBK, `]` and `\\` occur inside characters."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    declared = re.search(rb"CA\s*\[([-\w]+)\]", data)
    name = declared[1].decode().lower() if declared else ""
    if name and not name.startswith(("iso-8859-1", "latin")):  # Editors write that by default.
        with suppress(LookupError, UnicodeDecodeError):
            return data.decode(_SUPERSETS.get(name, name))
    if re.search(rb"[\x80-\xff]{3}", data) and (
        guess := from_bytes(data, cp_isolation=_ASIAN).best()
    ):
        return str(guess)
    return decode(data)


def _size(root: dict[str, str]) -> int:
    if root.get("GM", "1") not in ("1", ""):
        raise BadRecord("not Go", f"GM[{root['GM']}] is another game than Go")
    sides = {side.strip() for side in (root.get("SZ") or "19").split(":")}
    if len(sides) > 1 or not (side := sides.pop()).isdecimal() or not 2 <= int(side) <= MAX_SIZE:
        raise BadRecord("unsupported board", f"SZ[{root['SZ']}]: boards are square, up to 19x19")
    return int(side)


def _point(value: bytes, size: int, place: str) -> Point:
    value = value.strip()
    if len(value) == 2 and 0 <= value[0] - 97 < size and 0 <= value[1] - 97 < size:
        return value[1] - 97, value[0] - 97
    message = f"{place}: [{_string(value)}] is not a point of a {size}x{size} board"
    raise BadRecord("point off the board", message)


def _comment(node: Node, size: int) -> str:
    """A comment may speak of labels on the board, so their places are added to it."""
    labels = (re.fullmatch(r"([a-s]{2}):(.+)", _string(value)) for value in node.get("LB", ()))
    places = [
        f"{m[2]} is {coordinate(p, size)}" for m in labels if m and (p := from_sgf_point(m[1]))
    ]
    return _string(node["C"][0]) + f" ({', '.join(places)})" * bool(places)


def _set_up(position: Position, node: Node) -> Position:
    stones = dict.fromkeys(_SETUP, 0)
    for key in _SETUP & node.keys():
        for value in filter(bytes.strip, node[key]):
            corners = [_point(part, position.size, key) for part in value.split(b":")]
            rows, columns = (range(min(a), max(a) + 1) for a in zip(*corners, strict=True))
            stones[key] |= bits((row, column) for row in rows for column in columns)
    if both := stones["AB"] & stones["AW"]:
        raise BadRecord("bad setup", f"[{sgf_point(next(points(both)))}] is both black and white")
    kept = ~(stones["AB"] | stones["AW"] | stones["AE"])
    black, white = position.black & kept | stones["AB"], position.white & kept | stones["AW"]
    return Position(position.size, black, white)


def _record(tree: sgf_grammar.Coarse_game_tree, root: dict[str, str]) -> Record:
    start = Position(_size(root))
    player, prompt = "", ""
    moves: list[Move] = []
    marks: dict[int, bool] = {}
    stack = [(tree, ROOT, 0, True)]
    while stack:
        branch, parent, depth, on_main_line = stack.pop()
        for node in branch.sequence:
            if not _SETUP.isdisjoint(node):
                if not on_main_line:
                    break  # A variation that edits the board is a diagram, not a line of play.
                if depth:
                    raise BadRecord("setup after a move", f"stones are set after move {depth}")
                start = _set_up(start, node)
            colour: Colour | None = "B" if "B" in node else "W" if "W" in node else None
            comment = _comment(node, start.size) if "C" in node else ""
            if colour:
                depth += 1
                value = node[colour][0]
                is_pass = value.strip() in (b"", b"tt", b"pass")
                point = None if is_pass else _point(value, start.size, f"move {depth}")
                moves.append(Move(parent, colour, point, False, comment))
                parent = len(moves) - 1
            elif parent == ROOT:
                player = _string(node["PL"][0]).upper()[:1] if "PL" in node else player
                prompt = "\n".join(filter(None, (prompt, comment)))
            elif comment:
                joined = f"{moves[parent].comment}\n{comment}".strip()
                moves[parent] = moves[parent]._replace(comment=joined)
            if parent != ROOT and (comment or len(node) > 1 or not colour):
                if "WV" in node or "BM" in node or _WRONG.search(comment):
                    marks[parent] = False
                elif "TE" in node or _RIGHT.search(comment):
                    marks[parent] = True
        else:
            for index, child in reversed(list(enumerate(branch.children))):
                stack.append((child, parent, depth, on_main_line and index == 0))
    record = Record(start, _to_play(moves, player, prompt, root), tuple(moves), prompt)
    has_handicap = root.get("HA", "0").isdecimal() and int(root.get("HA", "0")) >= 2
    was_played = root.get("RE", "?") not in ("", "?") or has_handicap
    if (start.black and start.white and not was_played) or (marks and start.white):
        return replace(record, tree=_judged(record, marks))
    return record


def _to_play(moves: list[Move], player: str, prompt: str, root: dict[str, str]) -> Colour:
    if moves:
        return moves[0].colour
    if player:
        return "W" if player in "W2" else "B"
    return (
        "W" if _WHITE_TO_PLAY.search(prompt) or root.get("HA", "0") not in ("", "0", "1") else "B"
    )


def _judged(record: Record, marks: dict[int, bool]) -> tuple[Move, ...]:
    """Flag the moves on correct lines.

    A line takes the verdict of its last mark. An unmarked line is wrong in a file that marks
    right ones, and right in a file that marks only wrong ones. With no marks, the main line is it.
    """
    tree = record.tree
    verdicts = {ROOT: bool(marks) and not any(marks.values())}
    marks = marks or {len(record.main_line()) - 1: True}
    for index, move in enumerate(tree):
        verdicts[index] = marks.get(index, verdicts[move.parent])
    parents = {move.parent for move in tree}
    right = {i for i in range(len(tree)) if marks.get(i) or (verdicts[i] and i not in parents)}
    for index in reversed(range(len(tree))):
        if index in right:
            right.add(tree[index].parent)
    return tuple(move._replace(right=index in right) for index, move in enumerate(tree))
