import re

import pandas as pd
import pytest

from boardlab.api import BoardlabError, Go, Scrabble, TicTacToe
from tests.paths import ROOT
from tests.workspaces import DEMO, ok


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


def test_boards_may_be_a_list_a_column_or_a_table(built):
    judge = TicTacToe().judge
    table = pd.read_parquet(built / "data/tictactoe/clean/boards.parquet")[::50]
    for boards in (table, table.board, list(table.board), table.board.to_numpy()):
        assert [each.x_wins for each in judge(boards)] == table.x_wins.tolist()
    assert judge([]) == []
    for bad in (None, [1], table[["x_wins"]]):
        with pytest.raises(BoardlabError, match="board"):
            judge(bad)


def test_text_and_a_tilde_serve_as_paths(built, monkeypatch):
    go, scrabble = Go(), Scrabble()
    expected = [turn.expected for turn in scrabble.predict(GAME)]
    assert [turn.expected for turn in scrabble.predict(GAME.read_text())] == expected
    assert scrabble.moves(GAME.read_text(), 5) == scrabble.moves(GAME, 5)
    one_line = PROBLEM.read_text().strip()
    assert go.solve(one_line, visits=8)[0].move == go.solve(PROBLEM, visits=8)[0].move
    first, second = go.embed([one_line, PROBLEM])
    assert (first == second).all()
    monkeypatch.setenv("HOME", str(built.path))
    assert "local" in TicTacToe("~", model="~/models/tictactoe/best").model
    assert go.similar("~/src/boardlab/go/demo/sample.sgf") == go.similar(one_line)


def test_turns_may_be_a_table_or_the_pipelines_own_file(built, tmp_path):
    scrabble = Scrabble()
    turns = pd.read_parquet(built / "data/scrabble/clean/turns.parquet")
    turns = turns[turns.game_id.isin(turns.groupby("split").game_id.first())]
    turns.to_parquet(tmp_path / "turns.parquet")
    found = scrabble.predict(turns)
    assert found == scrabble.predict(tmp_path / "turns.parquet")
    keys = [(int(each.game), each.turn_number) for each in found]
    rows = turns.set_index(["game_id", "turn_number"]).loc[keys]
    assert len(found) > 60 and [each.points for each in found] == rows.points.tolist()
    with pytest.raises(BoardlabError, match="lacks the columns rack"):
        scrabble.predict(turns.drop(columns="rack"))
    with pytest.raises(BoardlabError, match="do not count up from 1"):
        scrabble.predict(turns[3:9])

    ok(built.boardlab("scrabble", "convert", GAME, "--out", tmp_path))
    converted = scrabble.predict(pd.read_csv(tmp_path / "turns_train.csv"))
    assert [each.expected for each in converted] == [e.expected for e in scrabble.predict(GAME)]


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
