import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member, members
from boardlab.go.formats import ballots, columns, record_files, sgf
from boardlab.go.formats.problems import from_classes, from_weiqihub
from boardlab.go.record import Move, Record, sgf_point
from boardlab.go.rules import Position
from tests.go.boards import position, problems, read
from tests.workspaces import boardlab

SETUP = "(;SZ[9]AB[ab][bb]AW[ac][bc]"


def solutions(text):
    return [sgf_point(point) for point in read(text).solutions()]


@given(problems.filter(lambda record: record.solutions()))
def test_a_problem_survives_sgf_and_the_table(record):
    assert read(sgf.write(record)) == record
    assert columns.problem(columns.problem_row(record)) == record


points = st.none() | st.tuples(st.integers(0, 8), st.integers(0, 8))
comments = st.text("a[]\\();:\n黒", max_size=6).map(str.strip)


@given(st.lists(st.tuples(st.sampled_from("BW"), points, comments), min_size=1), comments)
def test_a_game_and_its_comments_survive_sgf(moves, prompt):
    tree = tuple(Move(i - 1, c, point, False, text) for i, (c, point, text) in enumerate(moves))
    game, _ = Record(Position(9), tree[0].colour, tree, prompt).pruned()
    assert read(sgf.write(game)) == game


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("(;B[aa];W[ba])(;B[ba];W[ca];B[cb]C[Correct.])(;B[ca]C[Also correct])", ["ba", "ca"]),
        ("(;B[aa]C[Not correct])(;B[ba]C[Black lives. RIGHT])", ["ba"]),
        ("(;B[aa]C[-])(;B[ba]C[+])", ["ba"]),
        ("(;B[aa])(;B[ba]TE[1];W[ca])", ["ba"]),
        ("(;B[aa]WV[];W[ba])(;B[ba])(;B[ca])", ["ba", "ca"]),
        ("(;B[aa])(;B[ba];C[Correct])", ["ba"]),
        (";B[ba];W[ca]", ["ba"]),
        ("", []),
    ],
)
def test_each_way_of_marking_solutions(lines, expected):
    assert solutions(f"{SETUP}{lines})") == expected


def test_games_have_no_solutions():
    assert solutions("(;SZ[9];B[aa];W[bb])") == []
    assert solutions("(;SZ[9]HA[2]AB[cc][gg];W[aa];B[bb])") == []


def test_setup_may_be_compressed_late_and_in_the_old_spelling():
    record = read("(;SiZe[9];AddBlack[aa:bb]AW[ca];AE[ab]PL[W])")
    assert (record.start, record.to_play) == (position("X X O", ". X ."), "W")
    assert read("(;AB[aa])").start.size == 19


def test_a_thousand_nested_variations_and_both_kinds_of_pass():
    line = read("(;SZ[9]" + "(;B[](;W[tt]" * 500 + ")" * 1001).main_line()
    assert [move.point for move in line] == [None] * 1000


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("shift_jis", "黒先で白を殺す手はどこですか。評価表"),
        ("gbk", "黑先杀白。请找出正确的第一手。"),
        ("euc-kr", "흑선 백을 잡는 수는 어디입니까"),
    ],
)
def test_east_asian_text_with_or_without_its_charset(encoding, text, declared):
    record = read(f"{SETUP}{f'CA[{encoding}]' * declared}C[{text}];B[ba])".encode(encoding))
    assert (record.prompt, record.solutions()) == (text, [(0, 1)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html>", "no SGF data"),
        ("(;SZ[9];B[aa]", "unexpected end"),
        ("(;SZ[9:13])", "square"),
        ("(;GM[2])", "another game"),
        ("(;SZ[9];B[aa];W[kk])", r"move 2: \[kk\] is not a point"),
        ("(;SZ[9];B[aa];W[bb];B[bb])", r"move 3, B\[bb\], is illegal: the point is occupied"),
    ],
)
def test_a_fault_is_named_with_its_file(text, message, tmp_path):
    (tmp_path / "bad.sgf").write_text(text)
    with pytest.raises(BoardlabError, match=rf"bad\.sgf.*{message}"):
        record_files.read_path(tmp_path / "bad.sgf")


def test_inspect_lists_each_record_of_a_file(tmp_path):
    (tmp_path / "two.sgf").write_text(f"{SETUP};W[ba];B[])\r\n(;;B[pd])", encoding="utf-16")
    first, second = boardlab("go", "inspect", tmp_path / "two.sgf", "--json").json
    assert first == {
        "name": "two.sgf#1",
        "size": 9,
        "black": ["ab", "bb"],
        "white": ["ac", "bc"],
        "to_play": "W",
        "moves": ["ba", ""],
        "solutions": ["ba"],
        "guess": False,
        "players": {"B": None, "W": None},
        "warnings": [],
    }
    assert (second["size"], second["moves"], second["solutions"]) == (19, ["pd"], [])


def test_the_real_collections_have_their_solutions(mirrored):
    files = [Member(name, mirrored(name).read_bytes()) for name in ("wqhub.db", "collections.json")]
    books = list(from_weiqihub(*files))
    assert sum(problem.book == "93" for problem in books) == 280
    assert all(problem.record.solutions() for problem in books)
    assert not any(problem.record.start.black & problem.record.start.white for problem in books)
    weekly = [
        e for file in members(mirrored("eee12b*.gz"), (".sgf",)) for e in record_files.read(file)
    ]
    assert sum(bool(entry.record.solutions()) for entry in weekly) >= 420


@pytest.mark.parametrize(
    "change",
    [
        {"size": 10**6},
        {"black": "zz"},
        {"white": "a"},
        {"to_play": "X"},
        {"tree": '[[5, "B", "aa", true, ""]]'},
        {"tree": '[[-1, "B", "ab", true, ""]]'},
    ],
)
def test_an_impossible_problem_in_the_votes_is_named_by_its_line(change, tmp_path):
    row = {"problem": "a"} | columns.problem_row(read(f"{SETUP})")) | change
    (tmp_path / "votes").write_text(f"\n{json.dumps(row)}")
    with pytest.raises(BoardlabError, match="votes, line 2"):
        ballots.read(tmp_path / "votes")


def test_a_thumb_written_as_text_is_not_taken_for_up(tmp_path):
    (tmp_path / "votes").write_text('{"first": "a", "second": "b", "voter": 1, "up": "false"}')
    with pytest.raises(BoardlabError, match="true or false"):
        ballots.read(tmp_path / "votes")


@pytest.mark.parametrize("point", ["T1", "A20", "A99999999999", "", "B2"])
def test_a_class_with_a_stone_off_the_board_or_on_another_is_refused(point):
    data = json.dumps({"boards": [{"black": [point], "white": ["B2"]}]}).encode()
    with pytest.raises(BoardlabError, match=r"a\.json is not a class of boards"):
        list(from_classes(Member("a.json", data)))
