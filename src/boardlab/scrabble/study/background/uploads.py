"""Reads what a player uploads, in a worker: games, or a word list."""

import gzip
import hashlib
import io
from collections.abc import Iterator
from contextlib import redirect_stderr
from itertools import islice
from pathlib import Path, PurePosixPath

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io import archives
from boardlab.core.io.archives import Member
from boardlab.core.web import forms, processes
from boardlab.scrabble.formats import gcg, words
from boardlab.scrabble.study import records
from boardlab.scrabble.study.records import NewGame
from boardlab.scrabble.study.results import Added
from boardlab.scrabble.study.storage.games import MOST_GAMES, Games
from boardlab.scrabble.study.storage.players import OwnList, Players

MAX_UNPACKED_BYTES = 64 << 20
MOST_FAULTS = 20
MOST_WORDS = 1_000_000


def add_games(database: Path, user: int, content_type: str, form: bytes) -> Added:
    """Add the games of a form's files. A bad one costs only itself."""
    found = list(islice(_games_of(forms.files(content_type, form)), MOST_GAMES + 1))
    if len(found) > MOST_GAMES:
        raise BoardlabError(f"That is over the limit of {MOST_GAMES:,} games, so none was added.")
    faults = [str(each) for each in found if isinstance(each, BadRecord)]
    good = [each for each in found if isinstance(each, NewGame)]
    if not found:
        raise BoardlabError("There are no GCG games in that.")
    games = Games(processes.database(database), user)
    added = games.add(good)
    copies = [number for number in map(games.id_of, good) if number is not None]
    for number in added:
        copies.remove(number)
    return Added(games=added, copies=copies, skipped=len(faults), faults=faults[:MOST_FAULTS])


def _games_of(files: list[Member]) -> Iterator[NewGame | BadRecord]:
    for member in _unpacked(files):
        if isinstance(member, BadRecord):
            yield member
            continue
        for record in gcg.records(member):
            try:
                yield record if isinstance(record, BadRecord) else records.checked(record)
            except BadRecord as error:
                yield error.with_traceback(None)


def _unpacked(files: list[Member]) -> Iterator[Member | BadRecord]:
    """Yield the files that may hold games, each named with its folders, which may give its date."""
    size = 0
    for file in files:
        folder = PurePosixPath(file.name).parent
        try:
            for member in archives.members_of(file, gcg.SUFFIXES, MAX_UNPACKED_BYTES):
                if isinstance(member, BadRecord):
                    yield member
                    continue
                size += len(member.data)
                if size > MAX_UNPACKED_BYTES:
                    raise BoardlabError(f"That unpacks to over {MAX_UNPACKED_BYTES >> 20} MB.")
                name = str(folder / member.name)
                is_alone = len(files) == 1 and name == file.name
                if is_alone or not gcg.is_other_text(member):
                    yield Member(name, member.data)
        except BadRecord as error:
            yield error.with_traceback(None)


def keep_word_list(database: Path, user: int, file: Member) -> list[str]:
    """Return the reader's notices, such as one of lines that were left out."""
    found: set[str] = set()
    with redirect_stderr(io.StringIO()) as notices:
        for member in archives.members_of(file, ("",), words.MAX_BYTES):
            if isinstance(member, BadRecord):
                raise member
            found |= words.parse(member)
    if not 0 < len(found) <= MOST_WORDS:
        raise BoardlabError(f"{file.name} has {len(found):,} words, and not 1 to {MOST_WORDS:,}.")
    text = "".join(f"{word}\n" for word in sorted(found)).encode()
    own = OwnList(name=file.name, digest=hashlib.sha256(text).hexdigest(), size=len(found))
    Players(processes.database(database)).put_word_list(user, own, gzip.compress(text, 6))
    return notices.getvalue().splitlines()[:MOST_FAULTS]
