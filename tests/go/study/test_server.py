import json
import sqlite3
import unicodedata

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.storage import database
from boardlab.go.study.storage.catalogue import Catalogue
from tests.go.study.samples import PASSWORD, PROBLEM, member, newcomer, zipped
from tests.study_server import upload
from tests.workspaces import boardlab


def test_what_was_acknowledged_survives_kill_9_and_only_first_tries_count(start):
    server = start()
    call = server.client()
    call("PUT", "me", json={"rank": 10})
    problem = call("GET", "next").json()["id"]
    other = call("GET", f"problems/{problem}/similar").json()[0]["id"]
    tries = [("a", False), ("a", False), ("b", True)]
    answers = [
        call("POST", "attempts", json={"key": k, "problem": problem, "solved": s}).json()
        for k, s in tries
    ]
    assert [answer["counted"] for answer in answers] == ["rated", "repeated", "practice"]
    call("PUT", "votes", json={"problem": problem, "other": other, "vote": -1})
    server.kill()
    server.start()
    assert call("GET", "me").json()["rating"] == answers[0]["rating"] < 10
    assert call("GET", f"problems/{problem}/similar").json()[0]["vote"] == -1


def test_foreign_hosts_cross_site_writes_and_huge_bodies_are_refused(start):
    call = start().client()
    assert call("GET", "me", headers={"Host": "other.invalid"}).status_code == 400
    for headers in (
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert call("PUT", "me", json={"rank": 3}, headers=headers).status_code == 403
    assert call("PUT", "me", data=b" " * 70_000).status_code == 413
    assert call("GET", "me").json()["rank"] is None
    stones = {"size": 9, "black": "ss", "white": "", "to_play": "B"}
    assert "do not fit" in call("POST", "search", json=stones).json()["detail"]
    assert "not a boardlab history" in call("POST", "history", data=b"[]").json()["detail"]


def test_a_club_needs_accounts_and_keeps_members_apart(start, built, tmp_path):
    assert (
        "--club"
        in built.boardlab("go", "study", "--host", "127.0.0.2", "--db", tmp_path / "x").error
    )
    server = start("--club")
    ann, bob = server.client(), server.client()
    assert {ann("GET", path).status_code for path in ("me", "next", "history", "books")} == {401}
    cookie = ann("POST", "account/register", json=newcomer(server, "ann")).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert bob("POST", "account/register", json=newcomer(server, "ANN")).status_code == 409
    bob("POST", "account/register", json=newcomer(server, "bob'--"))
    assert upload(ann, {"Mine/a.sgf": PROBLEM})["added"] == 1
    problem = ann("GET", "next?mode=book&book=Mine").json()["id"]
    ann("POST", "attempts", json={"key": "a", "problem": problem, "solved": True})
    assert bob("GET", f"problems/{problem}").status_code == 404
    assert [len(who("GET", "history").json()["attempts"]) for who in (ann, bob)] == [1, 0]
    dump = "".join(sqlite3.connect(server.db).iterdump())
    assert (
        "$argon2id$" in dump
        and PASSWORD["password"] not in dump
        and cookie.split(";")[0][17:] not in dump
    )
    ann("DELETE", "session")
    assert ann("GET", "me", headers={"Cookie": cookie.split(";")[0]}).status_code == 401
    assert ann("POST", "account/login", json={"name": "ann"} | PASSWORD).status_code == 200
    guesses = [
        bob("POST", "account/login", json={"name": "ann", "password": "12345678"}) for _ in range(6)
    ]
    assert [guess.status_code for guess in guesses] == [401] * 5 + [429]


def test_a_page_of_another_account_is_refused_and_a_request_that_names_none_is_not(start):
    call = member(start("--club"), "Émile")
    attempt = {"key": "a", "problem": call("GET", "next").json()["id"], "solved": False}
    stale = {"Boardlab-Account": "ann"}
    for request in (("POST", "attempts"), ("DELETE", "session"), ("GET", "books")):
        assert call(*request, json=attempt, headers=stale).status_code == 412
    assert (
        call("GET", "history", headers={"Boardlab-Account": "%C3%89mile"}).json()["attempts"] == []
    )
    assert call("POST", "attempts", json=attempt).json()["counted"] == "rated"


def test_names_ignore_case_and_passwords_change_and_are_reset(start):
    server = start("--club")
    first, second = member(server, "Émile"), server.client()

    def log_in(name, password):
        return second("POST", "account/login", json={"name": name, "password": password}).ok

    assert second("POST", "account/register", json=newcomer(server, "éMILE")).status_code == 409
    assert log_in(unicodedata.normalize("NFD", "émile"), "correct horse")
    assert second("GET", "me").json()["name"] == "Émile"
    change = {"current_password": "a wrong guess", "new_password": "battery staple"}
    assert first("PUT", "password", json=change).status_code == 403
    assert first("PUT", "password", json=change | {"current_password": "correct horse"}).ok
    assert [call("GET", "me").status_code for call in (first, second)] == [200, 401]
    assert (log_in("émile", "correct horse"), log_in("émile", "battery staple")) == (False, True)
    assert "no member" in boardlab("go", "reset-password", "zoe", "--db", server.db).error
    password = boardlab("go", "reset-password", "émile", "--db", server.db).out.strip()
    assert first("GET", "me").status_code == 401
    assert (log_in("émile", "battery staple"), log_in("émile", password)) == (False, True)


def test_bad_values_are_explained_in_plain_words(start):
    call = member(start("--club"), "ann")
    replies = [
        call("POST", "account/login", json={"name": " "} | PASSWORD),
        call("POST", "account/login", json={"name": "ann", "password": "short"}),
        call("PUT", "me", json={"rank": 99}),
        call("PUT", "me", data="{", headers={"Content-Type": "application/json"}),
        call("POST", "history", data=b"(;SZ[9])"),
        call("POST", "history", json={"format_version": 1}),
        call("GET", f"games/{10**30}"),
    ]
    assert [reply.json()["detail"] for reply in replies] == [
        "The name cannot be blank.",
        "The password needs 8 characters or more.",
        "The rank must be 38 or less.",
        "The body is not JSON.",
        "That is not a boardlab history: the file is not JSON.",
        "That is not a boardlab history: rank is missing.",
        f"The game must be {1 << 53} or less.",
    ]


def test_a_history_moves_to_another_account_once(start):
    server = start("--club")
    ann, bob = server.client(), server.client()
    for name, call in (("ann", ann), ("bob", bob)):
        call("POST", "account/register", json=newcomer(server, name))
    ann("PUT", "me", json={"rank": 20})
    for key in "abc":
        problem = ann("GET", "next?mode=random").json()["id"]
        ann("POST", "attempts", json={"key": key, "problem": problem, "solved": key == "a"})
    exported = ann("GET", "history").content
    assert [bob("POST", "history", data=exported).json()["attempts"] for _ in range(2)] == [3, 0]
    assert bob("GET", "history").content == exported
    assert bob("GET", "me").json()["rating"] == ann("GET", "me").json()["rating"]


def test_imports_are_counted_reach_a_running_server_and_feed_the_votes_file(
    start, workspace, tmp_path
):
    server, book = start(workspace=workspace), tmp_path / "Cho's book"
    call = server.client()
    (book / "deep").mkdir(parents=True)
    (book / "a.sgf").write_text(PROBLEM)
    (book / "b.sgf").write_text(
        PROBLEM.replace("AB", "A_").replace("AW", "AB").replace("A_", "AW").replace(";B", ";W")
    )
    (book / "c.sgf").write_text("not SGF")
    counts = workspace.boardlab("go", "import", book, "--db", server.db, "--json").json
    assert (counts["added"], counts["duplicates"], counts["skipped"][0]["count"]) == (1, 1, 1)
    archive = zipped({"no answer.sgf": "(;AB[dd]AW[cc])"})
    assert upload(call, {"Zipped.zip": archive})["added"] == 1
    assert [each["title"] for each in call("GET", "books").json()][1:] == ["Cho's book", "Zipped"]
    problem, before = (
        call("GET", "next?mode=book&book=Zipped").json()["id"],
        call("GET", "me").json(),
    )
    marked = call("POST", "attempts", json={"key": "a", "problem": problem, "solved": False}).json()
    assert (marked["counted"], marked["rating"]) == ("marked", before["rating"])
    other = call("GET", f"problems/{problem}/similar").json()[0]["id"]
    call("PUT", "votes", json={"problem": problem, "other": other, "vote": 1})
    index = (workspace / "outputs/go/index/vectors.safetensors").read_bytes()
    workspace.boardlab("go", "export-votes", "--db", server.db)
    assert workspace.shell("dvc", "repro", "go-submit").stages_run == ["go-adapt", "go-submit"]
    report = json.loads((workspace / "outputs/go/adapted/report.json").read_text())
    assert (report["votes"], report["adopted"]) == (1, False)
    assert (workspace / "outputs/go/index/vectors.safetensors").read_bytes() == index


def test_imports_are_embedded_again_when_the_model_changes(workspace, tmp_path):
    (tmp_path / "a.sgf").write_text(PROBLEM)
    workspace.boardlab("go", "import", tmp_path / "a.sgf", "--db", tmp_path / "db")
    store = database.Database(tmp_path / "db")
    before = (catalogue := Catalogue(workspace.path, store, "best")).shelf(1)
    path = catalogue.library.embedder.folder.path / "projection.safetensors"
    save_file({name: -x if "matrix" in name else x for name, x in load_file(path).items()}, path)
    after = Catalogue(workspace.path, store, "best").shelf(1)
    assert after.rows[-1]["id"] == before.rows[-1]["id"]
    assert np.allclose(after.vectors[-1], -before.vectors[-1], atol=1e-3)


def test_the_database_migrates_whole_and_refuses_what_it_does_not_know(tmp_path, monkeypatch):
    path = tmp_path / "db"
    database.Database(path).write("UPDATE users SET rank = ?", [[7]])
    with monkeypatch.context() as patch:
        later = [*database.MIGRATIONS, "ALTER TABLE users ADD theme TEXT; SELECT nonsense"]
        patch.setattr(database, "MIGRATIONS", later)
        with pytest.raises(BoardlabError, match="nonsense"):
            database.Database(path)
        later[-1] = "ALTER TABLE users ADD theme TEXT"
        assert tuple(database.Database(path).rows("SELECT rank, theme FROM users")[0]) == (7, None)
    with pytest.raises(BoardlabError, match=f"schema version {len(later)}"):
        database.Database(path)
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE notes (text)")
    with pytest.raises(BoardlabError, match="other program's"):
        database.Database(tmp_path / "other")
