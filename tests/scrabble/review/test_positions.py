"""`moves` and `endgame` on a position that is set up, and a move that is tried."""

from pathlib import Path

import pytest

from boardlab import api
from boardlab.scrabble import rules
from boardlab.scrabble.review import games, situations
from tests.scrabble.cgp_text import EMPTY, rows, with_row
from tests.workspaces import DEMO, boardlab, ok

SAMPLE = DEMO["scrabble"] / "sample.gcg"
OPENING = f"{EMPTY} AEINRST/ 0/0 0 lex NWL23;"


def before(number, other=""):
    turn = games.one(SAMPLE)[1][number - 1]
    return f"{rows(turn.board)} {turn.event.rack}/{other} {500 + turn.lead}/500 0"


def moves(*arguments):
    return boardlab("scrabble", "moves", *arguments, "--json").json


def tried(*arguments):
    (found,) = (move for move in moves(*arguments) if move["tried"])
    return found


def test_a_position_has_the_plays_and_the_ending_of_its_turn(tmp_path):
    (path := tmp_path / "position.cgp").write_text(before(7))
    of_game = moves(SAMPLE, "--turn", 7)
    assert moves(path) == moves(before(7))
    for own, other in zip(moves(path), of_game, strict=True):
        assert 0 < own["findable"] < 1 and own == other | {"findable": own["findable"]}
    assert [move.move for move in api.Scrabble().moves(before(7))] == [m["move"] for m in of_game]
    ending = boardlab("scrabble", "endgame", before(29), "--json").json
    assert ending == boardlab("scrabble", "endgame", SAMPLE, "--turn", 29, "--json").json


def test_a_deep_path_is_not_taken_for_a_position(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := Path("a/b/c/d/e/f/g/h/i/j/k/my games/game.gcg")).parent.mkdir(parents=True)
    path.write_bytes(SAMPLE.read_bytes())
    assert moves(path, "--turn", 7) == moves(SAMPLE, "--turn", 7)


def test_a_game_needs_a_turn_and_a_position_takes_none():
    assert "--turn N" in boardlab("scrabble", "moves", SAMPLE).error
    assert "no turn 3" in boardlab("scrabble", "moves", OPENING, "--turn", 3).error


def test_only_a_part_of_the_other_rack_is_known_to_the_player():
    assert situations.load(before(7, "QZ"), None).position.known == "QZ"
    assert situations.load(before(7, "QZOOGHW"), None).position.known == ""


def test_a_tried_play_has_its_place_among_all_the_plays():
    every = moves(SAMPLE, "--turn", 7, "--top", 0)
    own = every[40]
    listed = moves(SAMPLE, "--turn", 7, "--top", 3, "--try", f"{own['location']} {own['move']}")
    assert [move["tried"] for move in listed] == [False, False, False, True]
    rank = 1 + sum(move["equity"] > own["equity"] for move in every)
    assert listed[3] == own | {"rank": rank, "tried": True, "off_list": [], "unsure": []}


def test_one_tile_is_the_same_play_across_or_down():
    position = f"{with_row('6RAT6')} AEIOUSV/ 0/6 0 lex NWL23;"
    count = len(moves(position, "--top", 0))
    for typed in ("8G RATS", "J8 S"):
        assert len(moves(position, "--top", 0, "--try", typed)) == count
        assert tried(position, "--try", typed)["move"] == "...S"


def test_a_phony_is_scored_and_called_one_and_a_doubtful_word_is_not():
    phony = tried(OPENING, "--try", "8H TSRNIAE")
    assert (phony["points"], phony["off_list"], phony["findable"]) == (66, ["TSRNIAE"], None)
    shown = ok(boardlab("scrabble", "moves", OPENING, "--try", "8H TSRNIAE"))
    assert "yours, not in the list: TSRNIAE" in shown
    # With no lexicon named, a word of Collins alone may or may not be good.
    doubtful = tried(f"{EMPTY} AEINRZO/ 0/0 0", "--try", "8H ZO")
    assert (doubtful["off_list"], doubtful["unsure"]) == ([], ["ZO"])


@pytest.mark.parametrize(("turn", "typed"), [(7, "exchange UP"), (7, "pass"), (29, "pass")])
def test_a_poor_move_that_is_tried_is_searched_and_found_worse(turn, typed):
    found = tried(before(turn), "--simulate", "--try", typed)
    assert found["is_worse"] and found["rank"] > 1 and found["win_chance"] is not None


def test_no_exchange_is_tried_from_a_low_bag():
    assert not rules.bag_size(games.one(SAMPLE)[1][28].board)
    error = boardlab("scrabble", "moves", SAMPLE, "--turn", 29, "--try", "exchange O").error
    assert "sample.gcg, turn 29" in error and "seven tiles in the bag" in error
