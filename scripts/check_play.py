"""Run every player's command in an empty folder, with only what is packaged.

It needs nothing but the players' install, so it runs on any system that this installs on.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from importlib.resources import files
from pathlib import Path

BOARDLAB = (sys.executable, "-m", "boardlab.cli")
PROBLEM = str(files("boardlab.go.demo") / "sample.sgf")
GAME = str(files("boardlab.scrabble.demo") / "sample.gcg")
OPENING = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 AEINRST/ 0/0 0"
LOST_CORNER = (
    "(;SZ[9];B[gg];W[ac];B[gh];W[bc];B[ab];W[cc];B[bb];W[dc]"
    ";B[cb];W[ec];B[db];W[eb];B[da];W[ea];B[ii];W[ba])"
)


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*BOARDLAB, *arguments], capture_output=True, encoding="utf-8")


def answer(*arguments: str):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    assert "(packaged)" in done.stderr, done.stderr
    print("ok:", *arguments[:2])
    return json.loads(done.stdout)


def check_commands() -> None:
    assert answer("tictactoe", "judge", "xxxoobbbb")[0]["x_wins"]
    assert answer("go", "solve", PROBLEM)[0]["move"] == "ba"
    assert len(answer("go", "similar", PROBLEM)) == 5
    Path("game.sgf").write_text(LOST_CORNER, encoding="utf-8")
    assert answer("go", "mine", "game.sgf", "--out", "found.sgf")[0]["solutions"] == ["ba"]
    assert answer("go", "import", "found.sgf")["added"] > 0
    assert run("settings", "lexicon=NWL23").returncode == 0
    review = answer("scrabble", "review", GAME, "--html", "review.html")
    assert {turn["method"] for turn in review["turns"]} >= {"simulated", "exact"}
    assert len(answer("scrabble", "moves", GAME, "--turn", "5")) == 10
    assert answer("scrabble", "endgame", GAME, "--turn", "29")["exact"]
    assert run("scrabble", "convert", GAME, "--out", "tables", "--xlsx").returncode == 0
    for pipeline_command in (("run",), ("init", "new"), ("go", "train"), ("promote", "go")):
        refusal = run(*pipeline_command)
        assert refusal.returncode == 2 and "pip install" in refusal.stderr, refusal.stderr


def check_app() -> None:
    command = [*BOARDLAB, "app", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as app:
        try:
            url = re.search(r"http://\S+/", app.stderr.readline())[0]
            assert _fetch(f"{url}static/main.js").headers.get_content_type() == "text/javascript"
            problem = json.load(_fetch(f"{url}api/next?mode=random"))["id"]
            reading = json.load(_fetch(f"{url}api/problems/{problem}/reading", {"moves": [""]}))
            assert reading["line"], reading
            assert b"Scrabble" in _fetch(f"{url}home").read()
            ranking = json.load(_fetch(f"{url}api/scrabble/ranking", {"cgp": OPENING}))
            assert ranking["moves"][0]["points"] > 50, ranking
            assert json.load(_fetch(f"{url}api/scrabble/progress"))["games"] == 0
        finally:
            app.kill()
        app.communicate()  # It returns once the workers have ended too.
    print("ok: app")


def _fetch(url: str, body: dict | None = None):
    data = body and json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120)


if __name__ == "__main__":
    start = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {
            "BOARDLAB_OFFLINE": "1",
            "BOARDLAB_CONFIG": folder,
            "BOARDLAB_STUDY_DB": str(Path(folder, "study.sqlite3")),
            "PYTHONIOENCODING": "utf-8",
        }
        try:
            check_commands()
            check_app()
        finally:
            os.chdir(start)  # Windows cannot remove the current folder.
