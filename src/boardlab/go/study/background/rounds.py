"""A thread that works through a queue which is kept in the database."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from typing import Generic, TypeVar

from boardlab.core.base.errors import BoardlabError

T = TypeVar("T")
RETRY_SECONDS = 5


class Rounds(Generic[T]):
    """Each round takes one `step` on all that is `waiting`, so that no task blocks the rest."""

    def __init__(
        self,
        waiting: Callable[[], Sequence[T]],
        step: Callable[[T], None],
        fail: Callable[[T, str], object],
    ) -> None:
        self._waiting, self._step, self._fail = waiting, step, fail
        self._woken, self._stopped = threading.Event(), threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            try:
                tasks = self._waiting()
                for task in tasks:
                    self._try(task)
            except Exception as error:  # Even the failure could not be saved, as on a full disk.
                logging.warning("background work is held up: %s", error)
                self._stopped.wait(RETRY_SECONDS)
            else:
                self._woken.wait(0 if tasks else None)

    def _try(self, task: T) -> None:
        try:
            if not self._stopped.is_set():
                self._step(task)
        except Exception as error:
            # A signal to the whole group may reach a worker before the server starts to stop.
            if not self._stopped.wait(2 if isinstance(error, BrokenExecutor) else 0):
                is_plain = isinstance(error, BoardlabError)
                self._fail(task, str(error) if is_plain else f"The work stopped: {error!r}")
