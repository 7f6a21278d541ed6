"""Downloads and indexes the books that the package may not hold, while the app is in use."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import first_use
from boardlab.core.web import processes
from boardlab.go.similarity.downloaded_books import GAIN
from boardlab.go.similarity.library import Library

FAILED = "The classical books could not be added. The server's terminal shows why."


class BookFetcher:
    """It tries once for each start of the app. Work that was cut short is done again."""

    def __init__(
        self, workspace: Path, model: str | None, library: Library, on_ready: Callable[[], None]
    ) -> None:
        self._models = (workspace, model)
        self._library = library
        self._on_ready = on_ready
        self.status = ""
        """A sentence for the page, until the books are there."""

    def start(self) -> None:
        if self._library.is_packaged and self._library.books.is_wanted():
            self.status = f"Adding {GAIN}, in the background."
            work = processes.Workers(niceness=15).submit(_make, *self._models)
            work.add_done_callback(self._finish)

    def _finish(self, work: Future[int]) -> None:
        try:
            count = work.result()
            self._on_ready()
        except BrokenExecutor:  # The app is stopping, or the worker was killed.
            self.status = f"The next start of the app will add {GAIN}."
        except (BoardlabError, OSError) as error:
            note(str(error))
            is_offline = isinstance(error, first_use.Offline)
            self.status = str(error) if is_offline else FAILED
        except Exception:
            self.status = FAILED
            logging.exception("the books could not be added")
        else:
            self.status = ""
            note(f"Added {count:,} problems: {GAIN}.")


def _make(workspace: Path, model: str | None) -> int:
    return Library(workspace, model).books.make()
