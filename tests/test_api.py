import re

import pytest

from boardlab.api import BoardlabError, Go
from tests.paths import ROOT


def test_the_documented_examples_run(built, monkeypatch):
    monkeypatch.chdir(built.path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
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


def test_the_players_commands_find_the_workspace_and_never_import_torch(built, tmp_path):
    elsewhere = type(built)(tmp_path)
    command = ("python", "-X", "importtime", "-m", "boardlab.cli", "go", "similar")
    sample = built / "src/boardlab/go/demo/sample.sgf"
    found = elsewhere.shell(
        *command, sample, "--json", "--model", "reference", BOARDLAB_WORKSPACE=str(built.path)
    )
    assert len(found.json) == 5 and " onnxruntime" in found.err and " torch" not in found.err
