"""Positions in CGP, and moves as a player types them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.formats import cgp, typed_moves
from boardlab.scrabble.review.study import word
from tests.scrabble.cgp_text import rows, with_row
from tests.scrabble.positions import a_turn, demo_engine, seeds

RAT = with_row("6RaT6")
BOARD = rules.play(rules.EMPTY, "8G", "RaT").board
LINE = f"{RAT} SQE?/VW 4/-10 2 lex NWL23;"


@pytest.mark.parametrize(
    "saved",
    [
        LINE.encode(),
        f"\r\n{LINE}\r\n\r\n".encode("utf-16"),
        f"load cgp {LINE} ld english; bdn CrosswordGame; tmr 60000/900; lm 8g RaT;".encode(),
        f"cgp {RAT}\tsqe?/vw  4/\N{EN DASH}10 2 -lex nwl23 -bdn standard15".encode("utf-8-sig"),
    ],
)
def test_a_position_is_read_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "position.txt").write_bytes(saved)
    assert cgp.holds_position(path)
    found = cgp.read_path(path)
    assert found == (BOARD, "?EQS", "VW", 4, -10, 2, "NWL23") and found.words == {"RAT"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 lines"),
        (f"{LINE}\n{LINE}", "2 lines"),
        (f"{RAT} AB/", "rows, racks, scores"),
        (f"{RAT}/15 AB/ 0/0 0", "16 rows"),
        (f"{with_row('6RAT7')} AB/ 0/0 0", "row 8 has 16 squares"),
        (f"{with_row('6RÄT6')} AB/ 0/0 0", "row 8 holds 'Ä'"),
        (f"{with_row('9' * 999)} AB/ 0/0 0", "row 8 holds '999'"),
        (f"{with_row('RAT12')} AB/ 0/0 0", "centre square is empty"),
        (f"{with_row('Ox4RAT6')} AB/ 0/0 0", "O at 8A is not joined"),
        (f"{with_row('6rat6')} AB/ 0/0 0", "3 blanks"),
        (f"{RAT} Q/Q 0/0 0", "2 of Q, but a set has 1"),
        (f"{RAT} /AB 0/0 0", "player on turn, is empty"),
        (f"{RAT} ABCDEFGH/ 0/0 0", "up to seven tiles"),
        (f"{RAT} AB/ 0 0", "two scores"),
        (f"{RAT} AB/ 0/0 6", "from 0 to 5"),
        (f"{RAT} AB/ 0/0 0 lex FRA20;", "lex FRA20 is not standard"),
        (f"{RAT} AB/ 0/0 0 lex CSW21; bb 35;", "bb 35 is not standard"),
        (f"{RAT} AB/ 0/0 0 var wordsmog;", "var wordsmog is not standard"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(BoardlabError, match=f"^mine.cgp.*{cause}"):
        cgp.parse("mine.cgp", text)


def test_a_large_file_is_refused(tmp_path):
    (path := tmp_path / "many.cgp").write_text(f"{LINE}\n" * 1000)
    with pytest.raises(BoardlabError, match="over 16 kB"):
        cgp.read_path(path)


@given(st.integers(0, len(LINE)), st.integers(0, 3), st.text("/ ;-0159aQ?é\n", max_size=3))
def test_a_damaged_position_is_read_or_refused_and_never_crashes(at, cut, added):
    try:
        found = cgp.parse("mine.cgp", LINE[:at] + added + LINE[at + cut :])
    except BoardlabError as error:
        assert str(error).startswith("mine.cgp")
    else:
        assert len(found.board) == 225 and rules.holds(rules.unseen(found.board), found.rack)


@given(seeds)
def test_a_games_positions_and_the_plays_in_them_are_read_back(seed):
    board, rack = a_turn(seed)
    assert cgp.parse("", f"{rows(board)} {rack}/ 0/0 0")[:2] == (board, "".join(sorted(rack)))
    for move in demo_engine().plays(board, rack, 5):
        spelled = f"{move.location} {word(board, *move[:2])}"
        assert typed_moves.read(spelled, board, rack)[1:3] == move[:2]
        assert typed_moves.read(spelled.lower(), board, rack).play.points >= move.points


@pytest.mark.parametrize(
    ("typed", "rack", "read"),
    [
        ("8G (RAT)S", "S?", ("8G", "...S")),
        ("8G RATs", "S?", ("8G", "...s")),
        ("8g rats", "S?", ("8G", "...S")),
        ("8G rats", "S", ("8G", "...S")),
        ("8J S", "S", ("8G", "...S")),
        ("8F B", "B", ("8F", "B...")),
        # The one real P goes on the double letter at 8L, and the blank before it.
        ("8G RATAPP", "AP?", ("8G", "...ApP")),
        ("exchange vq", "AQV", ("", "-QV")),
        ("\N{EN DASH}Q?", "?Q", ("", "-?Q")),
        (" Pass ", "A", ("", "-")),
    ],
)
def test_a_move_is_read_as_players_type_it(typed, rack, read):
    assert typed_moves.read(typed, BOARD, rack)[1:3] == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("RATS", "is not a move"),
        ("8G RATZ", "the rack AES lacks Z"),
        ("8G CATS", "8G already holds R"),
        ("1A SEA", "touches no tile"),
        ("8N SEA", "runs off the board"),
        ("16A SEA", "not a square"),
        ("-AA", "the rack AES lacks A"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BoardlabError, match=cause):
        typed_moves.read(typed, BOARD, "AES")
