"""Tygem's GIB and WBaduk's NGF read as the SGF that says the same."""

import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.go.formats import record_files
from tests.go.boards import gib, ngf, read
from tests.go.study.samples import lost_corner, written

GIB = ["STO 0 2 1 15 3 ", "STO 0 3 2 3 16 ", "SKI 0 4", "STO 0 5 2 0 18 "]
NGF = ["PMABBQEEQ", "PMACWERRE", "PMADBAAAA", "PMAEWBTTB"]
SAME = "(;B[pd];W[dq];B[];W[as])"


def entry(name, data):
    (found,) = record_files.read(Member(name, data.encode() if isinstance(data, str) else data))
    if isinstance(found, BoardlabError):
        raise found
    return found


@pytest.mark.parametrize(("suffix", "text"), [("gib", gib(GIB)), ("ngf", ngf(NGF))])
def test_moves_passes_names_and_the_result(suffix, text):
    about = {"PB": "ann", "PW": "bob", "WR": "3K", "RE": "W+6.5", "DT": "2020-06-14"}
    forms = [text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\r\n", "\n")]
    for name, data in [("misnamed.sgf", text), *((f"a.{suffix.upper()}", each) for each in forms)]:
        found = entry(name, data)
        assert (found.record, found.warnings) == (read(SAME), ())
        assert about.items() <= found.root.items()


@pytest.mark.parametrize(
    ("name", "encoding"), [("이세돌", "euc-kr"), ("石下之臣", "gbk"), ("Ann [x] Lee\\", "utf-8")]
)
def test_names_in_the_servers_charsets(name, encoding):
    assert entry("a.gib", gib(GIB, f"{name} (9P)").encode(encoding)).root["PB"] == name
    assert entry("a.ngf", ngf(NGF, f"{name}  9DP").encode(encoding)).root["PB"] == name


@pytest.mark.parametrize(
    ("stones", "setup"), [(2, "[dp][pd]"), (3, "[dp][pd][dd]"), (5, "[dp][pd][dd][pp][jj]")]
)
def test_handicap_stones_stand_where_the_servers_put_them(stones, setup):
    same = read(f"(;HA[{stones}]AB{setup};W[qq])")
    assert entry("a.gib", gib(["STO 0 2 2 16 16"], handicap=stones)).record == same
    assert entry("a.ngf", ngf(["PMABWRRRR"], handicap=stones)).record == same


def test_a_file_that_is_cut_short_keeps_its_moves_with_a_warning():
    for name, text in (("a.gib", gib(GIB).split("SKI")[0]), ("a.ngf", ngf(NGF).split("PMAD")[0])):
        assert "cut short after move 2" in str(entry(name, text).warnings[0])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.gib", gib(["STO 0 2 1 19 3"]), "line 11: the move is off"),
        ("a.gib", gib(["STO 0 2 3 1"]), "line 11: .* is not a move"),
        ("a.gib", gib(GIB[:1] * 2), "move 2, B.pd., is illegal"),
        ("a.gib", gib(GIB) * 2, "a second game"),
        ("a.gib", gib(GIB, handicap=12), r"HA\[12\]"),
        ("a.gib", "", "no GIB moves"),
        pytest.param("a.gib", gib(GIB) + " " * (1 << 20), "up to 1 MB", id="large"),
        ("a.ngf", ngf(NGF, size=9), "line 13: the move is off the 9x9"),
        ("a.ngf", ngf(NGF, size="big"), "line 2"),
        ("a.ngf", ngf([*NGF, "PMAF"]), "line 17: .* is not a move"),
        ("a.ngf", "<!DOCTYPE html>", "a web page"),
        ("a.sgf", "[Header]\nVer=UGF3,200", "Pandanet's UGF"),
        ("a.jgf", "x", "JGF"),
        ("a.sgf", '{"moves": []}', "JSON"),
    ],
)
def test_what_cannot_be_read_is_named(name, text, message):
    with pytest.raises(BoardlabError, match=f"{name}: .*{message}"):
        entry(name, text)


def test_they_are_mined_and_imported_as_games(built, tmp_path):
    moves = [(move.colour, *move.point) for move in read(lost_corner()).tree]
    stones = [f"STO 0 {n} {1 + (c == 'W')} {x} {y}" for n, (c, y, x) in enumerate(moves, 2)]
    letters = [
        f"PMA{chr(66 + n)}{c}{chr(66 + x)}{chr(66 + y)}{chr(66 + y)}{chr(66 + x)}"
        for n, (c, y, x) in enumerate(moves)
    ]
    written(tmp_path, {"games/a.gib": gib(stones), "games/b.ngf": ngf(letters, size=9)})
    options = ("--player", "ann", "--out", tmp_path / "out.sgf", "--json")
    found = built.boardlab("go", "mine", tmp_path / "games", *options).json
    assert [(each["game"], each["solutions"]) for each in found] == [
        ("a.gib", ["ba"]),
        ("b.ngf", ["ba"]),
    ]
    options = ("--db", tmp_path / "study.db", "--json")
    assert built.boardlab("go", "import", tmp_path / "games", *options).json["games"] == 2
