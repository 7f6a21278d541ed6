"""Problems with their provenance, from SGF, WeiqiHub's database and the write-up's classes."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import Member, members_and_faults
from boardlab.core.io.json_files import parse_json
from boardlab.go.formats import record_files
from boardlab.go.formats.record_files import Entry
from boardlab.go.record import ROOT, Move, Record, from_sgf_point
from boardlab.go.rules import Colour, Position, bits, other

ONE_DAN = 30
"""Ranks are integers, as in WeiqiHub: 15 is 15 kyu, 29 is 1 kyu and 30 is 1 dan."""
HIGHEST = ONE_DAN + 8
_TITLES = {"generated": "Generated problems", "gogameguru": "Go Game Guru"}
_CLASS_POINTS = {f"{chr(65 + c)}{r + 1}": (r, c) for r in range(19) for c in range(19)}
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


class Problem(NamedTuple):
    record: Record
    name: str
    book: str
    """A key for the settings: WeiqiHub's number for the book, or else the source's name."""
    title: str
    chapter: str
    rank: int | None = None
    rank_is_estimate: bool = False


def grade(rank: int) -> str:
    return f"{ONE_DAN - rank}k" if rank < ONE_DAN else f"{rank - ONE_DAN + 1}d"


def from_source(folder: Path) -> Iterator[tuple[Problem, bool] | BadRecord]:
    """Yield the problems in a source's folder, each with whether all of its lines were kept."""
    source = folder.name
    found = list(members_and_faults(folder, (*record_files.SUFFIXES, ".json", ".db")))
    yield from (fault for fault in found if isinstance(fault, BadRecord))
    files = [file for file in found if not isinstance(file, BadRecord)]
    by_suffix = {Path(file.name).suffix.lower(): file for file in files}
    if ".db" in by_suffix:
        if ".json" not in by_suffix:
            raise BoardlabError(f"data.go.{source} has a database but no collections.json")
        for problem in from_weiqihub(by_suffix[".db"], by_suffix[".json"]):
            record, faults = problem.record.pruned()
            yield problem._replace(record=record), not faults
        return
    for file in files:
        if file.name.lower().endswith(".json"):
            yield from ((problem, True) for problem in from_classes(file))
            continue
        for entry in record_files.read(file):
            if isinstance(entry, BadRecord):
                yield entry
            else:
                reasons = {warning.reason for warning in entry.warnings}
                is_whole = reasons.isdisjoint({"illegal move", "damaged variation"})
                yield from_entry(entry, source), is_whole


def from_entry(entry: Entry, source: str = "") -> Problem:
    """Make a problem of a record.

    The chapter is the file's folder, or else the record's `GN`. The grade is its `BR`.
    """
    path = PurePosixPath(entry.name)
    rank = None
    chapter = path.parent.name or entry.root.get("GN", "")
    if graded := re.fullmatch(r"(\d+) *([kd])\w*(\?)?", entry.root.get("BR", "").lower()):
        steps = -int(graded[1]) if graded[2] == "k" else int(graded[1]) - 1
        rank = min(HIGHEST, max(0, ONE_DAN + steps))
    title = _TITLES.get(source, source)
    is_estimate = bool(graded and graded[3])
    return Problem(entry.record, path.name, source, title, chapter, rank, is_estimate)


def from_classes(file: Member) -> Iterator[Problem]:
    """Yield the problems of one of the write-up's classes.

    They are 19x19, with columns from A, I among them, and rows from 1.
    """
    kind = PurePosixPath(file.name).stem
    try:
        for number, board in enumerate(parse_json(file)["boards"], 1):
            black, white = (bits(_CLASS_POINTS[p] for p in board[c]) for c in ("black", "white"))
            record = Record(Position(19, black, white).checked(), "B")
            yield Problem(record, f"{kind} {number}", "classes", "classes", kind)
    except _MALFORMED as error:
        raise BoardlabError(f"{file.name} is not a class of boards: {error!r}") from None


def from_weiqihub(database: Member, collections: Member) -> Iterator[Problem]:
    """Yield every entry of every book, in the book's order.

    A problem may stand in several books.
    """
    query = """
        SELECT t.rank, first, board_size, black_stones, white_stones, variation_tree
        FROM collection_tasks c JOIN tasks t
            ON (t.rank, t.type, t.id) = (c.rank, c.type, c.task_id)
        WHERE c.id = ? ORDER BY c.idx"""
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(database.data)
            for book in parse_json(collections)["children"]:
                number = 0
                for chapter_id, chapter in _chapters(book, ()):
                    for rank, *task in connection.execute(query, [chapter_id]):
                        number += 1
                        title = book["title"]
                        name = f"problem {number}"
                        yield Problem(_task(*task), name, str(book["id"]), title, chapter, rank)
    except (sqlite3.Error, MemoryError, *_MALFORMED) as error:
        raise BoardlabError(f"{database.name} is not WeiqiHub's database: {error!r}") from None


def _chapters(node: dict[str, Any], titles: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    if not node.get("children"):
        yield node["id"], " / ".join(titles)
    for child in node.get("children") or ():
        yield from _chapters(child, (*titles, child["title"]))


def _task(first: int, size: int, black: str, white: str, variations: str | int) -> Record:
    """Make a record of one task.

    In `variations` a node is 0 (right), 1 (wrong), or point-and-node pairs closed by `<`.
    """
    to_play: Colour = "W" if first else "B"
    tree: list[Move] = []
    path: list[int] = []
    for token in re.findall(r"[a-z]{2}|[01<]", str(variations)):
        if len(token) == 2:
            colour = other(to_play) if len(path) % 2 else to_play
            tree.append(Move(path[-1] if path else ROOT, colour, from_sgf_point(token)))
            path.append(len(tree) - 1)
        elif path:
            for index in reversed(path) if token == "0" else ():
                if tree[index].right:
                    break
                tree[index] = tree[index]._replace(right=True)
            path.pop()
    blacks, whites = (
        bits(filter(None, map(from_sgf_point, re.findall("..", run)))) for run in (black, white)
    )
    # Two tasks list a point under both colours. White's list is the later, so it overwrites.
    return Record(Position(size, blacks & ~whites, whites).checked(), to_play, tuple(tree))
