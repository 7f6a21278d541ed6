"""Starts the study app."""

import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import uvicorn
from threadpoolctl import threadpool_limits

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.go.study.app import create
from boardlab.go.study.coaching.books import SHARED
from boardlab.go.study.guard import LOOPBACK
from boardlab.go.study.routes.context import Study
from boardlab.go.study.storage.database import Database


def serve(
    workspace: Path,
    db: Path,
    host: str,
    port: int,
    club: bool,
    names: Sequence[str],
    browse: bool,
    model: str | None = None,
) -> None:
    """Run until interrupted. Port 0 takes any free one."""
    if not club and (host not in LOOPBACK or names):
        raise BoardlabError("serving other people needs accounts: add --club")
    with closing(Database(db)) as database:
        study = Study(workspace, database, club, model)
        _ = study.catalogue.shelf(SHARED).sketches
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError as error:
            raise BoardlabError(
                f"cannot listen on {host}, port {port}: {error.strerror}. Try --port."
            ) from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{listener.getsockname()[1]}/"
        note(f"Studying at {url} with the history in {db}. Ctrl-C stops it.")
        if browse:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(create(study, [host, *names]), log_level="warning")
        with threadpool_limits(1):  # Requests run side by side already.
            uvicorn.Server(config).run([listener])
