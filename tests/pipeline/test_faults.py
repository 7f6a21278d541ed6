"""Too little data and a full disk end in a plain message, and leave nothing half done."""

import re
import resource
from contextlib import contextmanager

import pytest

from boardlab.core.base.games import GAMES
from boardlab.core.io.archives import Member, members, pack
from tests.workspaces import DEMO, SMALL, Workspace, boardlab, ok

BOARDS = (DEMO["tictactoe"] / "endings.csv").read_text().splitlines()
RECORDS = (DEMO["go"] / "games.sgf").read_text().splitlines()[:50]
PROBLEMS = (DEMO["go"] / "problems.sgf").read_text().splitlines()[::8]
ONE_CHAPTER = [re.sub(r"GN\[[^]]*\]", "GN[all]", problem) for problem in PROBLEMS]
UNSOLVED = [re.sub(r"\(?;[BW]\[.*", ")", problem) for problem in PROBLEMS]
ALL_HELD_OUT = ["go.benchmark={test: {generated: 0.7}, validation: {generated: 0.3}}"]


def competition(games, edit=lambda row: row):
    files = []
    for name, data in members(DEMO["scrabble"] / "competition.zip"):
        header, *rows = data.splitlines()
        rows = [edit(row) for row in rows if int(row.partition(b",")[0]) <= games]
        files += [Member(name, b"\n".join([header, *rows]))] * ("test" not in name)
    return files


def stages_of(game):
    return [stage.name for stage in GAMES[game].stages if stage.feeds_metrics] + ["submit"]


def run_on(tmp_path, game, sources, settings=()):
    """The workspace, and the results of its stages up to the first that fails."""
    ok(boardlab("init", tmp_path / "w"))
    workspace, results = Workspace(tmp_path / "w"), []
    for key, content in sources.items():
        suffix = {"go": "sgf", "tictactoe": "csv"}.get(game)
        files = [Member(f"all.{suffix}", "\n".join(content).encode())] if suffix else content
        pack(files, tmp_path / f"{key}.zip")
        settings = [*settings, f"data.{game}.{key}.path={tmp_path / key}.zip"]
    workspace.configure(*SMALL[1:], *settings)
    for stage in stages_of(game):
        results.append(workspace.boardlab(game, stage))
        if results[-1].status:
            break
    return workspace, results


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sources", "settings", "message"),
    [
        ("tictactoe", {"boards": BOARDS[:100]}, [], "some won by x and some not"),
        ("tictactoe", {"boards": BOARDS[::38]}, ["tictactoe.split.train=0.99"], "leaves none"),
        ("go", {"games": []}, [], "0 usable games"),
        ("go", {"games": RECORDS, "generated": ["(;SZ[9])"]}, [], "no usable problem"),
        ("go", {"games": RECORDS, "generated": ONE_CHAPTER}, [], "at least two chapters"),
        ("go", {"games": RECORDS, "generated": UNSOLVED}, [], "too little data"),
        ("go", {"games": RECORDS, "generated": PROBLEMS}, ALL_HELD_OUT, "no problem to train on"),
        ("scrabble", {"competition": competition(0)}, [], "0 usable games"),
        ("scrabble", {"competition": competition(2)}, [], "too few to train"),
    ],
)
def test_too_little_data_is_named(tmp_path, game, sources, settings, message):
    assert message in run_on(tmp_path, game, sources, settings)[1][-1].error


@pytest.mark.slow
def test_one_players_games_give_a_model_with_no_player_effects(tmp_path):
    def alone(row):
        return re.sub(rb"^(\d+,\d+),[^,]*,(?=(.*,){4})", rb"\1,ann,", row)

    workspace, results = run_on(tmp_path, "scrabble", {"competition": competition(40, alone)})
    assert "only one player" in "".join(map(ok, results))
    assert workspace.metrics("scrabble")["best"]["rmse"] > 0


@contextmanager
def room_for(size):
    """Writing past `size` bytes of any file fails, part way, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def results_of(workspace):
    """Learning curves are left out: they grow as training goes, for people to watch."""
    folders = ("data", "models", "outputs", "metrics", ".checkpoints")
    paths = (path for folder in folders for path in (workspace / folder).rglob("*"))
    return {p: p.read_bytes() for p in paths if p.is_file() and "curves" not in p.parts}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tictactoe", "go", "scrabble"])
def test_on_a_full_disk_every_stage_keeps_its_last_result(workspace, game):
    before = results_of(workspace)
    for stage in stages_of(game):
        reaches_the_weights = stage == "train" and game != "tictactoe"
        with room_for(200_000 if reaches_the_weights else 50):
            result = workspace.boardlab(game, stage)
        assert "was not written" in result.error, stage
        assert results_of(workspace) == before, stage
    assert f"{game}-train@reference" in workspace.shell("dvc", "status", "--json").json
