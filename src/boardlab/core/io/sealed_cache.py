"""A cache folder for a library that loads its files unchecked, and would crash on a damaged one.

Each file gets a checksum beside it when the process that wrote it ends. A file that no longer
matches is deleted before the library sees it, and the library then makes it again.
"""

import atexit
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import writable_cache, write_text

_SEAL = ".crc"


@cache
def sealed_cache(name: str) -> Path:
    folder = writable_cache(name)
    for path in _times_written(folder):
        seal = Path(f"{path}{_SEAL}")
        with suppress(OSError):  # A file with no seal is one that a running process has just made.
            if not path.stat().st_size or seal.read_bytes() != _checksum(path).encode():
                path.unlink()
                seal.unlink()
    atexit.register(_seal_new_files, folder, _times_written(folder))
    return folder


def _seal_new_files(folder: Path, at_start: dict[Path, int]) -> None:
    for path, written in _times_written(folder).items():
        seal = Path(f"{path}{_SEAL}")
        if written != at_start.get(path) or not seal.exists():
            with suppress(OSError, BoardlabError):
                write_text(seal, _checksum(path))


def _times_written(folder: Path) -> dict[Path, int]:
    times = {}
    for path in folder.glob("*/[!.]*"):
        with suppress(OSError):  # Another process may be replacing it.
            times[path] = path.stat().st_mtime_ns
    return {path: time for path, time in times.items() if path.suffix != _SEAL}


def _checksum(path: Path) -> str:
    return str(zlib.crc32(path.read_bytes()))
