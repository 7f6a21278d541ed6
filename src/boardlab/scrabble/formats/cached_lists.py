"""The word lists of a promoted model, which may not carry other people's files.

They are made in the user cache, as the pipeline makes them: from the open lists that the model was
trained with, or from the package's smaller ones while those cannot be downloaded.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from boardlab.core.base.console import note
from boardlab.core.base.files import atomic_folder, read_json, writable_cache
from boardlab.core.io import first_use
from boardlab.scrabble.formats import strict_words, words
from boardlab.scrabble.formats.lists import PACKAGED, Lists

GAIN = "fuller word lists, which doubt fewer valid plays and find more good ones"
_OWN = {name: PACKAGED / f"{name}.txt.gz" for name in strict_words.SOURCES}


def of_promoted(resources: Path, may_download: bool) -> Lists:
    sources = read_json(resources / first_use.FILE)
    attested = Lists(resources).attested
    recipe = [Path(strict_words.__file__), attested, *_OWN.values()]
    cache = writable_cache("word lists")
    with FileLock(cache / "lock"):
        if sources and may_download:
            folder = cache / _digest([*recipe, resources / first_use.FILE])
            try:
                if not _is_whole(folder):
                    with first_use.downloaded(sources, GAIN) as raw:
                        _make(folder, _OWN | {name: raw / name for name in sources}, attested)
                return Lists(folder, resources / "leaves")
            except first_use.Unavailable as reason:
                note(str(reason))
        folder = cache / _digest(recipe)
        if not _is_whole(folder):
            _make(folder, _OWN, attested)
    return Lists(folder, resources / "leaves")


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]


def _checksum(folder: Path) -> bytes:
    return _digest(sorted(folder.glob("words/*.txt"))).encode()


def _is_whole(folder: Path) -> bool:
    seal = folder / "checksum"
    return seal.exists() and seal.read_bytes() == _checksum(folder)


def _make(folder: Path, paths: dict[str, Path], attested: Path) -> None:
    """The downloaded lists hold every attested word already, but the package's lack some."""
    note("Making the word lists. This is done once.")
    vouched_for = set(attested.read_text(encoding="utf-8").split())
    sources = {name: words.read_path(path) for name, path in paths.items()}
    sources["american"] |= vouched_for
    with atomic_folder(folder) as scratch:
        strict_words.write_lists(Lists(scratch), sources, vouched_for)
        (scratch / "checksum").write_bytes(_checksum(scratch))
