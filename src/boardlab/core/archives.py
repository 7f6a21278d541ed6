"""Reads files, folders and archives alike.

Archives are read in memory and never extracted, so no member can land outside a folder.
"""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from boardlab.core.base.errors import BoardlabError

MAX_FILE_BYTES = 256 << 20
MAX_ARCHIVE_BYTES = 2 << 30

_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)


class Member(NamedTuple):
    name: str
    """The path within the folder or archive, or a lone file's name."""
    data: bytes


def members(
    path: Path, suffixes: tuple[str, ...] = ("",), limit: int = MAX_ARCHIVE_BYTES
) -> Iterator[Member]:
    """The files under `path` that end in one of `suffixes`, in any case, or `path` itself.

    Folders are read in name order and archives in their own. Hidden files are left out.
    An archive may expand to `limit` bytes.
    """
    if not path.exists():
        raise BoardlabError(f"{path}: no such file or folder")
    if not path.is_dir():
        yield from _read(path, "", suffixes, limit)
        return
    for file in sorted(path.rglob("*")):
        relative = file.relative_to(path)
        name = relative.as_posix().removesuffix(".gz")
        if file.is_file() and _wanted(name, (*suffixes, ".zip", *_TARS)):
            yield from _read(file, relative.as_posix().removesuffix(file.name), suffixes, limit)


def pack(files: Iterable[Member], target: Path, compression: int = zipfile.ZIP_STORED) -> None:
    """Write a zip whose bytes depend on nothing but the files."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), data, compression)


def _wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    parts = PurePosixPath(name).parts
    litter = any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in parts)
    return not litter and name.lower().endswith(suffixes)


def _read(path: Path, prefix: str, suffixes: tuple[str, ...], limit: int) -> Iterator[Member]:
    total = 0
    try:
        for name, size, stream in _entries(path, suffixes):
            room = min(MAX_FILE_BYTES, limit - total)
            data = stream.read(size or room + 1) if size <= room else b""
            if max(size, len(data)) > MAX_FILE_BYTES:
                raise BoardlabError(f"{path}: {name} is over {MAX_FILE_BYTES >> 20} MB")
            if (total := total + max(size, len(data))) > limit:
                raise BoardlabError(f"{path} expands to over {limit >> 20} MB")
            yield Member(prefix + name, data)
    except (*_DAMAGE, RuntimeError) as error:  # zipfile raises RuntimeError for a password
        raise BoardlabError(f"{path}: the archive cannot be read ({error})") from None


def _entries(path: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[str, int, IO[bytes]]]:
    name = path.name.lower()
    if name.endswith(".zip"):
        with zipfile.ZipFile(path) as archive:
            for info in archive.infolist():
                if not info.is_dir() and _wanted(info.filename, suffixes):
                    with archive.open(info) as stream:
                        yield info.filename, info.file_size, stream
    elif name.endswith(_TARS):
        with tarfile.open(path) as tar:
            for entry in tar:
                wanted = entry.isfile() and _wanted(entry.name, suffixes)
                if wanted and (content := tar.extractfile(entry)):
                    yield entry.name.removeprefix("./"), entry.size, content
    elif name.endswith(".gz"):
        with gzip.open(path) as unzipped:
            yield path.stem, 0, unzipped  # type: ignore[misc]
    else:
        with path.open("rb") as file:
            yield path.name, path.stat().st_size, file
