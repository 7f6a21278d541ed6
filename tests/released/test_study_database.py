"""Each schema's database must open in every later release, with nothing lost."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from boardlab.core.web.storage.schema import MIGRATIONS
from tests.study_server import Server, eventually

HERE = Path(__file__).parent


@pytest.fixture
def reopened(trained, tmp_path):
    servers = []

    def reopen(dump, *options):
        with closing(sqlite3.connect(tmp_path / "study.db")) as connection:
            connection.executescript((HERE / dump).read_text())
        servers.append(Server(trained, tmp_path / "study.db", *options))
        return servers[-1].client()

    yield reopen
    for server in servers:
        server.kill()


def test_a_clubs_accounts_books_and_history_migrate_from_schema_1(reopened):
    call = reopened("1/study-club.sql", "--club")
    members = [("second password", "émile", 0, False), ("first password", "Émile", 1, True)]
    for password, name, tried, is_owner in members:
        assert call("POST", "account/login", json={"name": "émile", "password": password}).ok
        assert call("GET", "me").json()["name"] == name
        book = {"title": "Cho", "terms": "imported", "problems": 1}
        assert call("GET", "books").json()[-1] == book | {"tried": tried, "may_change": is_owner}
    assert call("GET", "history").json()["attempts"][0]["name"] == "Cho, easy, 1.sgf"
    assert call("PATCH", "books", json={"book": "Cho", "title": "Mine"}).ok
    assert [book["title"] for book in call("GET", "books").json()[-2:]] == ["Cho", "Mine"]


def test_books_games_and_an_unfinished_upload_open_from_schema_2(reopened):
    call = reopened("2/study.sql")
    eventually(lambda: call("GET", "uploads").json()[0]["state"] == "done")
    titles = [book["title"] for book in call("GET", "books").json()]
    assert titles[-3:] == ["Cho", "My games", "Waiting"]
    (game,) = call("GET", "games").json()
    assert (game["black"], game["moments"][0]["origin"]["move"]) == ("Émile", 15)
    assert len(call("GET", f"games/{game['id']}").json()["moves"].split()) == 16
    progress = call("GET", "progress").json()
    assert (progress["missed"], len(progress["ratings"])) == (2, 1)


def test_a_clubs_code_books_and_unanswered_question_open_from_schema_3(reopened):
    call = reopened("3/study-club.sql", "--club")
    newcomer = {"name": "bob", "password": "long enough", "join_code": "2345-6789-abcd"}
    assert call("POST", "account/register", json=newcomer).ok
    assert call("POST", "account/login", json={"name": "ann", "password": "correct horse"}).ok
    assert call("GET", "history").json()["attempts"][0]["name"] == "easy, 1.sgf"
    (asking,) = (job for job in call("GET", "uploads").json() if job["state"] == "asking")
    assert asking["summary"]["losses"][0]["examples"] == ["easy, 2.sgf"]
    assert call("POST", f"uploads/{asking['id']}/consent").ok
    eventually(lambda: call("GET", "uploads").json()[0]["state"] == "done")
    assert call("GET", "books/own?book=easy").json()["names"] == ["1.sgf"]


def test_the_newest_schema_has_a_fixture():
    dumps = [path.read_text() for path in HERE.glob("*/study*.sql")]
    assert any(f"user_version = {len(MIGRATIONS)};" in dump for dump in dumps)
