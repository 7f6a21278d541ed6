"""The games and problems in a user's files, whichever program wrote them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.skipping import attempts, usable
from boardlab.core.io.archives import MAX_BYTES_BY_SUFFIX, Member, members_and_faults
from boardlab.go.formats import grammar, server_games, sgf, trees
from boardlab.go.record import Record

T = TypeVar("T")

_NOT_READ = {
    **dict.fromkeys((".ugf", ".ugi", ".ugz"), "Pandanet's UGF"),
    **dict.fromkeys((".ish", ".prb"), "Ishi Press's format"),
    ".jgf": "JGF",
    ".ltg": "Liberty's format",
}
_SIGNATURES = {
    rb"\[Header\]": _NOT_READ[".ugf"],
    rb"(?i)(?:EVENT|BOARDSIZE|SETUP [BW]) ": _NOT_READ[".ish"],
    rb"(?i)<(?:!doctype html|html)": "a web page",
    rb"<\?xml": "XML",
    rb'\[?\s*\{\s*"': "JSON",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"#(?:player1|character-encoding) ": "a Scrabble game in GCG",
}
SUFFIXES = (".sgf", ".gib", ".ngf", *_NOT_READ)
"""What is looked for in a folder. A Go format that is not read is then refused by its name."""


class Entry(NamedTuple):
    name: str
    """The file's name, and `#2` and so on if it holds several records."""
    record: Record
    root: dict[str, str]
    """The text of the properties before the first move."""
    played: int = 0
    """For a record that carries a game on from an edit, how many moves come before it."""
    warnings: tuple[BadRecord, ...] = ()
    """What was wrong with it, and cost only a part of it."""


def read_path(path: Path) -> list[Entry]:
    return read_paths([path], lambda entry: entry)


def read_paths(paths: Iterable[Path], take: Callable[[Entry], T]) -> list[T]:
    """Return what `take` makes of each record of some files, folders or archives.

    A bad file, a bad record or one that `take` refuses is skipped with a warning, unless nothing is
    left.
    """

    def taken(entry: Entry) -> T:
        result = take(entry)
        for warning in entry.warnings:
            note(f"warning: {warning}")
        return result

    return usable(attempts(taken, (entry for path in paths for entry in _under(path))))


def _under(path: Path) -> Iterator[Entry | BadRecord]:
    file = None
    for file in members_and_faults(path, SUFFIXES):
        yield from read(file)
    if file is None:
        raise BoardlabError(f"{path} holds no SGF files, and no GIB or NGF")


def read(file: Member | BadRecord) -> Iterator[Entry | BadRecord]:
    """Yield each record of a file, or why it cannot be read.

    Every move that is kept can be replayed.
    """
    if isinstance(file, BadRecord):
        yield file
        return
    try:
        found = list(islice(_records(file), grammar.MAX_RECORDS + 1))
        grammar.check_count(len(found))
    except BadRecord as error:
        found = [error]
    for number, result in enumerate(found, 1):
        name = file.name if len(found) == 1 else f"{file.name}#{number}"
        if isinstance(result, BadRecord):
            yield _named(name, result)
        else:
            name += f" (after move {result.played})" * bool(result.played)
            warnings = tuple(_named(name, each) for each in result.warnings)
            yield Entry(name, result.record, result.info, result.played, warnings)


def _named(name: str, fault: BadRecord) -> BadRecord:
    return BadRecord(fault.reason, f"{name}: {fault}")


def _records(file: Member) -> Iterator[trees.Found | BadRecord]:
    head = file.data[:4096].lstrip(b"\xef\xbb\xbf \t\r\n")
    suffix = PurePosixPath(file.name).suffix
    kind = _kind(head, suffix.lower())
    if len(file.data) > (most := MAX_BYTES_BY_SUFFIX[kind]):
        raise BadRecord("too large", f"{kind[1:].upper()} files may be up to {most >> 20} MB")
    warnings: list[BadRecord] = []
    if kind == ".sgf":
        parsed = sgf.parse(file.data)
    else:
        tree, warnings = (server_games.gib if kind == ".gib" else server_games.ngf)(file.data)
        parsed = [tree]
    if not parsed:
        seen = (name for signature, name in _SIGNATURES.items() if re.match(signature, head))
        if name := next(seen, _NOT_READ.get(suffix.lower())):
            message = f"no SGF data found: it is {name}, and only SGF, GIB and NGF are read"
            raise BadRecord("another format", message)
        raise BadRecord("not SGF", "no SGF data found")
    for each in parsed:
        for result in [each] if isinstance(each, BadRecord) else trees.records(each):
            if not isinstance(result, BadRecord):
                result.warnings.extend(warnings)
            yield result


def _kind(head: bytes, suffix: str) -> str:
    """A file's first bytes say what it is, and failing that its name."""
    if re.match(rb"\(\s*;", head):
        return ".sgf"
    if head.startswith(b"\\HS"):
        return ".gib"
    if re.search(rb"[\r\n]PMAB[BW][A-Z]{4}\s", head):
        return ".ngf"
    is_other = any(re.match(signature, head) for signature in _SIGNATURES)
    return suffix if suffix in (".gib", ".ngf") and not is_other else ".sgf"
