"""Which move a file teaches as right, who plays it, and when either is in doubt."""

import pytest

from boardlab.core.io.archives import Member, members
from boardlab.go.formats import columns, record_files, sgf
from boardlab.go.record import sgf_point
from tests.go.boards import P, read
from tests.workspaces import boardlab


def entry(rest):
    (found,) = record_files.read(Member("f.sgf", f"(;SZ[19]{P}{rest})".encode()))
    return found


def answer(rest):
    record = entry(rest).record
    return list(map(sgf_point, record.solutions())), bool(record.guess)


@pytest.mark.parametrize(
    "mark",
    [
        *(f"C[{text}]" for text in ("deadRIGHT", "RIGHTCHOICE", "This is correct.", "Solved!")),
        *(f"C[{text}]" for text in ("That's the right move!", "This is also correct, but slow")),
        *(f"C[{text}]" for text in ("正确", "正確", "正确答案", "也正确", "成功", "성공")),
        *("N[Solution]", "N[正解图]", "GB[1]", "GB[2]", ";W[ca]GB[1]"),
    ],
)
def test_a_right_mark(mark):
    assert answer(f"(;B[aa];W[ba])(;B[ca])(;B[ba]{mark})") == (["ba"], False)


@pytest.mark.parametrize(
    "line",
    [
        *(f";W[ba]C[{text}]" for text in ("Fail!", "Failure", "This fails.", "That's wrong")),
        *(f";W[ba]C[{text}]" for text in ("错误", "錯誤", "不正确", "間違い", "aliveWRONG")),
        *("TR[aa];W[ba]", ";W[ba]GW[1]", ";W[ba]N[Failure 1]"),
    ],
)
def test_a_wrong_mark(line):
    assert answer(f"(;B[aa]{line})(;B[ba])") == (["ba"], False)


@pytest.mark.parametrize(
    "text",
    [
        *("Not correct", "the right side", "This is the right idea", "Almost correct", "Correct?"),
        *("Correct is A", "Correct answer is at A", "COPYRIGHT 1999", "See the UPPER RIGHT"),
        *("ALL RIGHTS RESERVED", "Failing that, A", "正确的是A", "正确答案是A", "成功率低"),
    ],
)
def test_other_words_are_no_marks_so_the_answer_is_a_guess(text):
    assert answer(f"(;B[aa])(;B[ba]C[{text}])") == (["aa"], True)
    assert answer(f"(;B[aa]C[{text}])(;B[ba])") == (["aa"], True)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (";B[ba];W[ca]", (["ba"], False)),
        (";B[ba](;W[ca])(;W[aa])", (["ba"], False)),
        (";B[ba];W[ca](;B[aa])(;B[fa])", (["ba"], True)),
        ("(;B[aa]C[Wrong])(;B[ba])(;B[ca])", (["ba", "ca"], True)),
        (";B[ba]TR[ba]", (["ba"], False)),
        ("(;B[aa]TR[aa])(;B[ba]TR[ba])", (["aa"], True)),
        ("(;B[ba]TR[ba]C[The marked stone kills])(;B[aa])", (["ba"], True)),
        ("(;B[aa]GB[1])(;B[ba]TR[ba]C[Correct])", (["ba"], False)),
        ("(;B[aa]C[Wrong])(;B[ca])(;B[ba]GB[1])", (["ba"], False)),
        ("(;W[aa]GB[1])(;W[ba]GW[1])", (["ba"], False)),
        ("PL[B](;W[aa])(;B[ba])", (["ba"], False)),
        (";B[ba];W[ca];B[bb]", (["ba"], True)),
        ("(;B[aa];W[aa])(;B[ba]C[Correct])", (["ba"], False)),
        ("(;B[aa];W[undefined])(;B[ba]C[Correct])", (["ba"], False)),
        ("(;B[aa])(;B[ba];W[undefined];B[aa]C[Correct])", (["ba"], True)),
        ("(;B[aa])(;B[undefined]C[Correct])", (["aa"], True)),
        ("(;B[undefined])(;B[aa])", (["aa"], True)),
        (";B[bb]", ([], False)),
    ],
)
def test_when_an_answer_is_a_guess(rest, expected):
    assert answer(rest) == expected


def test_a_guess_survives_the_table_and_turning():
    record = entry("(;B[aa])(;B[ba])").record
    assert columns.problem(columns.problem_row(record)).turned(5, True).guess == record.guess != ""


def test_go_game_gurus_other_correct_lines_count(mirrored):
    files = members(mirrored("eee12b*.gz"), (".sgf",))
    records = [each.record for file in files for each in record_files.read(file)]
    also = [m for r in records for m in r.tree if m.comment.startswith("This is also correct")]
    assert len(also) == 2 and all(move.right for move in also)


@pytest.mark.parametrize(
    "prompt",
    [
        *(
            "白番",
            "白の手番です",
            "手番:白",
            "白先黑死",
            "白方先行",
            "白棋先",
            "轮到白棋",
            "該白走",
        ),
        *("백 차례", "백이 둘 차례입니다", "백번", "백선활"),
        *("White to capture", "W to play", "White's turn.", "White moves first", "White starts"),
    ],
)
def test_the_usual_prompts_for_either_colour(prompt):
    assert entry(f"C[{prompt}]").record.to_play == "W"
    black = prompt.replace("White", "Black").translate(str.maketrans("W白黑백", "B黒白흑"))
    found = entry(f"PL[W]C[{black}](;B[ba])(;W[ba])")
    assert found.record.to_play == "B" and found.warnings


@pytest.mark.parametrize("text", ["White's move was a mistake", "Do not allow White to live"])
def test_other_talk_of_white_is_no_prompt(text):
    assert entry(f"C[{text}]").record.to_play == "B"


@pytest.mark.parametrize(
    ("rest", "colour", "warning"),
    [
        ("PL[W]C[Black to play](;B[ba])(;W[ba])", "B", 'PL[W] contradicts "Black to play"'),
        ("PL[W]C[黑先]", "W", '"黑先" contradicts PL[W]'),
        ("PL[W];B[ba]", "B", "PL[W] contradicts the first move"),
        ("C[White to live];B[ba]", "B", '"White to live" contradicts the first move'),
        ("C[White to live](;B[ba])(;W[ba])", "W", None),
        ("GN[白先活]", "W", None),
    ],
)
def test_a_file_that_contradicts_itself_is_said_to(rest, colour, warning):
    found = entry(rest)
    assert found.record.to_play == colour
    assert [warning in str(each) for each in found.warnings] == [True] * bool(warning)


def test_inspect_says_that_an_answer_is_a_guess(tmp_path):
    (path := tmp_path / "a.sgf").write_text(f"(;SZ[19]{P}(;B[aa])(;B[ba]))")
    assert "A19 (a guess: the file marks none" in boardlab("go", "inspect", path).out
    assert boardlab("go", "inspect", path, "--json").json[0]["guess"]
    assert not read(sgf.write(entry("(;B[aa])(;B[ba]GB[1])").record)).guess
