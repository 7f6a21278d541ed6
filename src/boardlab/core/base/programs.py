"""Running DVC, git and the stages from a command."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from boardlab.core.base.console import note

TERMINATED = 128 + signal.SIGTERM


def environment(**variables: str) -> dict[str, str]:
    """Return the environment in which `python` and `dvc` are this installation's."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return os.environ | {"PATH": path, "DVC_NO_ANALYTICS": "1"} | variables


def run(workspace: Path, *command: str, **variables: str) -> None:
    """Run a program, with its output as progress."""
    with on_sigterm(stop_children):
        env = environment(**variables)
        status = subprocess.run(command, cwd=workspace, env=env, stdout=sys.__stderr__).returncode
    if status:
        note(f"error: `{' '.join(command)}` failed; the cause is above")
        raise SystemExit(128 - status if status < 0 else status if status == TERMINATED else 2)


def terminate(*_: Any) -> NoReturn:
    raise SystemExit(TERMINATED)


def stop_children(*_: Any) -> NoReturn:
    """Hand SIGTERM to all that this process started, and let them save their work."""
    import psutil

    children = psutil.Process().children(recursive=True)
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.terminate()
    psutil.wait_procs(children, timeout=30)
    terminate()


@contextmanager
def on_sigterm(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def alone_in(workspace: Path) -> Iterator[None]:
    """Let only one run use a workspace at a time.

    DVC lets go of its lock while a stage runs, so a second run would make the first fail.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(workspace / ".dvc/tmp/boardlab.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        note("Another boardlab command is running the pipeline here; waiting for it to finish.")
        held = lock.acquire()
    with held:
        yield


def rank() -> int:
    """Return this process's rank in a shared training, as torchrun or Lightning set it."""
    return int(os.environ.get("RANK") or os.environ.get("LOCAL_RANK") or 0)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
