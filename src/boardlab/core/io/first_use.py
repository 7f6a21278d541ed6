"""Other people's files that a packaged model can use. They are downloaded when first wanted.

`boardlab promote` lists them in a game's `downloads.json`, as the run's settings pinned them.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import NO_PATH
from boardlab.core.base.stage import Params

FILE = "downloads.json"
OWN_FILES = "your own files"
"""The terms that a run records for a source of the user's own."""
_PATIENCE = {"timeout": 5, "tries": 1, "backoff": 0}
"""A player is waiting, and can do without."""


class Unavailable(BoardlabError):
    """The files cannot be had just now. The message is one line, on what they would add."""


class Offline(Unavailable):
    """The cause is only that no server answered."""


def is_switched_off() -> bool:
    return os.environ.get("BOARDLAB_OFFLINE", "") not in ("", "0")


def pinned(sources: Params, names: tuple[str, ...]) -> Params:
    """Return the terms and files of those of a run's sources that it downloaded."""
    return {
        name: {key: sources[name][key] for key in ("terms", "files")}
        for name in names
        if sources[name]["path"] == NO_PATH and sources[name]["files"]
    }


@contextmanager
def downloaded(sources: Params, gain: str) -> Iterator[Path]:
    """Give a temporary folder with a folder for each source. `gain` says what they add."""
    from boardlab.core.io import downloads  # It is slow to import, and seldom needed.

    with tempfile.TemporaryDirectory() as scratch:
        for name, source in sources.items():
            folder = Path(scratch, name)
            folder.mkdir()
            is_new = not all(map(downloads.is_cached, source["files"]))
            try:
                for file in source["files"]:
                    downloads.fetch(file, folder, _PATIENCE)
            except downloads.Unreachable:
                raise Offline(f"A network connection would add {gain}.") from None
            except BoardlabError as error:
                raise Unavailable(f"A download failed that would add {gain}: {error}") from None
            if is_new:
                note(f"Downloaded and checked: {source['terms']}.")
        yield Path(scratch)
