"""A fault costs only its variation, its record or its file, and is never silent."""

import numpy as np
import pytest

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.go.formats import record_files
from boardlab.go.record import sgf_point
from boardlab.go.rules import points
from tests.go.boards import KO, ONE_COLOUR, SUICIDE, P, read
from tests.go.study.samples import lost_corner, written, zipped
from tests.workspaces import boardlab

GAME = "(;GM[1]SZ[9];B[aa];W[bb])"
PROBLEM, ILLEGAL = f"(;SZ[19]{P};B[ba])", f"(;SZ[19]{P};B[ba];W[ca];B[bb])"


def outcomes(text):
    found = record_files.read(Member("f.sgf", text.encode()))
    return [str(e) if isinstance(e, BadRecord) else len(e.record.tree) for e in found]


def black_at_the_end(text):
    *_, (_, _, last) = read(text).replay()
    return sorted(map(sgf_point, points(last.black)))


@pytest.mark.parametrize("rules", ["NZ", "New Zealand", "GOE", "Ing", "tromp-taylor"])
def test_suicide_takes_its_own_stones_where_the_rules_allow_it(rules):
    assert black_at_the_end(SUICIDE.replace("NZ", rules)) == ["cc", "ee", "ef"]


@pytest.mark.parametrize("rules", ["Japanese", "Chinese scoring", ""])
def test_suicide_is_illegal_elsewhere(rules):
    assert outcomes(SUICIDE.replace("NZ", rules)) == [
        "f.sgf: move 7, B[ba], is illegal: it is suicide"
    ]


def test_a_ko_may_be_retaken_at_once():
    assert black_at_the_end(KO) == ["ab", "ba", "bc"] and not read(KO).guess


@pytest.mark.parametrize(
    "side", [";W[dundefined]", ";W[zz]", ";W[dd]B[ee]", ";W[pd]", ";AB[x];W[dd]", ";W[NaN];B[aa]"]
)
def test_a_damaged_side_variation_costs_only_itself(side, tmp_path):
    (path := tmp_path / "f.sgf").write_text(f"(;SZ[19];B[pd](;W[dd];B[pp])({side}))")
    shown = boardlab("go", "inspect", path, "--json")
    assert shown.json[0]["moves"] == ["pd", "dd", "pp"]
    assert shown.err == f"warning: {shown.json[0]['warnings'][0]}\n"


def test_a_damaged_main_line_refuses_its_game():
    assert "[zz] is not a point" in outcomes("(;SZ[19];B[pd](;W[zz])(;W[dd]))")[0]


@pytest.mark.parametrize(
    "bad",
    [
        *("(;GM[1]SZ[9];B[aa];W[aa])", "(;GM[1]SZ[25])", "(;GM[1]SZ[9];B[aa];W[b"),
        *("(;GM[1]SZ[9];B[aa]", "(;GM[1]C[a] b];B[aa])", "(;GM[1];B[aa]);W[bb])"),
        "(;GM[1]SZ[9];B[cc]C[A good m",
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_game_costs_only_itself_in_a_collection(bad, place):
    games = [GAME, GAME]
    games.insert(place, bad)
    found = outcomes("\n".join(games))
    assert found.pop(place).startswith(f"f.sgf#{place + 1}: ") and found == [2, 2]


def test_each_fault_of_a_collection_has_its_own_line():
    found = outcomes("\n".join([GAME, "(;GM[1] x)", GAME, "(;GM[1]\n;B[aa] y)"]))
    assert "line 2, column 9" in found[1] and "line 5, column 8" in found[3]


SPOILED = {
    "b.sgf": "<html>502</html>",
    "c.zip": zipped({"1.sgf": PROBLEM})[:40],
    "d.sgf": " " * (17 << 20),
    "e.ugf": "[Header]",
}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("command", ["inspect", "embed", "similar", "solve", "mine", "import"])
def test_a_bad_file_costs_only_itself_in_every_command(built, tmp_path, command, is_zipped):
    files = {"a.sgf": lost_corner() if command == "mine" else ILLEGAL} | SPOILED
    written(
        tmp_path,
        {"book.zip": zipped(files)} if is_zipped else {f"book/{n}": files[n] for n in files},
    )
    more = {
        "embed": ["--out", tmp_path / "out.npz"],
        "mine": ["--out", tmp_path / "out.sgf"],
        "import": ["--db", tmp_path / "study.db"],
    }
    path = tmp_path / ("book.zip" if is_zipped else "book")
    done = built.boardlab("go", command, path, "--json", *more.get(command, ()))
    assert done.json and all(name in done.err for name in SPOILED) and "Pandanet" in done.err
    if command == "import":
        assert sum(cause["count"] for cause in done.json["skipped"]) == 4
    else:
        assert "4 of 5 skipped" in done.err
    assert command == "mine" or "move 3, B[bb], is illegal" in done.err


def test_what_a_command_cannot_use_is_skipped_too(built, tmp_path):
    written(tmp_path, {"all/a.sgf": PROBLEM, "all/b.sgf": lost_corner()})
    done = built.boardlab("go", "embed", tmp_path / "all", "--out", tmp_path / "out.npz")
    assert "skipped b.sgf" in done.err and np.load(tmp_path / "out.npz")["ids"] == ["a.sgf"]
    done = built.boardlab("go", "solve", tmp_path / "all", "--move", 15, "--json")
    assert [each["id"] for each in done.json] == ["b.sgf"] and "no move 15" in done.err


@pytest.mark.parametrize(
    "text",
    [
        *(KO, ONE_COLOUR, ONE_COLOUR.replace("AW", "AB")),
        "(;SZ[9]RU[NZ]AB[aa][ee]AW[ab][bb][ca];B[ba]C[Correct];W[aa])",
    ],
)
def test_unusual_problems_are_embedded_solved_and_imported(built, tmp_path, text):
    (path := tmp_path / "a.sgf").write_text(text)
    assert built.boardlab("go", "similar", path, "--json").json
    assert (
        built.boardlab("go", "embed", path, "--out", tmp_path / "a.npz", "--model", "best").status
        == 0
    )
    assert built.boardlab("go", "solve", path, "--visits", 8, "--json").json
    summary = built.boardlab("go", "import", path, "--db", tmp_path / "db", "--json").json
    assert (summary["added"], summary["warnings"]) == (1, [])
