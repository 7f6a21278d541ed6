"""Arrays that are slow to make, kept in the user cache. A damaged file is made again."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.files import atomic, cache_folder, writable_cache

_CHECKSUM = "checksum"
_TIDIED = 20
"""A full folder loses one in so many of its files, so that few writes have to sort them."""


def cached_arrays(
    kind: str, key: Iterable[bytes], build: Callable[[], dict[str, Array]], most_files: int
) -> dict[str, Array]:
    """Return what `build` makes, which must depend on nothing but `key`.

    Beyond `most_files` of a kind, those that were used longest ago make room.
    """
    digest = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in key)).hexdigest()
    path = cache_folder(kind) / f"{digest[:24]}.safetensors"
    with suppress(FileNotFoundError, NotADirectoryError):
        with suppress(SafetensorError, TypeError, KeyError):
            arrays = load_file(path)
            if arrays.pop(_CHECKSUM).tobytes() == _checksum(digest, arrays).tobytes():
                with suppress(OSError):
                    path.touch()
                return arrays
        note(f"notice: {path} was damaged, and is made again")
    folder = writable_cache(kind)
    arrays = build()
    with atomic(path) as scratch:
        scratch.write_bytes(save(arrays | {_CHECKSUM: _checksum(digest, arrays)}))
    with suppress(FileNotFoundError):  # Another process may be tidying too.
        files = list(folder.glob("[!.]*.safetensors"))
        if len(files) > most_files:
            newest_first = sorted(files, key=lambda file: -file.stat().st_mtime)
            for old in newest_first[most_files - most_files // _TIDIED :]:
                old.unlink()
    return arrays


def _checksum(digest: str, arrays: dict[str, Array]) -> Array:
    total = zlib.crc32(digest.encode())
    for name, array in sorted(arrays.items()):
        total = zlib.crc32(f"{name} {array.dtype} {array.shape}".encode(), total)
        total = zlib.crc32(np.ascontiguousarray(array).data, total)
    return np.array([total], np.uint32)
