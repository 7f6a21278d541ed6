"""Guards numba's cache, which numba loads unchecked: a damaged file would crash the process.

Each file gets a checksum beside it. One that no longer matches is deleted, and numba then
compiles that function again.
"""

import atexit
import io
import pickletools
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import writable_cache, write_text


@cache
def checked_folder(name: str) -> Path:
    folder = writable_cache(f"numba/{name}")
    _check(folder, {})
    atexit.register(_check, folder, {path: _written(path) for path in _files(folder)}, True)
    return folder


def _files(folder: Path) -> list[Path]:
    return list(folder.rglob("*.nb[ci]"))


def _written(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _check(folder: Path, known: dict[Path, int], is_leaving: bool = False) -> None:
    """New files are sealed when their process leaves or, if it was killed, at the next start."""
    for path in _files(folder):
        if known.get(path) == _written(path):
            continue
        with suppress(OSError, BoardlabError):  # Another process may be checking too.
            data, seal = path.read_bytes(), path.with_name(f"{path.name}.crc")
            checksum = str(zlib.crc32(data))
            is_new = is_leaving or not seal.exists()
            if is_new and _is_whole(data):
                write_text(seal, checksum)
            elif is_new or seal.read_bytes() != checksum.encode():
                path.unlink()
                seal.unlink(missing_ok=True)


def _is_whole(data: bytes) -> bool:
    """Whether it is one or more complete pickles. They are walked, and not run."""
    stream = io.BytesIO(data)
    try:
        while stream.tell() < len(data):
            for _ in pickletools.genops(stream):
                pass
    except ValueError:
        return False
    return bool(data)
