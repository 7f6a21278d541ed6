"""Lets an output flag replace only what boardlab wrote, and checks it before the work."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import cache_folder, sha256, writable_cache

_HEAD = 1 << 18
_RECEIPTS = "written"


class Kind(NamedTuple):
    name: str
    matches: Callable[[Path, bytes], object]
    """It is given a file and its first bytes."""


PAGE = Kind(
    "no page of boardlab's", lambda _, head: b'<meta name="generator" content="boardlab">' in head
)
VECTORS = Kind("no file of boardlab's vectors", lambda _, head: b"ids.npy" in head[:64])
READERS_SGF = Kind("no SGF file of the reader's", lambda _, head: b"AN[boardlab's reader" in head)
RECEIPTED = Kind(
    "not as boardlab wrote it",
    lambda path, _: (cache_folder(_RECEIPTS) / sha256(path)).exists(),
)
"""A word list or a table has no room for a mark, so `keep_receipt` notes it in the user cache."""


def keep_receipt(path: Path) -> None:
    (writable_cache(_RECEIPTS) / sha256(path)).touch()


def spare(out: Path | None, kind: Kind, inputs: Iterable[Path | None] = ()) -> None:
    """Call it before the work, which may take minutes."""
    if out is None:
        return
    _require_writable(out)
    if not out.exists():
        return
    if any(path and path.exists() and out.samefile(path) for path in inputs):
        raise BoardlabError(f"the output would overwrite {out}, which is being read")
    if not out.is_file():
        raise BoardlabError(f"{out} is a folder or a device, and the output is a file")
    with out.open("rb") as file:
        head = file.read(_HEAD)
    if head and not kind.matches(out, head):
        raise BoardlabError(
            f"{out} exists and is {kind.name}, so it was not replaced. Remove it, or give "
            "another name."
        )


def spare_folder(out: Path, kind: Kind) -> None:
    """Refuse a folder that may not be replaced.

    The folder is replaced whole, so it may hold nothing but files of this kind.
    """
    if out.exists() and not out.is_dir():
        raise BoardlabError(f"{out} is needed as a folder, but is a file")
    for file in out.glob("[!.]*"):
        spare(file, kind)


def _require_writable(out: Path) -> None:
    try:
        folder = next(parent for parent in out.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
        if out.is_file():
            out.open("r+b").close()
    except OSError as error:
        raise BoardlabError(f"{out} cannot be written: {error.strerror}") from None
