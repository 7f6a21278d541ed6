"""Finds the Go records among those that a user chose, and the book that each belongs to.

An upload and `go import` differ only in where the bytes come from. Each chosen folder, and each
archive wherever it lies, is a collection. Below the folders that merely wrap a collection, its
loose files are one book, each subfolder is another, and deeper folders are chapters.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import count, takewhile
from pathlib import Path, PurePath, PurePosixPath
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
    parent: PurePath = PurePath()
    """The folder that it was chosen in, which a browser does not give."""


class Filed(NamedTuple):
    file: Member
    book: str
    source: str
    """What holds the book's folder or archive. In a book that the user named, the collection."""
    chapter: str


class _Collection(NamedTuple):
    name: str
    """The name of the folder or archive. Loose files have none."""
    holder: str
    """The name of the folder that it lies in, if that is known."""
    identity: object
    """What tells it from another with the same names."""


def on_disk(paths: Iterable[Path]) -> Iterator[Chosen]:
    for path in paths:
        if not path.exists():
            raise BoardlabError(f"{path}: no such file or folder")
        parent = path.resolve().parent
        if not path.is_dir():
            yield Chosen(_text(path.name), partial(members_and_faults, path, SUFFIXES), parent)
            continue
        if not (files := list(filter(Path.is_file, path.rglob("*")))):
            raise BoardlabError(f"{path} holds no SGF files")
        for file in files:
            name = f"{path.resolve().name}/{file.relative_to(path).as_posix()}"
            yield Chosen(_text(name), partial(members_and_faults, file, SUFFIXES), parent)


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


def unused(name: str, taken: Container[str]) -> str:
    """Return `name`, or if that is taken `name (2)`, and so on."""
    numbered = (f"{name} ({number})" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def filed(chosen: Iterable[Chosen], book: str | None = None) -> Iterator[Filed | BadRecord]:
    """Yield every file with its place, or why there is none. With `book`, all go into that one."""
    collections: dict[_Collection, list[Member]] = defaultdict(list)
    for found in _collected(chosen):
        if isinstance(found, BadRecord):
            yield found
        else:
            collection, file = found
            collections[collection].append(file)
    yield from _in_one_book(collections, book) if book else _in_own_books(collections)


def _collected(chosen: Iterable[Chosen]) -> Iterator[tuple[_Collection, Member] | BadRecord]:
    """Yield each Go record, under a name that starts with its collection's."""
    for number, (name, read, parent) in enumerate(sorted(chosen, key=lambda each: each.name)):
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
        if stem is None:
            root = folders
            collection = _Collection("".join(folders[:1]), _text(parent.name), parent)
        else:
            root = [stem or LOOSE_FILES]
            collection = _Collection(
                root[0], folders[-1] if folders else _text(parent.name), number
            )
        for each in found:
            if isinstance(each, BadRecord):
                yield each
            else:
                yield collection, Member("/".join([*root, each.name]), each.data)


def _folders(file: Member) -> list[str]:
    return file.name.split("/")[:-1]


def _short(name: str) -> str:
    return name.strip()[:MAX_TITLE]


def _in_own_books(collections: dict[_Collection, list[Member]]) -> Iterator[Filed]:
    taken: dict[str, set[str]] = defaultdict(set)  # The titles that each source has given.
    for collection, files in collections.items():
        levels = zip(*map(_folders, files), strict=False)
        depth = len(list(takewhile(lambda level: len(set(level)) == 1, levels))) + 1
        titles: dict[str, str] = {}
        for file in files:
            folders = _folders(file)
            folder = "".join(folders[:depth][-1:])
            is_inside = folder and folder != collection.name
            source = _short(collection.name if is_inside else collection.holder)
            if folder not in titles:
                title = _short(folder)
                titles[folder] = unused(title, taken[source]) if title else LOOSE_FILES
                taken[source].add(titles[folder])
            yield Filed(file, titles[folder], source, " / ".join(folders[depth:]))


def _in_one_book(collections: dict[_Collection, list[Member]], book: str) -> Iterator[Filed]:
    """If there are several collections, each is a chapter."""
    names = Counter(collection.name for collection in collections)
    labels: set[str] = set()
    for collection, files in collections.items():
        label = _short(collection.name or collection.holder)
        chapters = []
        if collection.name and len(collections) > 1:
            if names[collection.name] > 1 and collection.holder:
                label = f"{_short(collection.holder)} / {label}"
            label = unused(label, labels)
            labels.add(label)
            chapters = [label]
        for file in files:
            yield Filed(file, book, label, " / ".join([*chapters, *_folders(file)[1:]]))
