"""Reads files, folders and archives alike.

Archives are read in memory and never extracted, so no member can land outside a folder.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from boardlab.core.base.errors import BadRecord, BoardlabError

MAX_FILE_BYTES = 256 << 20
MAX_BYTES_BY_SUFFIX = {".sgf": 16 << 20, ".gib": 1 << 20, ".ngf": 1 << 20}
MAX_ARCHIVE_BYTES = 2 << 30
MAX_RATIO = 200
"""How many times its own size an archive may expand to, once it is past `SMALL_BYTES`."""
SMALL_BYTES = 64 << 20
MAX_MEMBERS = 300_000
MAX_NESTING = 3
BAD_FILE = "cannot be opened"
"""The reason of a fault that is in a file, and not in one of its records."""

_CHUNK = 1 << 20
_TAR_FILE = (ord("0"), ord("u"), ord("s"))
"""Bytes 156, 257 and 258 of a file's header in a tar archive."""
_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_ARCHIVES = (".zip", *_TARS)
_DOCUMENTS = (".xlsx", ".ods", ".numbers", ".docx", ".odt")
_COMPRESSED = re.compile(r"(?i)\.(gz|bz2|xz)\Z")
_CODECS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
# zipfile raises RuntimeError for a password, and bz2 and gzip raise OSError.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError, OverflowError, IndexError),
)


class Member(NamedTuple):
    name: str
    """The path within the folder or archive, or a lone file's name."""
    data: bytes


def members(
    path: Path, suffixes: tuple[str, ...] = ("",), limit: int = MAX_ARCHIVE_BYTES
) -> Iterator[Member]:
    """Yield the files under `path` that end in one of `suffixes`, in any case, or `path` itself.

    Folders are read in name order and archives in their own. Hidden files are left out. An archive
    inside another is read as a folder, unless `suffixes` takes it as a file. An archive may expand
    to `limit` bytes.
    """
    for found in members_and_faults(path, suffixes, limit):
        if isinstance(found, BadRecord):
            raise found
        yield found


def members_and_faults(
    path: Path, suffixes: tuple[str, ...] = ("",), limit: int = MAX_ARCHIVE_BYTES
) -> Iterator[Member | BadRecord]:
    """Yield what `members` does, except that a file that cannot be opened costs only itself."""
    if not path.exists():
        raise BoardlabError(f"{path}: no such file or folder")
    if not path.is_dir():
        if path.suffix.lower() in (".rar", ".7z", ".zst"):
            yield BadRecord(
                BAD_FILE, f"{path}: only zip and tar archives are read; unpack it first"
            )
        else:
            yield from _Reader(path, path.stat().st_size, suffixes, limit).read(path.name)
        return
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        if file.is_file() and _wanted(name, suffixes):
            yield from _Reader(file, file.stat().st_size, suffixes, limit).read(name)


def members_of(file: Member, suffixes: tuple[str, ...], limit: int) -> Iterator[Member | BadRecord]:
    """Yield what `members_and_faults` does, for a file that is already in memory."""
    path = Path(file.name)
    size = len(file.data)
    stream: Any = io.BufferedReader(io.BytesIO(file.data))
    return _Reader(path, size, suffixes, limit).unpack(path.name, "", stream, size, 0)


def archive_stem(name: str) -> str | None:
    """Return `Vol.1` for `Vol.1.tar.gz`, and None for a name that is not an archive's."""
    return next((name[: -len(end)] for end in _ARCHIVES if name.lower().endswith(end)), None)


def pack(files: Iterable[Member], target: Path, compression: int = zipfile.ZIP_STORED) -> None:
    """Write a zip whose bytes depend on nothing but the files."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), data, compression)


def is_litter(parts: Iterable[str]) -> bool:
    """Say from the parts of a file's path whether it is hidden, or is one that macOS adds."""
    return any(part == "__MACOSX" or part[:1] in ("", ".") for part in parts)


def _wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    """Say whether a file ends in one of `suffixes`, or may hold some that do."""
    litter = is_litter(name.split("/"))
    return not litter and _COMPRESSED.sub("", name).lower().endswith((*suffixes, *_ARCHIVES))


def _inside(name: str) -> str:
    """Return a member's name with forward slashes, and no part that leads out of the archive."""
    parts = name.replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without the flag that says so, which zipfile reads as cp437."""
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _unreadable(place: Path | str, error: Exception) -> BadRecord:
    return BadRecord(BAD_FILE, f"{place}: the archive cannot be read ({error})")


class _TarHeader(tarfile.TarInfo):
    """tarfile reads an extended header whole, whatever size it claims."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        header = super().frombuf(buf, encoding, errors)
        if header.size < 0 or (header.type in b"xXgLK" and header.size > _CHUNK):
            raise tarfile.ReadError(f"a header claims {header.size} bytes")
        return header


