"""A thread that works through a queue which is kept in the database."""

import logging
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import BrokenExecutor
from typing import Generic, TypeVar

from boardlab.core.base.errors import BoardlabError

T = TypeVar("T", bound=Hashable)
RETRY_SECONDS = 5
MOST_TRIES = 3
"""A step that ends its worker this many times running is taken to be the cause."""


class Rounds(Generic[T]):
    """Each round takes one `step` on all that is `waiting`, so that no task blocks the rest.

    A step is saved whole or not at all, so one that was cut short is simply taken again.
    """

    def __init__(
        self,
        waiting: Callable[[], Sequence[T]],
        step: Callable[[T], None],
        fail: Callable[[T, str], object],
    ) -> None:
        self._waiting = waiting
        self._step = step
        self._fail = fail
        self._woken = threading.Event()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._crashes: Counter[T] = Counter()

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()

    def has_ended(self, seconds: float) -> bool:
        """Wait up to that long for the step that was in hand at `stop`."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            try:
                tasks = self._waiting()
                for task in tasks:
                    self._try(task)
            except Exception as error:  # Nothing can be saved, as on a full disk.
                logging.warning("background work is held up: %s", error)
                self._stopped.wait(RETRY_SECONDS)
            else:
                if not (tasks or self._stopped.is_set()):
                    self._woken.wait()

    def _try(self, task: T) -> None:
        if self._stopped.is_set():
            return
        try:
            self._step(task)
        except BoardlabError as error:
            self._fail(task, str(error))
        except Exception as error:
            # A signal to the whole group may reach a worker before the server starts to stop.
            if self._stopped.wait(1):
                return
            self._crashes[task] += 1
            if self._crashes[task] < MOST_TRIES:
                return
            self._fail(task, _cause(error))
        self._crashes.pop(task, None)


def _cause(error: Exception) -> str:
    if isinstance(error, BrokenExecutor | MemoryError):
        return (
            f"The work on this was stopped {MOST_TRIES} times, perhaps for lack of memory. "
            "Add it again to have another try."
        )
    if isinstance(error, sqlite3.OperationalError):
        return f"It could not be saved: {error}. Add it again to have another try."
    logging.error("background work failed", exc_info=error)
    return "This met a fault in boardlab, which the server's terminal shows."
