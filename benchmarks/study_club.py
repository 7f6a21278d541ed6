"""A club's server on loopback, for the study app's benchmarks."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def club(workspace: Path, scratch: Path) -> Iterator[tuple[int, str]]:
    """Its port and its join code."""
    command = [sys.executable, "-m", "boardlab.cli", "go", "study", "--club", "--no-browser"]
    command += ["--port", "0", "--workspace", str(workspace), "--db", str(scratch / "study.db")]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(m for line in server.stderr if (m := re.search(r":(\d+)/", line)))[1]
            yield int(port), server.stderr.readline().split()[-1]
        finally:
            server.terminate()
