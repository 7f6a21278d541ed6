"""My games, through the routes of the real app."""

import io
import re
import subprocess
import sys
import zipfile
from unittest.mock import ANY

import pytest
import requests

from tests.scrabble.study import samples
from tests.scrabble.study.samples import AFTER_RAT, WHOLE_GAME, add, missed_bingo, reviewed, send
from tests.study_server import eventually
from tests.workspaces import boardlab, ok

UNKNOWN_RACKS = "#player1 a a\n#player2 {0} {0}\n>a: RAT 8G RAT +6 6\n>{0}: OO I8 .OO +4 4\n"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_the_server_does_not_import_the_engine():
    code = "import sys, boardlab.scrabble.study.app; print({'numba', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_app_opens_at_its_home_and_go_study_at_go(club, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert f"{club.url}/home " in ok(boardlab("app", "--db", club.db, "--no-browser"))
    ok(boardlab("app", "--db", club.db))
    ok(boardlab("go", "study", "--db", club.db))
    assert opened == [f"{club.url}/home", f"{club.url}/"]
    home = requests.get(opened[0], timeout=60).text
    assert 'href="/"' in home and 'href="/scrabble"' in home


def test_a_folder_with_a_zip_a_copy_and_bad_files_loses_only_the_bad(call):
    inner = {"one.gcg": UNKNOWN_RACKS.format("b"), "notes.txt": "Bring the clocks."}
    files = {
        "club/2024-03-30/round 1.zip": zipped(inner),
        "club/two.gcg": UNKNOWN_RACKS.format("Émile").encode("utf-16"),
        "club/copy.gcg": UNKNOWN_RACKS.format("b"),
        "club/broken.gcg": ">ann: ABC 1A CAB +7",
        "club/cut.zip": zipped(inner)[:40],
    }
    added = add(call, files)
    assert (len(added["games"]), added["copies"], added["skipped"]) == (2, added["games"][:1], 2)
    assert "broken.gcg, line 1: 1A CAB cannot be played: it misses the centre" in added["faults"][0]
    assert "cut.zip" in added["faults"][1]
    first, second = (call.json("GET", f"games/{number}") for number in added["games"])
    assert (first["day"], first["is_dated"], second["is_dated"]) == ("2024-03-30", True, False)
    saved = call("GET", f"games/{second['id']}/gcg")
    assert "Émile" in saved.content.decode() and saved.headers["content-disposition"].isascii()
    assert add(call, {"again.gcg": saved.content})["copies"] == [second["id"]]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"photos.zip": zipped({"a.jpg": "x"})}, "no GCG games"),
        ({"many.gcg": UNKNOWN_RACKS.format("b") * 5001}, "over the limit of 5,000 games"),
    ],
)
def test_an_upload_that_is_refused_adds_nothing(call, files, cause):
    assert cause in send(call, files).json()["detail"]
    assert call.json("GET", "games")["total"] == 0


def test_names_find_the_players_side_unless_it_was_given(call):
    files = {name: UNKNOWN_RACKS.format(name) for name in ("Ann_Lee", "ANN_LEE", "Bob")}
    numbers = add(call, files)["games"]

    def sides():
        return [call.json("GET", f"games/{number}")["player"] for number in numbers]

    assert call.json("GET", "games")["unclaimed_names"] == [["a", 3], [ANY, 2], ["Bob", 1]]
    call.json("PATCH", "me", json={"names": ["ann lee"]})
    assert sides() == ["Ann_Lee", "ANN_LEE", None]
    call.json("PUT", f"games/{numbers[0]}/player", json={"player": "a"})
    call.json("PATCH", "me", json={"names": []})
    assert sides() == ["a", None, None]
    assert call("PUT", f"games/{numbers[0]}/player", json={"player": "Cy"}).status_code == 422
    assert len(call.json("GET", "games", params={"search": "ann_"})["games"]) == 2
    assert call.json("GET", "games", params={"search": "%' OR 1 --"})["games"] == []


def test_a_whole_game_is_reviewed_as_the_command_reviews_it(call, tmp_path):
    """To save time, the racks of the middle game are left out."""
    lines = WHOLE_GAME.splitlines(keepends=True)
    lines[8:-3] = [re.sub(r": \S+", ":", line) for line in lines[8:-3]]
    game = reviewed(call, "".join(lines), "sim99")
    (path := tmp_path / "game.gcg").write_text("".join(lines))
    turns = boardlab("--workspace", tmp_path, "scrabble", "review", path, "--json").json["turns"]
    for key in ("advice", "spread_lost", "win_chance", "findable", "loss_kind"):
        assert [each[key] for each in game["review"]["verdicts"]] == [each[key] for each in turns]
    for event, verdict in zip(game["events"], game["review"]["verdicts"], strict=True):
        played = [each["points"] for each in verdict["moves"] if each["tried"]]
        assert played == [event["points"]] * bool(verdict["advice"] and not event["is_withdrawn"])
    assert game["lost_per_turn"] > 0 and {"simulated", "exact"} <= {t["method"] for t in turns}


