"""Records as rows of a table: stones as runs of SGF points, and the tree as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from boardlab.go.record import Move, Record, from_sgf_point, line, sgf_point
from boardlab.go.rules import Position, bits, points


def run(stones: int) -> str:
    return "".join(map(sgf_point, points(stones)))


def stones(run: str) -> int:
    return bits(filter(None, (from_sgf_point(run[at : at + 2]) for at in range(0, len(run), 2))))


def _setup(record: Record) -> dict[str, Any]:
    sides = {"black": run(record.start.black), "white": run(record.start.white)}
    return {"size": record.start.size, **sides, "to_play": record.to_play}


def start(row: Mapping[str, Any]) -> Position:
    return Position(int(row["size"]), stones(row["black"]), stones(row["white"]))


def problem_row(record: Record) -> dict[str, Any]:
    tree = [[m.parent, m.colour, sgf_point(m.point), m.right, m.comment] for m in record.tree]
    return _setup(record) | {
        "tree": json.dumps(tree, separators=(",", ":")),
        "prompt": record.prompt,
        "guess": record.guess,
    }


def problem(row: Mapping[str, Any]) -> Record:
    tree = tuple(
        Move(parent, colour, from_sgf_point(point), right, comment)
        for parent, colour, point, right, comment in json.loads(row["tree"])
    )
    return Record(start(row), row["to_play"], tree, row["prompt"], row.get("guess", ""))


def game_row(record: Record) -> dict[str, Any]:
    """Return the main line alone, as `Bee Wgf W`."""
    moves = " ".join(move.colour + sgf_point(move.point) for move in record.main_line())
    return _setup(record) | {"moves": moves}


def game(row: Mapping[str, Any]) -> Record:
    moves = line((move[0], from_sgf_point(move[1:])) for move in row["moves"].split())
    return Record(start(row), row["to_play"], moves)
