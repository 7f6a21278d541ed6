"""`go solve` and `go mine`, with the small workspace's reader."""

import re
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardlab.api import Go
from boardlab.go.formats import record_files
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Record, line, sgf_point
from boardlab.go.rules import Position, bits, other, turn
from boardlab.go.similarity.index import Index
from tests.go.boards import problems, read
from tests.workspaces import ok

THREE = "SZ[19]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
BLACK, WHITE = "ac bc cc dc ec eb ea", "ab bb cb db da gg gh"


def game(*ending):
    """White's corner comes to have three points in a row, with Black to play move 15."""
    moves = [p for pair in zip(BLACK.split(), WHITE.split(), strict=True) for p in pair]
    played = "".join(f";{'BW'[at % 2]}[{p}]" for at, p in enumerate([*moves, *ending]))
    return f"(;SZ[9]PB[Émile]PW[ann]{played})"


@pytest.fixture(scope="module")
def reader(built):
    return Reader.find(built.path, "reader")


@pytest.fixture
def run(built, tmp_path):
    def on(text, command, *options):
        (tmp_path / "given.sgf").write_text(text, encoding="utf-8")
        return built.boardlab("go", command, tmp_path / "given.sgf", *options)

    return on


def test_solve_never_looks_at_the_recorded_answer(run):
    answers = [
        run(f"(;{THREE}{tree})", "solve", "--json").json for tree in ("", ";B[aa]C[Correct]")
    ]
    assert answers[0] == answers[1]
    assert [(each["move"], each["line"][0]) for each in answers[0]] == [("ba", "ba")]
    shown = run(f"(;{THREE})", "solve")
    assert (
        "19 + 1 - @ X" in shown.out
        and "move: B19" in shown.out
        and "synthetic demo data" in shown.err
    )


@pytest.mark.parametrize(
    ("point", "works", "reply"),
    [("B19", True, None), ("aa", False, "ba"), ("pass", False, "ba"), ("k10", False, "ba")],
)
def test_a_try_gets_a_verdict_and_a_refutation(run, point, works, reply):
    tried = run(f"(;{THREE})", "solve", "--try", point, "--json").json[0]["tried"]
    assert (tried["works"], tried["sure"]) == (works, True)
    assert works or tried["reply"] == reply


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--try", "ab"], "given.sgf: ab cannot be tried: the point is occupied"),
        (["--try", "A25"], "off the board"),
        (["--try", "left"], "'left' is not a point"),
        (["--visits", "0"], "from 1 to 20,000"),
        (["--move", "3"], "there is no move 3"),
        (["--check", "--try", "aa"], "no move and no try"),
        (["--model", "best"], "best is not a reader"),
    ],
)
def test_a_bad_request_names_its_cause(run, options, said):
    assert said in run(f"(;{THREE})", "solve", *options).error


def test_the_file_that_is_read_is_never_overwritten(run, tmp_path):
    for command in ("solve", "mine"):
        assert "overwrite" in run(game(), command, "--out", tmp_path / "given.sgf").error


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(;SZ[19]AB[dd])", "no fight"),
        ("(;SZ[19]AB[dd][pp]AW[dp][pd])", "no fight"),
        ("(;SZ[19]AW[ab][bb][cb][db][da][ba]AB[ac][bc][cc][dc][ec][eb][ea])", "no fight"),
        ("(;SZ[19]AB[aa:si]AW[ak:ss])", "too large"),
        (game(), "is a game"),
    ],
)
def test_what_cannot_be_read_gets_a_reason_and_no_guess(run, text, reason):
    (answer,) = run(text, "solve", "--try", "jj" if "SZ[19]" in text else "ee", "--json").json
    assert (answer["move"], answer["line"], answer["tried"]["sure"]) == (None, [], False)
    assert reason in answer["reason"]


def test_a_move_of_a_game_is_read_where_it_was_played(run):
    assert run(game("aa"), "solve", "--move", 15, "--json").json[0]["move"] == "ba"


def test_out_holds_the_models_lines_and_says_whose_they_are(run, tmp_path):
    ok(run(f"(;{THREE};B[ca])", "solve", "--try", "aa", "--out", tmp_path / "out.sgf"))
    (entry,) = record_files.read_path(tmp_path / "out.sgf")
    firsts = [move for move in entry.record.tree if move.parent < 0]
    assert [(move.point, move.right) for move in firsts] == [((0, 1), True), ((0, 0), False)]
    assert all("model" in move.comment for move in firsts) and "model" in entry.root["AN"]


def test_a_check_lists_the_wrong_answer_and_the_missing_one(run):
    book = "".join(f"(;{THREE}{tree})" for tree in (";B[ba]", ";B[aa]", ""))
    listed = [
        (e["id"][-1], e["check"], e["move"]) for e in run(book, "solve", "--check", "--json").json
    ]
    assert listed == [("2", "disputed", "ba"), ("3", "proposed", "ba")]


@settings(max_examples=25)
@given(problems, st.booleans())
def test_any_position_gets_a_legal_line_whichever_side_is_black(reader, record, swap):
    solution = reader.solve(record, 20)
    assert reader.solve(record.turned(0, swap), 20) == solution and 0 <= solution.chance <= 1
    sides = [record.to_play, other(record.to_play)] * len(solution.line)
    list(replace(record, tree=line(zip(sides, solution.line, strict=False))).replay())
    assert bool(solution.move) == bool(solution.line) != bool(solution.reason)
    if solution.move:
        verdict = reader.judge(reader.fight(record), [solution.move], 8)
        assert record.start.play(record.to_play, solution.move).allows(sides[1], verdict.reply)


