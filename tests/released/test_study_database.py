"""Each schema's database must open in every later release, with nothing lost."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.core.web.storage.schema import MIGRATIONS
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.study import records
from boardlab.scrabble.study.storage.games import Games
from tests.scrabble.study.samples import missed_bingo
from tests.study_server import Server, eventually

HERE = Path(__file__).parent
DUMPS = sorted(HERE.glob("*/study*.sql"))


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


def test_scrabbles_reviews_drills_and_unfinished_games_open_from_schema_4(reopened):
    call = reopened("4/study.sql")

    def get(path):
        return call("GET", f"scrabble/{path}").json()

    assert (get("me")["names"], get("me")["word_list"]["size"]) == (["Ann Lee"], 5)
    assert get("games/1")["review"]["verdicts"][0]["advice"]["move"] == "RETAINS"
    assert (get("play/1")["is_opponents_turn"], len(get("play/1")["rack"])) == (True, 7)
    assert get("scoresheet")["sheet"]["players"] == ["Ann", "Bob"]
    answer = {"token": "new", "answer": "8G RAT"}
    assert call("POST", "scrabble/drills/1/answer", json=answer).json()["is_right"] is False
    eventually(lambda: get("games/2")["review"], 240)


def _contents(path):
    with closing(sqlite3.connect(path)) as connection:
        made = connection.execute("SELECT type, name FROM sqlite_master").fetchall()
        tables = [name for kind, name in made if kind == "table" and "sqlite" not in name]
        sizes = {
            name: len(connection.execute(f"SELECT * FROM {name}").fetchall()) for name in tables
        }
    return set(made), sizes


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_schema_gains_the_newest_tables_and_keeps_its_rows(dump, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "study.db")) as connection:
        connection.executescript(dump.read_text())
    _, before = _contents(path)
    Database(tmp_path / "new.db").close()
    with closing(Database(path)) as database:
        made, after = _contents(path)
        assert made == _contents(tmp_path / "new.db")[0] and after.items() >= before.items()
        game = records.checked(gcg.of_text("game", missed_bingo("Dee")))
        games = Games(database, LOCAL_USER)
        assert games.get(games.put(game, "Dee")).second_score == 4


def test_the_newest_schema_has_a_fixture():
    dumps = [path.read_text() for path in DUMPS]
    assert any(f"user_version = {len(MIGRATIONS)};" in dump for dump in dumps)
