"""Tells the problems in the chosen files from the whole games, and from what cannot be used."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.go.formats import columns, problems, properties, record_files
from boardlab.go.reader import guesses
from boardlab.go.reader.mining.moments import short_enough
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Record
from boardlab.go.study.uploads.folders import Chosen, Filed, filed

LONGEST_SOLUTION = 60
"""A record that has a result and more moves than this is a game, whatever its comments say."""
LONGEST_TEXT = 10_000
LONGEST_NAME = 500
MAX_PROBLEM_BYTES = 1 << 20


class NewProblem(NamedTuple):
    book: str
    source: str
    """The folder or archive that held the book, which tells it from another of the same title."""
    problem: str
    details: str
    """The problem's row, as JSON."""
    model: str = ""
    blocks: bytes = b""


class NewGame(NamedTuple):
    digest: str
    name: str
    black: str
    white: str
    result: str
    record: str
    """The game's moves, as JSON."""


@dataclass
class Contents:
    problems: list[NewProblem] = field(default_factory=list)
    games: list[NewGame] = field(default_factory=list)
    skipped: list[BadRecord] = field(default_factory=list)
    warnings: list[BadRecord] = field(default_factory=list)
    """The warnings about what was taken all the same."""


def new_problem(record: Record, book: str, source: str = "", **about: Any) -> NewProblem:
    details = {"chapter": "", "rank": None, "rank_is_estimate": False} | about
    return NewProblem(
        book, source, record.problem_id(), json.dumps(details | columns.problem_row(record))
    )


def read(chosen: Iterable[Chosen], book: str | None = None, games_only: bool = False) -> Contents:
    contents = Contents()
    for place in filed(chosen, book):
        if isinstance(place, BadRecord):
            contents.skipped.append(place)
            continue
        for entry in record_files.read(place.file):
            try:
                if isinstance(entry, BadRecord):
                    raise entry
                _check_name(entry.name)
                if whole_game := is_game(entry, games_only):
                    contents.games.append(_game(entry))
                elif games_only:
                    raise BadRecord("not a game", f"{entry.name} is not a whole game")
                else:
                    contents.problems.append(_problem(entry, place))
                contents.warnings += entry.warnings
                if entry.record.guess and not whole_game:
                    guessed = BadRecord(
                        "the answer is a guess", f"{entry.name}: {entry.record.guess}"
                    )
                    contents.warnings.append(guessed)
            except BadRecord as error:
                contents.skipped.append(error.with_traceback(None))
    return contents


def is_game(entry: record_files.Entry, is_expected: bool = False) -> bool:
    record = entry.record
    moves = len(record.main_line())
    if is_expected and moves > LONGEST_SOLUTION:
        return True
    if properties.has_result(entry.root):
        return moves > (LONGEST_SOLUTION if record.solutions() else 0)
    return moves > 0 and not record.is_problem


def _game(entry: record_files.Entry) -> NewGame:
    if entry.played:
        raise BadRecord("the rest of an edited game", f"{entry.name}: the board is edited there")
    text = json.dumps(columns.game_row(short_enough(entry).record))
    black, white, result = (entry.root.get(key, "").strip()[:80] for key in ("PB", "PW", "RE"))
    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
    return NewGame(digest, PurePosixPath(entry.name).name, black, white, result, text)


def _problem(entry: record_files.Entry, place: Filed) -> NewProblem:
    if not entry.record.is_problem:
        fault = f"{entry.name} has neither White stones nor an answer, so it is not a problem"
        raise BadRecord("not a problem", fault)
    problem = problems.from_entry(entry)
    about = {key: getattr(problem, key) for key in ("name", "rank", "rank_is_estimate")}
    _check_texts(entry)
    new = new_problem(entry.record, place.book, place.source, chapter=place.chapter, **about)
    if len(new.details) > MAX_PROBLEM_BYTES:
        limit = f"a problem's lines and comments may take {MAX_PROBLEM_BYTES >> 20} MB"
        raise BadRecord("too large", f"{entry.name}: {limit}")
    return new


def _check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        limit = f"a file's name, with its folders, may have {LONGEST_NAME} characters"
        raise BadRecord("too large", f"{name[:60]}...: {limit}")


def _check_texts(entry: record_files.Entry) -> None:
    texts = [entry.record.prompt, *(move.comment for move in entry.record.tree)]
    if (longest := max(map(len, texts))) > LONGEST_TEXT:
        fault = f"a comment has {longest:,} characters, and the limit is {LONGEST_TEXT:,}"
        raise BadRecord("too large", f"{entry.name}: {fault}")


def checked(new: NewProblem, reader: Reader) -> NewProblem:
    """Return a guessed answer, with the reader's `opinion` of it."""
    details = json.loads(new.details)
    if not details.get("guess"):
        return new
    record, opinion = guesses.check(reader, columns.problem(details))
    details |= columns.problem_row(record) | {"opinion": opinion}
    return new._replace(details=json.dumps(details))
