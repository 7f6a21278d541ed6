"""Temporary workspaces, driven through the real commands."""

import contextlib
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from boardlab.cli.main import cli
from boardlab.core.base.stage import plain_errors
from boardlab.core.io.archives import Member, members, pack
from tests.paths import ROOT

DEMO = {game: ROOT / "src/boardlab" / game / "demo" for game in ("tictactoe", "go", "scrabble")}
PLAYERS_COMMANDS = {
    "judge",
    "solve",
    "mine",
    "similar",
    "embed",
    "import",
    "review",
    "moves",
    "endgame",
}
SMALL = [
    "trainer=cpu",
    "tictactoe.models.best.trials={folds: 2, seeds: 1}",
    "tictactoe.models.reference.trials={folds: 2, random_starts: 50}",
    "go.models.reference.train.epochs=1",
    "go.models.best.train.epochs=1",
    "go.models.best.encoding={game_moves: 200, start_repeats: 2}",
    "go.models.best.network={channels: 8, blocks: 2}",
    "go.models.reader.encoding.positions=1500",
    "go.models.reader.network={channels: 12, blocks: 3}",
    "go.models.reader.calibrate.visits=[8]",
    "go.models.reader.mine.games=4",
    "scrabble.models.reference.train.epochs=1",
    "scrabble.models.best.train={epochs: 4, batch_size: 64}",
    "scrabble.models.rack_only.network.max_iter=20",
    "scrabble.models.hgb.network.max_iter=5",
    "scrabble.leaves={rounds: 2, boards: 60}",
]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one message of a refusal."""
        assert (self.status, self.out) == (2, ""), self
        assert "Traceback" not in self.err
        return self.err

    @property
    def stages_run(self):
        assert self.status == 0, self.err
        return re.findall(r"Running stage '([^']+)'", self.out + self.err)


def ok(result):
    assert result.status == 0, result.out + result.err
    return result.out + result.err


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def boardlab(*args):
    """Run a command in this process."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            with plain_errors():
                cli(list(map(str, args)))
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def environment(**more):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    people = {
        f"GIT_{role}_{part}": value
        for role in ("AUTHOR", "COMMITTER")
        for part, value in (("NAME", "test"), ("EMAIL", "test@example.invalid"))
    }
    return os.environ | {"PATH": path} | people | more


@dataclass
class Workspace:
    path: Path

    def __truediv__(self, name):
        return self.path / name

    def boardlab(self, *args):
        """A demo model answers only by name, so a player's command is given this workspace's."""
        is_players = args[1:] and args[1] in PLAYERS_COMMANDS and args[2:]
        named = (
            ["--model", self.model_for(*args[:2])] if is_players and "--model" not in args else []
        )
        return self.by_default(*args, *named)

    def by_default(self, *args):
        return boardlab("--workspace", self.path, *args)

    def model_for(self, game, command):
        index = self / "outputs/go/index/problems.json"
        if command in ("solve", "mine"):
            return "reader"
        if command == "study":
            return "reader" if (self / "models/go/reader").exists() else "best"
        return json.loads(index.read_text())["model"] if game == "go" and index.exists() else "best"

    def shell(self, *command, **env):
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.path,
            env=environment(**env),
            capture_output=True,
            text=True,
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def configure(self, *overrides):
        result = self.boardlab("configure", *overrides)
        assert result.status == 0, result.err

    def metrics(self, game):
        return json.loads((self / f"metrics/{game}.json").read_text())

    def copy(self, folder):
        shutil.copytree(self.path, folder, symlinks=True)
        return Workspace(folder)


def fresh(folder):
    done = Workspace(folder.parent).shell("boardlab", "init", folder)
    assert done.status == 0, done.err
    return Workspace(folder)


def build(folder):
    """Run the whole pipeline on a slice of the demo data, given as the user's own files."""
    workspace, own = fresh(folder), folder.parent / "my données"
    (own / "games").mkdir(parents=True)
    games = (DEMO["go"] / "games.sgf").read_text().splitlines()[:50]
    (own / "games/games.SGF").write_text("\n".join([*games, games[0], "(;SZ[9];B[aa];W[aa])"]))
    (own / "games/error.sgf").write_text("<html>502 Bad Gateway</html>")
    problems = (DEMO["go"] / "problems.sgf").read_text().splitlines()
    (own / "problems.sgf").write_text("\n".join(problems[::4]))
    tables = []
    for name, data in members(DEMO["scrabble"] / "competition.zip"):
        header, *rows = data.splitlines()
        rows = [row for row in rows if int(row.partition(b",")[0]) <= 120]
        tables.append(Member(name, b"\n".join([header, *rows])))
    pack(tables, own / "competition.zip")
    common = gzip.decompress((DEMO["scrabble"] / "common.txt.gz").read_bytes())
    (own / "words.txt").write_bytes(common)
    paths = {
        "go.games": "games",
        "go.generated": "problems.sgf",
        "scrabble.competition": "competition.zip",
        "scrabble.words": "words.txt",
        "scrabble.spelling": "words.txt",
    }
    workspace.configure(*SMALL, *(f"data.{key}.path={own / name}" for key, name in paths.items()))
    done = workspace.shell("boardlab", "run")
    assert done.status == 0, done.err
    (folder.parent / "first-run.txt").write_text(done.out)
    workspace.shell("git", "add", "--all")
    assert workspace.shell("git", "commit", "-m", "Run the pipeline").status == 0
