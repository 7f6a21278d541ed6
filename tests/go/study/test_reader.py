"""The reader behind the routes: its replies, and My games."""

from contextlib import closing

import pytest

from boardlab.core.base.errors import Damaged
from boardlab.core.web import processes
from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.go.study.background.reading import ReaderQueue, reply_to
from boardlab.go.study.routes.context import Study
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.history import History
from boardlab.go.study.uploads.contents import NewGame
from tests.go.boards import read
from tests.go.study.samples import PROBLEM, lost_corner, member, three_in_a_row
from tests.study_server import eventually, upload


def read_games(call):
    games = call("GET", "games").json()
    return all(game["state"] != "waiting" for game in games) and games


def test_moves_are_judged_and_bad_lines_are_refused(start, built):
    server = start("--club", workspace=built)
    ann, bob = member(server, "ann"), member(server, "bob")
    upload(ann, {"a.sgf": three_in_a_row()})
    problem = ann("GET", "next?mode=book&book=My problems").json()["id"]

    def ask(*moves, call=ann):
        return call("POST", f"problems/{problem}/reading", json={"moves": moves})

    replies = [ask(*moves).json() for moves in ((), ("ba",), ("fd",))]
    assert [reply["verdict"] for reply in replies] == ["works", "works", "fails"]
    assert (replies[0]["line"][0], replies[2]["line"][0]) == ("ba", "ba")
    assert [reply["fate"]["outcome"] for reply in replies[1:]] == ["lives", "dead"]
    assert "move 1, B[ab], is illegal" in ask("ab").json()["detail"]
    refusals = [ask("ss"), ask("aa", "ba"), ask("??"), ask(*[""] * 201), ask("ba", call=bob)]
    assert [refusal.status_code for refusal in refusals] == [400, 400, 422, 422, 404]


def test_a_question_is_read_once(built):
    reading = ReaderQueue(built.path, "reader")
    try:
        first = reading.ask(reply_to, (read(three_in_a_row()), ((0, 0),)), 1)
        assert first.result().verdict == "fails"
        assert reading.ask(reply_to, (read(three_in_a_row()), ((0, 0),)), 2) is first
        assert (
            reading.ask(reply_to, (read(three_in_a_row()), ((0, 1),)), 1).result().verdict
            == "works"
        )
    finally:
        processes.stop_all()


def test_missed_moments_become_a_private_book_of_reviews_across_a_restart(start, built):
    server = start("--club", workspace=built)
    ann, bob = member(server, "ann"), member(server, "bob")
    ann("PUT", "me", json={"rank": 15})
    files = {
        "lost.sgf": lost_corner(),
        "as white.sgf": lost_corner("hh", "PB[Bob]PW[émile]"),
        "theirs.sgf": lost_corner("ih", "PB[Bob]PW[Cy]"),
        "problem.sgf": PROBLEM,
    }
    summary = upload(ann, files, games_only=True)
    assert (summary["games"], summary["skipped"][0]["cause"]) == (3, "not a game")
    assert ann("POST", "games/player", json={"name": "Zoe"}).status_code == 404
    assert ann("POST", "games/player", json={"name": "ÉMILE"}).ok
    server.kill()
    server.start()
    games = {game["name"]: game for game in eventually(lambda: read_games(ann))}
    found = {name: (g["state"], g["colour"], len(g["moments"])) for name, g in games.items()}
    assert found == {
        "lost.sgf": ("read", "B", 1),
        "as white.sgf": ("read", "W", 0),
        "theirs.sgf": ("offered", None, 0),
    }
    game, (moment,) = games["lost.sgf"]["id"], games["lost.sgf"]["moments"]
    assert moment["origin"] == {"game": game, "move": 15, "played": "ii"}
    assert {bob("GET", p).status_code for p in (f"games/{game}", f"problems/{moment['id']}")} == {
        404
    }
    progress = ann("GET", "progress").json()
    assert (progress["due"], progress["rating"]) == (1, 15)
    assert progress["regions"][0]["weakness"] < 0
    assert ann("GET", "next").json() == {
        "id": moment["id"],
        "why": "You missed this in one of your games.",
    }
    attempt = {"key": "a", "problem": moment["id"], "solved": True}
    assert ann("POST", "attempts", json=attempt).json()["counted"] == "review"
    upload(ann, {"lost.sgf": lost_corner()})
    ann("PUT", f"games/{game}", json={"colour": "B"})
    assert sum(len(each["moments"]) for each in eventually(lambda: read_games(ann))) == 1
    assert ann("GET", "progress").json()["due"] == 0
    ann("DELETE", "games")
    ann("DELETE", f"games/{game}")
    assert [each["name"] for each in ann("GET", "games").json()] == ["as white.sgf"]
    assert ann("GET", f"problems/{moment['id']}").status_code == 404


