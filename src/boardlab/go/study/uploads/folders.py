"""Finds the Go records among those that a user chose, and the book that each belongs to.

An upload and `go import` differ only in where the bytes come from. Each chosen folder, and each
archive wherever it lies, is a collection. Below the folders that merely wrap a collection, its
loose files are one book, each subfolder is another, and deeper folders are chapters.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import (
    BAD_FILE,
    Member,
    archive_stem,
    is_litter,
    members_and_faults,
    members_of,
)
from boardlab.go.formats.record_files import SUFFIXES

LOOSE_FILES = "My problems"
MAX_TITLE = 120
MAX_EXPANDED_BYTES = 128 << 20
OTHER_FILE = "neither SGF nor a zip or tar archive"


class Chosen(NamedTuple):
    name: str
    """It starts with the chosen folder, if there was one."""
    read: Callable[[], Iterable[Member | BadRecord]]


class Filed(NamedTuple):
    file: Member
    book: str
    source: str
    """What holds the book's folder or archive."""
    chapter: str


def on_disk(paths: Iterable[Path]) -> Iterator[Chosen]:
    for path in paths:
        if not path.exists():
            raise BoardlabError(f"{path}: no such file or folder")
        if not path.is_dir():
            yield Chosen(_text(path.name), partial(members_and_faults, path, SUFFIXES))
            continue
        if not (files := list(filter(Path.is_file, path.rglob("*")))):
            raise BoardlabError(f"{path} holds no SGF files")
        for file in files:
            name = f"{path.resolve().name}/{file.relative_to(path).as_posix()}"
            yield Chosen(_text(name), partial(members_and_faults, file, SUFFIXES))


def in_memory(files: Iterable[Member]) -> Iterator[Chosen]:
    """The files share one limit on what they expand to."""
    room = MAX_EXPANDED_BYTES

    def read(file: Member) -> list[Member | BadRecord]:
        nonlocal room
        found = list(members_of(file, SUFFIXES, MAX_EXPANDED_BYTES)) if room >= 0 else []
        if (room := room - sum(len(each.data) for each in found if isinstance(each, Member))) < 0:
            limit = MAX_EXPANDED_BYTES >> 20
            raise BoardlabError(f"{file.name}: the upload expands to over {limit} MB")
        return found

    return (Chosen(file.name, partial(read, file)) for file in files)


def _text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def filed(chosen: Iterable[Chosen], book: str | None = None) -> Iterator[Filed | BadRecord]:
    """Every file with its place, or why there is none. With `book`, all go into that one."""
    collections: dict[tuple[str, str], list[Member]] = defaultdict(list)
    for name, read in sorted(chosen, key=lambda each: each.name):
        *folders, last = PurePosixPath(name).parts or ("",)
        stem = archive_stem(last)
        if folders and is_litter([*folders[1:], last]):
            continue
        suffixes = PurePosixPath(last.lower()).suffixes[-2:]
        if folders and stem is None and set(SUFFIXES).isdisjoint(suffixes):
            yield BadRecord(OTHER_FILE, name)
            continue
        try:
            found = list(read())
        except (BoardlabError, OSError) as error:
            yield BadRecord(BAD_FILE, str(error))
            continue
        if not found:
            yield BadRecord("an archive with no SGF files", f"{name} holds no SGF files")
        yield from (fault for fault in found if isinstance(fault, BadRecord))
        root = folders if stem is None else [stem or LOOSE_FILES]
        collections["".join(root[:1]), "" if stem is None else name] += [
            Member("/".join([*root, each.name]), each.data)
            for each in found
            if isinstance(each, Member)
        ]
    for (collection, archive), files in collections.items():
        paths = [file.name.split("/")[:-1] for file in files]
        shared = takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))
        depth = 1 if book else len(list(shared)) + 1
        for file, folders in zip(files, paths, strict=True):
            title = book or "".join(folders[:depth][-1:]).strip()[:MAX_TITLE] or LOOSE_FILES
            source = collection if title != collection else PurePosixPath(archive).parent.name
            yield Filed(file, title, "" if book else source, " / ".join(folders[depth:]))
