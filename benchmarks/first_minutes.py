"""Time and disk from a fresh clone to a first solved problem and a first review, as a player.

It clones this checkout's last commit, and gives boardlab an empty home. Set BOARDLAB_MIRROR to
stand in for the network, or BOARDLAB_OFFLINE=1 to have none. pip needs its index either way.
"""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import requests

from boardlab.core.base.console import table

CHECKOUT = Path(__file__).resolve().parents[1]
PROBLEM = "(;SZ[19]AW[bc][cc][dc][db][fb]AB[bd][cd][dd][ec][ed][gb][gc][fd]PL[B])"
"""It is too open for a proof, so it takes a search."""
GAME = "src/boardlab/scrabble/demo/sample.gcg"


def megabytes(folder: Path) -> int:
    return int(subprocess.check_output(["du", "-sk", folder]).split()[0]) * 1024 // 10**6


def solve_a_problem(url: str) -> None:
    """Ask for a problem, have the reader judge its answer, and record the result."""
    api = f"{url}api"
    requests.put(f"{api}/me", json={"rank": 12}, timeout=60).raise_for_status()
    name = requests.get(f"{api}/next", timeout=60).json()["id"]
    _, _, answer, *_ = requests.get(f"{api}/problems/{name}", timeout=60).json()["tree"][0]
    for path, body in (
        (f"problems/{name}/reading", {"moves": [answer]}),
        ("attempts", {"key": "first", "problem": name, "solved": True}),
    ):
        requests.post(f"{api}/{path}", json=body, timeout=60).raise_for_status()


def main(folder: Path) -> None:
    rows = []
    clone = folder / "boardlab"
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    env |= {f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("CACHE", "DATA")}

    @contextmanager
    def timed(step: str):
        start = time.perf_counter()
        yield
        rows.append((step, time.perf_counter() - start, megabytes(folder)))

    def run(*arguments: str) -> None:
        command = [".venv-play/bin/boardlab", *arguments, "--json"]
        json.loads(subprocess.check_output(command, cwd=clone, env=env))

    with timed("clone, make play, and solve a problem"):
        subprocess.run(["git", "clone", "--quiet", CHECKOUT.as_uri(), clone], check=True)
        command = ["make", "play", "OPTIONS=--no-browser --port 0"]
        app = subprocess.Popen(
            command, cwd=clone, env=env, stderr=subprocess.PIPE, text=True, process_group=0
        )
        greeting = next(line for line in app.stderr if line.startswith("Studying at"))
        solve_a_problem(url := re.search(r"http://\S+/", greeting)[0])
    with timed("the downloaded books are indexed"):
        while "background" in requests.get(f"{url}api/me", timeout=60).json()["downloads"]:
            time.sleep(1)
    os.killpg(app.pid, signal.SIGINT)
    print(app.communicate()[1])
    (folder / "problem.sgf").write_text(PROBLEM)
    for step, arguments in (
        ("go solve", ("go", "solve", str(folder / "problem.sgf"))),
        ("the first review", ("scrabble", "review", GAME)),
        ("the same review again", ("scrabble", "review", GAME)),
    ):
        with timed(step):
            run(*arguments)
    print(table(["step", "seconds", "MB in all"], rows, 1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
