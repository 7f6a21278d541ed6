import re

import pytest

from boardlab.api import BoardlabError, Go
from tests.paths import ROOT
from tests.workspaces import DEMO


def test_the_documented_examples_run(built, monkeypatch):
    monkeypatch.chdir(built.path)
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/api.md").read_text(), re.DOTALL
    )
    assert len(examples) == 4
    for example in examples:
        exec(example, {})


def test_the_python_interface_takes_a_game_only_with_a_move(built, tmp_path):
    game, go = tmp_path / "game.sgf", Go(built.path, model="reader")
    game.write_text("(;SZ[9];B[cc];W[cd];B[dd];W[dc])")
    for ask in (go.similar, go.embed):
        with pytest.raises(BoardlabError, match="is a game"):
            ask(game)
    shown = built.boardlab("go", "similar", game, "--move", 4, "--model", "reader", "--json").json
    assert [each.id for each in go.similar(game, move=4)] == [each["id"] for each in shown]


PROBLEM, GAME = DEMO["go"] / "sample.sgf", DEMO["scrabble"] / "sample.gcg"


@pytest.mark.parametrize(
    "command",
    [
        ("tictactoe", "judge", "xxxoobbbb"),
        ("go", "similar", PROBLEM),
        ("go", "embed", PROBLEM, "--out", "vectors.npz"),
        ("go", "solve", PROBLEM, "--visits", 8),
        ("go", "mine", ROOT / "tests/released/1/sample.sgf", "--out", "found.sgf"),
        ("go", "import", PROBLEM, "--db", "study.db"),
        ("scrabble", "moves", GAME, "--turn", 5),
        ("scrabble", "review", GAME, "--quick"),
        ("scrabble", "endgame", GAME, "--turn", 29),
    ],
    ids=lambda command: command[1],
)
def test_a_players_command_finds_the_workspace_and_never_imports_torch(built, tmp_path, command):
    python = ("python", "-X", "importtime", "-m", "boardlab.cli")
    model = "reader" if command[0] == "go" else "best"
    found = type(built)(tmp_path).shell(
        *python, *command, "--model", model, BOARDLAB_WORKSPACE=str(built.path)
    )
    assert found.status == 0 and f"Model: {model} (local)" in found.err, found.err[-500:]
    imported = re.findall(r"import time: .*\| +(\w+)", found.err)
    assert "numpy" in imported and not {"torch", "pytorch_lightning"} & set(imported)