class _Reader:
    """It reads one file. The archives nested in it share its limits."""

    def __init__(self, path: Path, size: int, suffixes: tuple[str, ...], limit: int) -> None:
        self.path = path
        self.suffixes = suffixes
        self.size = size
        self.limit = min(limit, max(SMALL_BYTES, MAX_RATIO * self.size))
        self.expanded = self.count = 0

    def read(self, name: str) -> Iterator[Member | BadRecord]:
        name = os.fsencode(name).decode(errors="replace")
        try:
            with self.path.open("rb") as file:
                folder = name[: name.rfind("/") + 1]
                yield from self.unpack(name, folder, file, self.size, 0)
        except (BoardlabError, OSError) as error:
            yield BadRecord(BAD_FILE, str(error))

    def unpack(
        self, name: str, folder: str, file: io.BufferedReader, size: int, depth: int
    ) -> Iterator[Member | BadRecord]:
        """A file's first bytes say what it is, and failing that its name."""
        head = file.peek(512)[:512]
        lower = name.lower()
        codec = next((codec for magic, codec in _CODECS.items() if re.match(magic, head)), None)
        try:
            if depth > MAX_NESTING:
                raise BoardlabError(f"{self.path}: archives are nested over {MAX_NESTING} deep")
            if head.startswith((b"PK\3\4", b"PK\5\6")) and not lower.endswith(_DOCUMENTS):
                yield from self._members(self._zip(file), folder, depth)
            elif codec or head[257:262] == b"ustar" or lower.endswith(_TARS):
                stream = codec(file) if codec else file
                size = self._measure(stream, file)
                if stream.peek(512)[257:262] == b"ustar" or lower.endswith(_TARS):
                    yield from self._members(self._tar(stream), folder, depth)
                else:
                    yield self._member(_COMPRESSED.sub("", name), size, stream)
            elif lower.endswith(".zip"):
                yield from self._members(self._zip(file), folder, depth)
            else:
                yield self._member(_COMPRESSED.sub("", name), size, file)
        except _DAMAGE as error:
            place = f"{self.path}: {name}" if depth else self.path
            raise _unreadable(place, error) from None

    def _members(
        self, entries: Iterable[tuple[str, int, IO[bytes]]], folder: str, depth: int
    ) -> Iterator[Member | BadRecord]:
        for name, size, stream in entries:
            try:
                member = self._member(folder + name, size, stream)
                if name.lower().endswith(self.suffixes):
                    yield member
                else:
                    inner = _COMPRESSED.sub("", member.name).rpartition(".")[0] + "/"
                    file: Any = io.BufferedReader(io.BytesIO(member.data))
                    yield from self.unpack(member.name, inner, file, size, depth + 1)
            except BadRecord as error:  # A limit on the whole archive is no BadRecord.
                yield error
            except _DAMAGE as error:
                yield _unreadable(f"{self.path}: {folder}{name}", error)

    def _member(self, name: str, size: int, stream: IO[bytes]) -> Member:
        most = MAX_BYTES_BY_SUFFIX.get(name[name.rfind(".") :].lower(), MAX_FILE_BYTES)
        most = min(most, MAX_FILE_BYTES)
        data = stream.read(size or most + 1) if size <= most else b""  # A pipe has no size.
        if max(size, len(data)) > most:
            place = self.path if name.endswith(self.path.name) else f"{self.path}: {name}"
            raise BadRecord(BAD_FILE, f"{place} is over {most >> 20} MB")
        return Member(name, data)

    def _check(self, expanded: int = 0, count: int = 0) -> None:
        """Refuse the file if that many more bytes or members would take it past a limit."""
        if self.expanded + expanded > self.limit:
            raise BoardlabError(
                f"{self.path} expands to over {self.limit >> 20} MB, the limit for its size"
            )
        if self.count + count > MAX_MEMBERS:
            raise BoardlabError(f"{self.path} holds over {MAX_MEMBERS:,} files")

    def _measure(self, stream: IO[bytes], packed: IO[bytes]) -> int:
        """Return the size of a stream once it is expanded.

        Counting tar headers here is far faster than parsing them.
        """
        size = count = checked = 0
        while chunk := stream.read(_CHUNK):
            size += len(chunk)
            kinds = zip(chunk[156::512], chunk[257::512], chunk[258::512], strict=False)
            count += list(kinds).count(_TAR_FILE)
            self._check(size, count)
            if size % SMALL_BYTES == 0:  # A large bomb is known by its first stretch.
                if MAX_RATIO * (packed.tell() - checked) < SMALL_BYTES:
                    raise BoardlabError(f"{self.path} expands to over {MAX_RATIO} times its size")
                checked = packed.tell()
        self.expanded += size
        stream.seek(0)
        return size

    def _zip(self, file: IO[bytes]) -> Iterator[tuple[str, int, IO[bytes]]]:
        count = 0
        while chunk := file.read(_CHUNK):  # zipfile would first build an object for each entry.
            self._check(count=(count := count + chunk.count(b"PK\1\2")))
        with zipfile.ZipFile(file) as archive:
            files = [i for i in archive.infolist() if not i.filename.endswith(("/", "\\"))]
            named = [(_inside(_zip_name(info)), info) for info in files]
            wanted = [(name, info) for name, info in named if _wanted(name, self.suffixes)]
            self.count += len(files)
            self.expanded += sum(info.file_size for _, info in wanted)
            self._check()
            for name, info in wanted:
                if info.flag_bits & 1:
                    raise zipfile.BadZipFile(f"{name} needs a password")
                # zipfile expands the other methods with no bound on memory.
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile(f"{name} is not compressed with Deflate; zip it again")
                with archive.open(info) as stream:
                    yield name, info.file_size, stream

    def _tar(self, stream: IO[bytes]) -> Iterator[tuple[str, int, IO[bytes]]]:
        with tarfile.TarFile(fileobj=stream, tarinfo=_TarHeader, errors="replace") as tar:
            for entry in tar:
                self.count += 1
                self.expanded += entry.size * entry.issparse()
                self._check()
                if entry.size < 0:
                    raise tarfile.ReadError(f"{entry.name} claims {entry.size} bytes")
                wanted = entry.isfile() and _wanted(name := _inside(entry.name), self.suffixes)
                if wanted and (content := tar.extractfile(entry)):
                    yield name, entry.size, content
            # tarfile takes a cut or damaged header for the end of the archive.
            if stream.tell() != tar.offset + 512 or any(stream.read(512)):
                raise tarfile.ReadError(f"it is cut short or damaged at byte {tar.offset}")