def test_a_wrong_name_is_put_right_and_leaves_nothing_behind(start, built):
    call = start(workspace=built).client()
    files = {f"{point}.sgf": lost_corner(point) for point in ("ii", "ih", "ig", "hi", "hh")}

    def claim(name):
        assert call("POST", "games/player", json={"name": name}).ok

    def state():
        games = eventually(lambda: read_games(call))
        misses = call("GET", "history").json()["attempts"]
        return {game["colour"] for game in games}, len(misses)

    upload(call, files, games_only=True)
    claim("Bob")
    upload(call, files, games_only=True)  # The reader has not been through them yet.
    claim("Émile")
    assert state() == ({"B"}, 5)
    assert call("DELETE", "games/player", params={"name": "émile"}).ok
    assert state() == ({None}, 0)
    assert "My games" not in [book["title"] for book in call("GET", "books").json()]
    assert call("DELETE", "games/player", params={"name": "émile"}).status_code == 404
    claim("Émile")
    assert state() == ({"B"}, 5)
    for game in call("GET", "games").json():
        assert call("PUT", f"games/{game['id']}", json={"colour": "W"}).ok
    assert state() == ({"W"}, 0)


def test_a_position_missed_in_two_games_is_listed_under_both(start, built):
    call = start(workspace=built).client()
    upload(call, {f"{point}.sgf": lost_corner(point) for point in ("ii", "ih")}, games_only=True)
    call("POST", "games/player", json={"name": "Émile"})
    first, second = eventually(lambda: read_games(call))
    assert len(first["moments"]) == 1 and first["moments"] == second["moments"]
    assert (first["removed"], second["removed"]) == (0, 0)


def test_a_miss_that_a_second_reading_does_not_find_is_withdrawn(start, built):
    server = start(workspace=built)
    call = server.client()
    upload(call, {"lost.sgf": lost_corner()}, games_only=True)
    call("POST", "games/player", json={"name": "Émile"})
    (game,) = eventually(lambda: read_games(call))
    with closing(Database(server.db)) as database:
        (stored,) = Games(database).of(LOCAL_USER)
        History(database).miss_in_game(LOCAL_USER, stored["digest"], 3, 12 * "a")
    call("PUT", f"games/{game['id']}", json={"colour": "B"})
    assert eventually(lambda: read_games(call)) == [game]
    assert len(call("GET", "history").json()["attempts"]) == 1


def test_a_game_that_changes_sides_while_it_is_read_is_not_finished(tmp_path):
    with closing(Database(tmp_path / "study.db")) as database:
        games = Games(database)
        games.offer(LOCAL_USER, [NewGame("0", "a.sgf", "Ann", "Bob", "", "{}")])
        games.claim(LOCAL_USER, 1, "B")
        games.claim(LOCAL_USER, 1, "W")
        assert not games.finish(1, colour="B")
        games.disown_name(LOCAL_USER, "Bob")
        assert not games.finish(1, "The worker stopped.")
        assert games.get(LOCAL_USER, 1)["state"] == "offered"


def test_the_packaged_reader_reads_for_a_model_that_cannot(start):
    call = start().client()
    upload(call, {"a.sgf": three_in_a_row()})
    problem = call("GET", "next?mode=book&book=My problems").json()["id"]
    assert call("POST", f"problems/{problem}/reading", json={"moves": []}).json()["line"][0] == "ba"
    models = call("GET", "me").json()["models"]
    assert "Likeness: best" in models and "Reading: reader (packaged)" in models


def test_a_damaged_reader_is_named_and_not_taken_for_a_missing_one(workspace, tmp_path):
    path = workspace / "models/go/reader/network/model.onnx"
    whole = path.read_bytes()
    path.unlink()
    path.write_bytes(whole[: len(whole) // 2])
    with closing(Database(tmp_path / "study.db")) as database, pytest.raises(Damaged) as raised:
        Study(workspace.path, database, club=False, model="reader")
    assert "reader/network/model.onnx is damaged" in str(raised.value)