@pytest.mark.parametrize("symmetry", range(1, 8))
def test_a_turned_problem_gets_the_turned_answer(reader, symmetry):
    black, white = [(2, 2), (2, 3), (1, 4), (3, 1)], [(1, 1), (1, 2), (1, 3), (2, 0)]
    record = Record(Position(19, bits(black), bits(white)), "B")
    plain, turned = (reader.solve(each, 30) for each in (record, record.turned(symmetry)))
    assert turned.move == turn(plain.move, symmetry, 19)
    assert turned.chance == pytest.approx(plain.chance, abs=1e-3)


def test_one_fight_gives_one_problem_with_the_move_that_was_played(run, tmp_path):
    out = tmp_path / "found.sgf"
    (found,) = run(game("aa", "ba", "hh"), "mine", "--out", out, "--json").json
    assert (found["move"], found["to_play"], found["played"], found["missed"]) == (
        15,
        "B",
        "aa",
        True,
    )
    (entry,) = record_files.read_path(out)
    assert list(map(sgf_point, entry.record.solutions())) == found["solutions"] == ["ba"]
    played = next(move for move in entry.record.tree if "played in the game" in move.comment)
    assert (played.point, played.right) == ((0, 0), False)
    assert entry.root["GN"] == "given.sgf, move 15" and entry.root["PB"] == "Émile"


def test_the_question_of_a_mined_problem_names_no_move(run, tmp_path):
    ok(run(game("aa"), "mine", "--out", tmp_path / "found.sgf"))
    (entry,) = record_files.read_path(tmp_path / "found.sgf")
    assert re.findall(r"\b[A-T]\d+", entry.record.prompt) == ["D9"]  # It is a stone of the group.


def test_a_miss_far_from_the_fight_is_a_wrong_line_of_the_problem(run, tmp_path):
    ok(run(game("pp").replace("SZ[9]", "SZ[19]"), "mine", "--out", tmp_path / "found.sgf"))
    (entry,) = record_files.read_path(tmp_path / "found.sgf")
    played, reply = entry.record.tree[-2:]
    assert (sgf_point(played.point), played.right, sgf_point(reply.point)) == ("pp", False, "ba")


def test_a_player_gets_only_their_own_misses(run, tmp_path):
    def moves(text, player):
        options = ("--out", tmp_path / "found.sgf", "--player", player, "--json")
        return [each["move"] for each in run(text, "mine", *options).json]

    assert moves(game("ba"), "émile") == []
    assert not (tmp_path / "found.sgf").exists()
    assert (moves(game("hh", "ii"), "émile"), moves(game("hh", "ii"), "ANN")) == ([15], [16])
    error = run(game(), "mine", "--out", tmp_path / "found.sgf", "--player", "bob").error
    assert "bob played none" in error and "ann, Émile" in error


def test_a_game_past_the_limit_is_refused(run, tmp_path):
    long = "(;SZ[9]" + ";B[];W[]" * 501 + ")"
    assert "may have 1000" in run(long, "mine", "--out", tmp_path / "found.sgf").error


def test_the_api_gives_what_the_commands_do(built, run, tmp_path):
    go, path = Go(built.path, model="reader"), tmp_path / "given.sgf"
    (shown,) = run(f"(;{THREE})", "solve", "--try", "aa", "--json").json
    (solution,) = go.solve(path, tried="aa")
    assert (solution.line, asdict(solution.tried)) == (shown["line"], shown["tried"])
    (shown,) = run(game("aa"), "mine", "--out", tmp_path / "found.sgf", "--json").json
    assert [vars(each) for each in go.mine(path)] == [
        shown | {"sgf": (tmp_path / "found.sgf").read_text(encoding="utf-8")}
    ]


def test_the_metrics_are_the_means_of_the_rows(built):
    metrics = built.metrics("go")["reader"]
    rows = pd.read_parquet(built / "outputs/go/predictions/reader.parquet").query("split == 'test'")
    for key in ("first_move", "first_move_searched", "refutation"):
        assert metrics[key] == pytest.approx(rows[key].mean(), abs=1e-4)
        assert key in metrics["validation"]
    assert metrics["first_move_searched"] > 0.9 > metrics["first_move"]


def test_mined_problems_reach_the_index_labelled_as_the_models(workspace):
    path = workspace / "data/go/clean/games.parquet"
    record = read(game("aa"))
    games = pd.read_parquet(path)
    games.loc[0, ["moves", "black", "white"]] = [
        " ".join(m.colour + sgf_point(m.point) for m in record.tree),
        "",
        "",
    ]
    path.unlink()
    games.to_parquet(path)
    before = len(Index.load(workspace / "outputs/go/index").problems)
    for stage in ("collect", "submit"):
        ok(workspace.boardlab("go", stage))
    index = Index.load(workspace / "outputs/go/index")
    (found,) = (row for row in index.problems[before:] if row["name"].endswith("move 15"))
    assert "found and checked by the model" in found["terms"] and found["rank_is_estimate"]
    assert found["has_answer"] and np.isfinite(index.blocks["summary"]).all()
