"""Starts the study app, or opens the one that is already running."""

import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

import uvicorn
from threadpoolctl import threadpool_limits

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.app import create
from boardlab.core.web.guard import LOOPBACK
from boardlab.core.web.site import Site
from boardlab.core.web.storage import join_code, serving
from boardlab.core.web.storage.database import Database, create_file
from boardlab.core.web.storage.serving import Options, RunningApp

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""A closed terminal sends SIGHUP, which Windows lacks. Only Windows has SIGBREAK."""
GRACE_SECONDS = 10


class Opening(NamedTuple):
    page: str
    """The page whose address is printed."""
    in_browser: bool


def serve(workspace: Path, db: Path, port: int, options: Options, opening: Opening) -> None:
    """Run until stopped. Port 0 takes any free one."""
    if not options.club and (options.host not in LOOPBACK or options.names):
        raise BoardlabError("serving other people needs accounts: add --club")
    create_file(db)
    while True:
        try:
            with serving.exclusive(db), closing(Database(db)) as database:
                return _run(workspace, database, port, options, opening)
        except serving.InUse:
            if running := serving.running_app(db):
                return _open_running(running, db, options, opening)
            time.sleep(0.2)  # The other app is starting or stopping.


def _open_running(running: RunningApp, db: Path, options: Options, opening: Opening) -> None:
    """A plain start takes the app as it is. One that asks for a club or a model must get it."""
    if (options.club or options.model) and options != running.options:
        raise BoardlabError(
            f"the study app is already running on {db}, at {running.url}, with other options. "
            "Stop it first, or give another database with --db."
        )
    url = urljoin(running.url, opening.page)
    note(
        f"The study app is already running at {url} with the history in {db} "
        f"and the models in {running.workspace}."
    )
    if opening.in_browser:
        webbrowser.open(url)


def _run(
    workspace: Path, database: Database, port: int, options: Options, opening: Opening
) -> None:
    site = Site(workspace, database, options.club, options.model)
    config = uvicorn.Config(
        create(site, [options.host, *options.names]),
        log_level="warning",
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    with _listener(options.host, port) as listener, _stopped_by_signals(server):
        host = "localhost" if options.host in ("0.0.0.0", "::") else options.host
        address = (host, listener.getsockname()[1])
        running = RunningApp(address=address, workspace=str(workspace), options=options)
        serving.announce(database.path, running)
        url = urljoin(running.url, opening.page)
        _greet(url, options, site)
        if opening.in_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with threadpool_limits(1):  # Requests run side by side already.
            server.run([listener])


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise BoardlabError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Try --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greet(url: str, options: Options, site: Site) -> None:
    database = site.database
    lines = [f"Studying at {url} with the history in {database.path}. Ctrl-C stops it."]
    if options.club:
        lines.append(f"New members need the join code: {join_code.current(database)}")
    if database.before_migration:
        lines.append(f"The database was upgraded. The old one is {database.before_migration}.")
    note("\n".join([*lines, *(part.models for part in site.parts.values())]))


@contextmanager
def _stopped_by_signals(server: uvicorn.Server) -> Iterator[None]:
    """Make each signal an orderly stop, unless it is ignored, as SIGHUP is under nohup.

    uvicorn handles some of them while it runs, and raises them again when it has shut down.
    Under the default handlers, that would end the process before the database is closed.
    """

    def stop(*_: object) -> None:
        server.should_exit = True

    known = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]
    heeded = [number for number in known if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
