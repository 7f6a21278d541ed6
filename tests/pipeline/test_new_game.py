"""A game is described once, so a fourth needs no edit of the shared code."""

import ast
import re
import shutil

import pytest

from boardlab.core.base.games import GAMES
from tests.paths import ROOT
from tests.workspaces import ok


@pytest.mark.parametrize("package", ["cli", "settings", "experiments", "report", "promotion"])
def test_shared_code_names_no_game(package):
    names = re.compile(rf"(^|[./])({'|'.join(GAMES)})($|[./-])")
    for path in ROOT.glob(f"src/boardlab/{package}/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            text = getattr(node, "module", None) or getattr(node, "value", None)
            assert not (isinstance(text, str) and names.search(text)), (path, text)


def test_each_description_lists_the_stages_that_the_game_has():
    for name, game in GAMES.items():
        modules = {path.stem for path in ROOT.glob(f"src/boardlab/{name}/stages/[a-z]*.py")}
        assert {stage.name for stage in game.stages} == modules


@pytest.mark.slow
def test_the_tutorial_adds_connect_four(workspace):
    shutil.copytree(ROOT / "docs/tutorial", workspace / "docs/tutorial")
    page = (ROOT / "docs/contributing/new-game.md").read_text()
    put_in_place, run = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    ok(workspace.shell("sh", "-ec", put_in_place))
    touched = {line[3:] for line in workspace.shell("git", "status", "--short").out.splitlines()}
    assert touched - {"docs/"} == {
        *("src/boardlab/connect4/", "src/boardlab/core/base/games.py"),
        *("conf/connect4/", "conf/config.yaml", "dvc.yaml"),
    }
    result = workspace.shell("sh", "-ec", run)
    assert {name.partition("-")[0] for name in result.stages_run} == {"check", "connect4", "report"}
    assert workspace.metrics("connect4")["best"]["accuracy"] > 0.8
    assert re.search(r"-2 +worse +network.filters=1 ", result.out), result.out
    report = (workspace / "outputs/report.html").read_text()
    assert "Connect Four: who won?" in report and "By length" in report and "Scrabble" in report
    summary = workspace.shell("boardlab", "run", "connect4", PYTHONPATH="src")
    assert "connect4, held-out synthetic demo data" in ok(summary)
