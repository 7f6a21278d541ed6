"""One app at a time serves a database. It holds a lock, and leaves its address beside that.

The operating system frees the lock when the app ends, even if it is killed.
"""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_text


class InUse(BoardlabError):
    def __str__(self) -> str:
        return f"the study app is running on {self.args[0]}. Stop it first."


class Options(BaseModel):
    """What an app was started with, other than its port."""

    club: bool
    host: str
    names: list[str]
    model: str | None


class RunningApp(BaseModel):
    address: tuple[str, int]
    """The host and port by which this machine reaches it."""
    workspace: str
    options: Options

    @property
    def url(self) -> str:
        host, port = self.address
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


@contextmanager
def exclusive(db: Path) -> Iterator[None]:
    """Hold the database's lock, or raise `InUse`."""
    try:
        held = FileLock(f"{db.resolve()}.lock").acquire(blocking=False)
    except Timeout:
        raise InUse(db) from None
    with held:
        _address_file(db).unlink(missing_ok=True)
        try:
            yield
        finally:
            _address_file(db).unlink(missing_ok=True)


def announce(db: Path, app: RunningApp) -> None:
    """Leave the app's address for others to find.

    The holder of the lock does so once it listens.
    """
    write_text(_address_file(db), app.model_dump_json())


def running_app(db: Path) -> RunningApp | None:
    """Return the app that serves the database, unless it is starting or stopping."""
    try:
        app = RunningApp.model_validate_json(_address_file(db).read_bytes())
        socket.create_connection(app.address, timeout=5).close()
    except (OSError, ValidationError):
        return None
    return app


def _address_file(db: Path) -> Path:
    return Path(f"{db.resolve()}.address")
