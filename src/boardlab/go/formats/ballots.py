"""The votes file: a JSON object a line, for each vote and for each imported problem voted on."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_text
from boardlab.core.io.text import decode
from boardlab.go.formats import columns
from boardlab.go.record import ROOT, Record

PATH = Path("data/go-votes.jsonl")
Ballot = tuple[str, str, int, bool]
"""Two problems' ids, a number for the voter, and whether the thumb was up."""


def write(path: Path, votes: Iterable[Ballot], problems: dict[str, Record]) -> None:
    lines: list[dict[str, Any]] = [
        {"problem": name} | columns.problem_row(r) for name, r in problems.items()
    ]
    lines += [dict(zip(("first", "second", "voter", "up"), vote, strict=True)) for vote in votes]
    write_text(path, "\n".join(map(json.dumps, lines)) + "\n")  # DVC warns of an empty file.


def read(path: Path) -> tuple[list[Ballot], dict[str, Record]]:
    votes = []
    problems = {}
    for number, text in enumerate(decode(path.read_bytes()).split("\n"), 1):
        try:
            line = json.loads(text.strip() or "{}")
            if "problem" in line:
                problems[str(line["problem"])] = _problem(line)
            elif line:
                if line["up"] not in (True, False):
                    raise ValueError("`up` is true or false")
                votes.append(
                    (str(line["first"]), str(line["second"]), int(line["voter"]), bool(line["up"]))
                )
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
            raise BoardlabError(f"{path}, line {number}: not a vote ({error!r})") from None
    return votes, problems


def _problem(line: dict[str, Any]) -> Record:
    record = columns.problem(line)
    record.start.checked()
    if not {record.to_play, *(move.colour for move in record.tree)} <= {"B", "W"}:
        raise ValueError("a colour is B or W")
    if any(not ROOT <= move.parent < index for index, move in enumerate(record.tree)):
        raise ValueError("a move follows no earlier one")
    list(record.replay())
    return record