def test_any_play_of_a_turn_or_a_position_is_ranked_or_refused_with_its_cause(call):
    (number,) = add(call, {"game.gcg": missed_bingo()})["games"]

    def tried(path, **question):
        moves = call.json("POST", path, json=question)["moves"]
        return next(each for each in moves if each["tried"]), moves[0]

    own, best = tried(f"games/{number}/ranking", turn=1, tried="8H SIT")
    assert (own["points"], own["is_worse"]) == (6, True)
    assert own["rank"] > 1 and own["win_chance"] < best["win_chance"] and best["points"] > 60
    cgp = f"{AFTER_RAT} AEILNSV/ 0/6 0"
    assert tried("ranking", cgp=cgp, tried="8J V")[0]["off_list"] == ["RATV"]
    refusals = {
        "lacks Z": {"cgp": cgp, "tried": "8J Z"},
        "there are 2 of Q": {"cgp": f"{AFTER_RAT} QQ/ 0/6 0"},
        "over 16 kB": {"cgp": f"{cgp} {'x' * 17_000} bb 40;"},
    }
    for cause, question in refusals.items():
        assert cause in call("POST", "ranking", json=question).json()["detail"]
    assert "no turn 9" in call("POST", f"games/{number}/ranking", json={"turn": 9}).text


def test_an_open_list_admits_doubt_and_an_own_list_does_not(call, club):
    def verdicts(client):
        found = client.json("GET", "words", params={"words": "rat, zo qxz ratines"})
        return [each["verdict"] for each in found["checks"]]

    game = reviewed(call, missed_bingo())
    assert verdicts(call)[:3] == ["valid", "not sure", "invalid"]
    call.json("PATCH", "me", json={"lexicon": "csw24"})
    assert verdicts(call)[:3] == ["valid", "valid", "invalid"]
    assert "unknown" in call("PATCH", "me", json={"lexicon": "Klingon"}).text
    assert "not a word list" in call("PUT", "word-list?name=a.png", data=b"\x89PNG\0\0").text
    kept = call.json("PUT", "word-list?name=mine.txt", data="RAT\nTOO\nQXZ\nRATINES\nCAFÉ".encode())
    assert "line 5" in kept["notices"][0]
    assert verdicts(call) == ["valid", "invalid", "valid", "valid"]
    assert verdicts(club.member())[2] == "invalid"

    assert call.json("GET", "games")["outdated"] == 1
    call.json("POST", "reviews")
    eventually(lambda: not call.json("GET", "games")["waiting"])
    review = call.json("GET", f"games/{game['id']}")["review"]
    assert review["words"] == "your word list, mine.txt"
    assert review["verdicts"][0]["advice"]["move"] == "RATINES"
    assert call.json("GET", "games")["outdated"] == 0


def test_a_member_reaches_nothing_of_another(call, club):
    number = reviewed(call, missed_bingo())["id"]
    asked = samples.question(call)
    other = club.member()
    other.json("PATCH", "me", json={"names": ["Ann Lee"]})
    refused = [
        other("GET", f"games/{number}"),
        other("GET", f"games/{number}/gcg"),
        other("PUT", f"games/{number}/player", json={"player": None}),
        other("POST", f"games/{number}/ranking", json={"turn": 1}),
        other("GET", "words", params={"words": "at", "game": number}),
        samples.answer(other, asked, None),
    ]
    assert {each.status_code for each in refused} == {404}
    other.json("DELETE", f"games/{number}")
    assert (other.json("GET", "games")["total"], samples.question(other)) == (0, None)
    assert samples.question(call) == asked
    assert requests.get(f"{club.url}/api/scrabble/games", timeout=60).status_code == 401


def test_games_and_answers_outlast_a_kill_and_come_back_from_a_backup(start, tmp_path):
    server = start()
    call = server.member()
    (number,) = add(call, {"game.gcg": missed_bingo()})["games"]
    server.kill()
    server.start()
    eventually(lambda: call.json("GET", f"games/{number}")["review"], 240)
    call.json("PUT", f"games/{number}/player", json={"player": "Ann_Lee"})
    assert samples.answer(call, samples.question(call), "8G RAT").ok
    server.kill()
    backup = tmp_path / "backup"
    assert "scrabble games: 1, drill answers: 1" in ok(
        boardlab("backup", backup, "--db", server.db)
    )
    server.start()
    assert call.json("GET", "games")["waiting"] == 0
    call.json("DELETE", f"games/{number}")
    assert samples.question(call, "anagram") is None
    ok(boardlab("restore", backup, "--db", server.db))
    counts = call.json("GET", "drills?kind=position")["counts"]
    assert (counts["position"]["later"], counts["anagram"]["new"]) == (1, 1)
