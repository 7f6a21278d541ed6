"""SGF as servers, editors and old programs write it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.go.formats import grammar, record_files
from boardlab.go.record import sgf_point
from boardlab.go.rules import points
from tests.go.boards import read

SETUP = "(;SZ[9]AB[ab][bb]AW[ac][bc]"
CLEAN = f"{SETUP}(;B[aa];W[ba])(;B[ba]C[Correct]))"


def entries(text):
    found = list(record_files.read(Member("f.sgf", text.encode())))
    for fault in (each for each in found if isinstance(each, BoardlabError)):
        raise fault
    return found


def summary(record):
    """Black's stones, White's, the player, the main line and the solutions."""
    stones = (sorted(map(sgf_point, points(side))) for side in record.start[1:3])
    moves = [sgf_point(move.point) or "pass" for move in record.main_line()]
    parts = [*stones, [record.to_play], moves, map(sgf_point, record.solutions())]
    return "|".join(map(" ".join, parts))


@pytest.mark.parametrize(
    "text",
    [
        f"Date: Monday (JST) ;-) (Ann [3d] wrote)\n\n{CLEAN}\n---\nsent by mail\x1a",
        CLEAN + ")",
        CLEAN.replace("(;", "("),
        CLEAN.replace(";", ";;").replace(")", ";)"),
        CLEAN.replace("]", "]\r\n").replace("[", " ["),
        CLEAN.replace("]", "]\\r\\n"),
        CLEAN.replace("(;B", "\n---\n(;B"),
        CLEAN.replace("(;B[aa]", "()(;B[aa]"),
        CLEAN.replace("SZ[9]", "FF[3]SiZe[9]CoPyright[me]").replace("AW", "AddWhite"),
        CLEAN.replace("SZ", "sz").replace("AB", "Ab").replace(";W", ";w"),
        CLEAN.replace("SZ[9]", "GM[1];SZ[ 9:9 ]SZ[9]MULTIGOGM[1]LZ2[x]"),
        CLEAN.replace("[ab][bb]", "[AB]AB[ b\nb ][]").replace("[aa]", "[AA]"),
        CLEAN.replace("SZ[9]", "SZ[9]PB[Ann [3d]]GC[see [a] and [b]: a :-[ face]HA[even]"),
        CLEAN.replace("SZ[9]", "SZ[9]RE[黑先活]PL[W]"),
        CLEAN.replace("AW[ac][bc]", "(;AW[ac][bc]") + ")",
        CLEAN.replace("(;SZ[9]", "(;SZ[9];B[];W[tt];"),
        CLEAN.replace(";W[ba]", ";AB[aa]AE[ii];W[ba]"),
        CLEAN.replace("(;B[aa]", "(;AB[ab];B[aa]"),
        CLEAN.replace(";W[ba]", ";W[ba];AE[aa]AW[ii]"),
        CLEAN[:-1] + "(;AB[ii]C[Correct shape];W[hh]))",
    ],
)
def test_each_form_reads_as_the_clean_file(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;HA[2];AB[dp];AB[pd];W[dd])", ["dp pd||W|dd|"]),
        ("(;HA[3];B[dp];W[];B[pd];AB[pp];W[dd])", ["dp pd pp||W|dd|"]),
        ("(;HA[2];B[dp];B[pd];W[dd])", ["||B|dp pd dd|"]),
        ("(;HA[2];W[dd])", ["dp pd||W|dd|"]),
        ("(;SZ[9]HA[7];W[aa])", ["cc ce cg ee gc ge gg||W|aa|"]),
        ("(;HA[1];B[dd])", ["||B|dd|"]),
        ("(;AB[aa]AW[cc]B[dd];W[ee])", ["aa|cc|B|dd ee|dd"]),
        ("(;B[aa];W[bb];AB[cc];W[dd];B[ee])", ["||B|aa bb|", "aa cc|bb|W|dd ee|"]),
        ("(;B[aa];W[bb](;AE[bb];W[dd])(;B[ee]))", ["||B|aa bb|", "aa||W|dd|"]),
        ("(;B[aa];W[bb](;B[cc])(;AE[bb];W[dd]))", ["||B|aa bb cc|"]),
        (
            "(;SZ[9](;C[Preface])(;AB[aa]AW[bb];B[cc])(;N[2](;AB[dd]AW[ee]PL[W])))",
            ["aa|bb|B|cc|cc", "dd|ee|W||"],
        ),
        ("(;AB[aa]AW[bb](;AW[cc];B[dd])(;B[cc]))", ["aa|bb cc|B|dd|dd", "aa|bb|B|cc|cc"]),
        (
            "(;AB[aa]AW[bb];B[cc];AE[aa:ss]AB[dd]AW[ee];W[ff]C[RIGHT])",
            ["aa|bb|B|cc|cc", "dd|ee|W|ff|ff"],
        ),
    ],
)
def test_handicaps_edits_and_several_problems_in_one_tree(text, expected):
    assert [summary(entry.record) for entry in entries(text)] == expected


def test_games_in_the_variations_of_an_empty_root_keep_their_own_sizes():
    games = entries("(;(;SZ[9];B[aa])(;SZ[13];B[mm]))")
    assert [entry.record.start.size for entry in games] == [9, 13]


def test_the_rest_of_an_edited_game_says_where_it_starts():
    names = [entry.name for entry in entries("(;B[aa];W[bb];AB[cc];W[dd])")]
    assert names == ["f.sgf#1", "f.sgf#2 (after move 2)"]


@pytest.mark.parametrize(
    "lines",
    [
        "(;B[aa])(;B[ba]N[正解])",
        "(;B[aa]C[正解はa])(;B[ba]C[正解です])",
        "(;B[aa]C[失败])(;B[ba])",
        "(;B[aa]C[NOT RIGHT])(;B[ba])",
        "(;B[aa]C[+3.5 points])(;B[ba]C[Right!])",
        "(;B[aa]C[-]LB[cc:A])(;B[ba])",
        "(;B[aa])(;B[ba]C[Neat.]C[Correct])",
        "(;B[aa];W[ba]TE[1])(;B[ba]C[Correct])",
        "(;B[aa])(;B[ba];W[aa]TE[1])",
        ";B[ba];W[ca]BM[1];B[cb]",
        "(;B[aa])(;B[ba];AE[ac]C[Correct])",
        "(;B[aa])(;B[ba];AW[ii];B[hh]C[Correct])",
        "(;B[aa](;W[ba])(;AB[ii]C[Correct shape]))(;B[ba]C[Correct])",
        "PL[B](;W[aa]C[If White starts])(;B[ba]C[Correct])",
    ],
)
def test_marks_are_found_and_not_imagined(lines):
    assert read(f"{SETUP}{lines})").solutions() == [(0, 1)]


@pytest.mark.parametrize(
    ("root", "colour"),
    [
        ("PL[white]", "W"),
        ("PL[2]", "W"),
        ("PL[]C[White to play]", "W"),
        ("C[白先]", "W"),
        ("C[Black to play: do not allow White to live]", "B"),
        ("HA[对子]", "B"),
    ],
)
def test_who_plays_in_a_problem_with_no_moves(root, colour):
    assert read(f"{SETUP}{root})").to_play == colour


@pytest.mark.parametrize(
    ("encoding", "declared", "text"),
    [
        ("utf-16", "UTF-8", "黒先"),
        ("utf-16", "UTF-16", "Zoë"),
        ("utf-8", "UTF-16", "黒先"),
        ("utf-8", "gb2312", "黑先"),
        ("shift_jis", "Shift_JIS", "表"),
        ("shift_jis", "ISO-8859-1", "本因坊秀策"),
        ("shift_jis", "x-sjis", "評価"),
        ("euc_jp", "", "黒先で白を殺す"),
        ("iso2022_jp", "", "黒先ポ"),
        ("gbk", "UTF-8", "黑先杀白"),
        ("gbk", "GB2312", "圍棋錦標賽"),
        ("big5", "Big5", "成功"),
        ("big5", "", "黑先，請找出正確的一手也成功"),  # noqa: RUF001
        ("euc-kr", "", "이세돌"),
        ("cp1251", "", "Ход белых"),
        ("koi8-r", "KOI8-R", "Ход белых"),
        ("cp1252", "", "Hämäläinen, Jääskö, Conceição, Þórður"),
        ("cp1252", "Windows-1252", "“Café…”"),
        ("cp1252", "UTF-16", "René"),
        *(
            ("cp1252", odd, "René a gagné la dernière partie")
            for odd in ("hex", "undefined", "unicode_escape", "cp037", "idna")
        ),
    ],
)
def test_text_in_each_charset_whatever_is_declared(encoding, declared, text):
    record = read(f"{SETUP}CA[{declared}]C[{text}];B[ba])".encode(encoding))
    assert (record.prompt, record.solutions()) == (text, [(0, 1)])


def ending_in(last_byte, encoding):
    pairs = (bytes([first, ord(last_byte)]) for first in range(0x81, 0xFF))
    return [each for pair in pairs if len(each := pair.decode(encoding, "replace")) == 1]


@pytest.mark.parametrize("last_byte", "\\]")
@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "big5-hkscs"])
@pytest.mark.parametrize("rest", [";B[ba];W[aa]", "PL[B](;B[ba])(;B[aa])", "\n(;B[ba])"])
def test_a_character_that_ends_like_sgf_never_loses_a_move(encoding, last_byte, rest):
    characters = [c for c in ending_in(last_byte, encoding) if c != "\N{REPLACEMENT CHARACTER}"]
    assert len(characters) > 30
    for character in characters:
        text = f"{SETUP}C[{character}]{rest})"
        (found,) = record_files.read(Member("f.sgf", text.encode(encoding)))
        if isinstance(found, BoardlabError):
            assert "It was read as " in str(found) and "CA[GBK]" in str(found)
        else:
            assert found.record.tree == read(text).tree
        declared = text.replace("C[", f"CA[{encoding}]C[", 1)
        assert read(declared.encode(encoding)) == read(text)


def test_a_comment_may_quote_sgf():
    assert read(rf"{SETUP}C[见 ;B[aa\];W[bb\]];B[ba])").prompt == "见 ;B[aa];W[bb]"


@pytest.mark.parametrize(
    "game",
    [
        "(;SZ[9]PB[a]PW[b]RE[B+R](;B[ee];W[cc])(;AB[dd];AW[ff];AB[fd]))",
        "(;SZ[9]PB[a]PW[b](;B[ee];W[cc])(;AB[dd];AW[ff];AB[fd]))",
        "(;SZ[19]PB[a]PW[b]RE[?]AB[dp][pd]AW[dd][pp];W[qf];B[nc];W[qn];B[fc])",
        "(;SZ[19]PB[a]PW[b]AB[dp][pd]AW[dd][pp];W[qf];B[nc];W[qn];B[fc])",
    ],
)
def test_a_game_with_set_up_stones_is_one_record_and_no_problem(game):
    (only,) = entries(game)
    assert only.record.tree and not only.record.solutions()


@pytest.mark.parametrize("about", ["PB[Black]PW[White]RE[?]", "PB[a]PW[b]", "RE[?]"])
def test_an_unmarked_problem_may_have_an_editors_or_a_games_names(about):
    assert read(f"{SETUP}{about};B[ba];W[aa])").solutions() == [(0, 1)]


@pytest.mark.parametrize("passes", ["B[tt]W[tt]", "W[]B[]"])
def test_two_passes_in_one_node_end_a_game(passes):
    line = read(f"(;SZ[9]RE[B+3];B[ee];W[cc];{passes})").main_line()
    assert [move.point for move in line] == [(4, 4), (2, 2), None]


def test_a_name_cut_inside_a_character_spoils_nothing_else():
    data = f"{SETUP}CA[UTF-8]C[黑先杀白]PB[".encode() + "李世石".encode()[:-1] + b"];B[ba])"
    assert (read(data).prompt, read(data).solutions()) == ("黑先杀白", [(0, 1)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no SGF data"),
        ("(;SZ[9]\n;B[aa]\n;W[b", "line 3, column 2: unexpected end"),
        ("(;C[a] b];B[aa])", "line 1, column 8: 'b]"),
        ("(;B[aa];white[bb])", r"column 9: 'white\[bb"),
        ("(;[aa])", "column 3"),
        ("(;B[aa]);W[bb])", r"column 9: ;W\[...\] is outside the record"),
        (";SZ[9]AB[cc](;B[aa])(;B[bb]))", "outside the record"),
        ("(;AB[cc](;B[aa]))(;B[bb]))", r"a `\)` too many"),
        ("(;B[aa](;W[bb]);W[cc])", "a node follows a variation"),
        ("(;B[aa]W[bb])", "move 1: one node holds several moves"),
        ("(;B[aa];W[bb]W[cc])", "move 2: one node holds several moves"),
        ("(;SZ[9]SZ[13])", r"SZ\[9\]\[13\]"),
        ("(;AB[aa];SZ[9])", "after stones are set up"),
        ("(;HA[3];W[dd])", r"HA\[3\] has no AB"),
        ("(;AB[aa]AW[aa])", "both black and white"),
        ("(;B[aa];W[aa];AB[cc];W[dd])", "move 2, W.aa., is illegal"),
        ("(;B[aa];W[bb];AB[cc];W[cc])", "#2: move 3, W.cc., is illegal"),
        pytest.param(f"(;SZ[{'9' * 5000}])", "boards are square", id="long size"),
        pytest.param("(;B[]" * 10_001, "nested over 10,000 deep", id="deep"),
        pytest.param("(" + ";" * 500_001 + ")", "over 500,000 nodes", id="many"),
        pytest.param("(;)" * 20_001, "over 20,000 records", id="records"),
        pytest.param("(;" + "(;)" * 20_001, "over 20,000 variations", id="wide"),
        pytest.param(CLEAN + " " * (16 << 20), "up to 16 MB", id="large"),
    ],
)
def test_what_has_no_single_reading_is_refused_with_its_place(text, message):
    with pytest.raises(BoardlabError, match=rf"f\.sgf.*{message}"):
        entries(text)


@given(st.lists(st.text("ab[]\\();B :\n\r\té", max_size=8), min_size=1, max_size=3))
def test_valid_text_is_read_as_sgfmill_reads_it(texts):
    data = b"(%s)" % b"".join(b";C[%s]" % sgf_grammar.escape_text(t.encode()) for t in texts)
    theirs = [node["C"][0] for node in sgf_grammar.parse_sgf_game(data).sequence]
    (tree,) = grammar.parse(data.decode())
    ours = [grammar.string(node["C"][0]) for node in tree.nodes]
    assert ours == [sgf_grammar.text_value(value).decode().strip() for value in theirs]
