from concurrent.futures import ThreadPoolExecutor
from string import ascii_uppercase

import pytest

from boardlab.scrabble.formats import gcg
from boardlab.scrabble.game import is_finished, replay
from tests.scrabble.self_play import greedy, typed
from tests.study_server import eventually


def begin(call, **wishes):
    return call.json("POST", "play", json={"level": "Club", "first": "me"} | wishes)


def send(call, table, kind, move=""):
    action = {"version": table["version"], "kind": kind, "move": move}
    return call("POST", f"play/{table['id']}/actions", json=action)


def turn(call, table, kind="move", move=None):
    """The table after the member's action and the opponent's reply."""
    move = typed(greedy(table["board"], table["rack"])) if move is None else move
    answer = send(call, table, kind, move)
    assert answer.ok, answer.text
    return call.json("POST", f"play/{table['id']}/reply")


def phony(table):
    """Six tiles in order are as good as never a word, when they are in reverse."""
    return "8H " + table["rack"][:0:-1].replace("?", "q")


def test_a_whole_game_is_saved_reviewed_and_moves_like_me(call):
    before = call.json("GET", "play")
    table = begin(call, level="Engine", rule="five-point")
    assert call("GET", f"play/{table['id']}/gcg").status_code == 409
    while not table["is_over"]:
        assert all(not row["rack"] for row in table["rows"] if row["seat"] != table["seat"])
        table = turn(call, table, "accept" if table["awaits_acceptance"] else "move")
    turns = replay(gcg.of_text("", call("GET", f"play/{table['id']}/gcg").text).parse())
    totals = {each.event.nickname: each.score for each in turns}
    assert is_finished(turns) and [totals[name] for name in table["players"]] == table["scores"]
    after = call.json("GET", "play")
    assert (before["games_fitted"], after["games_fitted"], after["unfinished"]) == (0, 1, [])
    assert after["wishes"]["rule"] == "five-point"
    number = call.json("POST", f"play/{table['id']}/review")["game"]
    eventually(lambda: call.json("GET", f"games/{number}")["review"])


@pytest.mark.parametrize(
    ("kind", "move", "cause"),
    [
        ("move", "1A AB", "misses the centre"),
        ("move", "8H ZZZZ", "lacks"),
        ("move", "<b>", "is not a move"),
        ("move", "A" * 81, "up to 80 characters"),
        ("challenge", "", "no play to challenge"),
        ("accept", "", "nobody has gone out"),
        ("take-back", "", "can be taken back"),
        ("overrule", "", "challenged off"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, kind, move, cause):
    table = begin(call)
    assert cause in send(call, table, kind, move).json()["detail"]
    assert call.json("GET", f"play/{table['id']}") == table


def test_without_challenges_a_phony_is_refused_unless_it_is_vouched_for(call):
    table = begin(call)
    assert "is not in the open word list" in send(call, table, "move", phony(table)).text
    assert turn(call, table, "vouched", phony(table))["scores"][0] > 0


def test_the_opponent_challenges_a_phony_off_and_can_be_overruled(call):
    table = begin(call, rule="double")
    off = turn(call, table, move=phony(table))
    assert (off["scores"][0], off["rack"], len(off["challenged_off"])) == (0, table["rack"], 1)
    back = turn(call, off, "overrule", "")
    assert back["scores"][0] > 0 and not back["challenged_off"]


def test_only_a_practice_move_can_be_taken_back(call):
    table = begin(call)
    back = turn(call, turn(call, table), "take-back", "")
    assert back | {"version": 0} == table
    assert not send(call, turn(call, begin(call, is_practice=False)), "take-back").ok


def test_two_tabs_cannot_move_twice(call):
    table = begin(call)
    with ThreadPoolExecutor(4) as pool:
        moves = pool.map(lambda _: send(call, table, "move", "pass").status_code, range(4))
        assert sorted(moves) == [200, 409, 409, 409]
        list(pool.map(lambda _: call("POST", f"play/{table['id']}/reply"), range(4)))
    assert len(call.json("GET", f"play/{table['id']}")["rows"]) == 2


def test_members_see_only_their_own_games_and_scoresheets(club, call):
    table = begin(call)
    call.json("PUT", "scoresheet", json={"lines": [{"move": "8G CAT"}]})
    other = club.member()
    assert other("GET", f"play/{table['id']}").status_code == 404
    assert other("POST", f"play/{table['id']}/reply").status_code == 404
    assert send(other, table, "resign").status_code == 404
    assert other.json("GET", "play")["unfinished"] == other.json("GET", "scoresheet")["rows"] == []


def test_a_kill_loses_no_move_and_no_line_of_a_scoresheet(start):
    server = start()
    call = server.member()
    table = begin(call)
    moved = send(call, table, "move", f"-{table['rack']}").json()
    sheet = call.json("PUT", "scoresheet", json={"lines": [{"move": "1A SLIP"}]})
    server.kill()
    server.start()
    assert call.json("GET", f"play/{table['id']}") == moved
    assert call.json("GET", "scoresheet") == sheet
    assert len(call.json("POST", f"play/{table['id']}/reply")["rows"]) == 2


def test_a_name_cannot_add_lines_to_a_record(call):
    players = ["a b:\n#lexicon FRA", "a b:\n#lexicon FRA"]
    call.json("PUT", "scoresheet", json={"players": players, "lines": [{"move": "8G CAT"}]})
    game = gcg.of_text("", call("GET", "scoresheet/gcg").text).parse()
    assert (game.players, game.details) == (["a_b_lexicon_FRA", "a_b_lexicon_FRA_2"], {})


def test_a_page_that_is_out_of_date_cannot_undo_a_scoresheets_turns(call):
    old = call.json("GET", "scoresheet")["sheet"]
    newer = call.json("PUT", "scoresheet", json=old | {"lines": [{"move": "8G CAT"}]})
    assert call("PUT", "scoresheet", json=old).status_code == 409
    assert call.json("GET", "scoresheet") == newer


def test_a_members_own_list_binds_the_opponent_and_has_the_last_word(call):
    words = {first + second for first in ascii_uppercase for second in ascii_uppercase}
    call.json("PUT", "word-list?name=twos.txt", data="\n".join(words).encode())
    table = begin(call)
    assert "is not in twos.txt" in send(call, table, "move", phony(table)).text
    assert "has the last word" in send(call, table, "vouched", phony(table)).text
    for _ in range(6):
        table = table if table["is_over"] else turn(call, table, move="pass")
    assert {row["text"].split()[1].upper() for row in table["rows"] if row["squares"]} <= words
