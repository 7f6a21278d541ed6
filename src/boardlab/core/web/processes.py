"""Other processes for slow work, so that it never holds the server's GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from boardlab.core.web.storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")
_POOLS: list[ProcessPoolExecutor] = []


@cache
def database(path: Path) -> Database:
    """Return this process's own connection."""
    return Database(path)


def _begin(niceness: int) -> None:
    """A worker leaves Ctrl-C to the server, and ends with it even if that is killed."""

    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    threadpool_limits(1)
    tqdm.set_lock(threading.RLock())  # Its own is a semaphore, which an ended worker would leak.
    with suppress(AttributeError):  # Windows has none.
        os.nice(niceness)


class Workers:
    """A pool of processes that is started when first needed, and again if one of them dies."""

    def __init__(self, count: int = 1, niceness: int = 0) -> None:
        self._count = count
        self._niceness = niceness
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            if self._pool:
                with suppress(BrokenProcessPool):
                    return self._pool.submit(function, *args)
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, context, _begin, (self._niceness,))
            _POOLS.append(self._pool)
            return self._pool.submit(function, *args)

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Return a worker's answer. The wait holds none of the server's threads."""
        return await asyncio.wrap_future(self.submit(partial(function, *args, **kwargs)))


def stop_all() -> None:
    """Stop every worker at once. What one had not committed is done again at the next start."""
    for worker in multiprocessing.active_children():
        worker.terminate()
    while _POOLS:
        _POOLS.pop().shutdown(cancel_futures=True)
