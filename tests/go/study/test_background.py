"""One app serves a database, and its background work outlasts a worker."""

import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.web import rounds
from boardlab.core.web.errors import Refused
from boardlab.core.web.storage import serving
from tests.go.study.samples import lost_corner, three_in_a_row
from tests.study_server import eventually, upload
from tests.workspaces import ok


def test_starting_the_app_again_opens_the_running_one(start, built, tmp_path, monkeypatch):
    server, opened = start(), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    (link := tmp_path / "link.db").symlink_to(server.db)
    assert "already running" in ok(built.boardlab("go", "study", "--db", link))
    assert opened == [f"{server.url}/"]
    assert "other options" in built.boardlab("go", "study", "--db", link, "--club").error
    server.kill(signal.SIGKILL)
    assert serving.running_app(server.db) is None
    server.start()
    assert server.client()("GET", "me").ok


def test_a_game_is_read_though_its_worker_is_killed(start, built):
    server = start(workspace=built)
    call = server.client()
    upload(call, {"lost.sgf": lost_corner()}, games_only=True)
    server.kill_workers()
    call("POST", "games/player", json={"name": "Émile"})
    eventually(server.kill_workers)
    eventually(lambda: call("GET", "games").json()[0]["state"] != "waiting")
    (game,) = call("GET", "games").json()
    assert (game["state"], game["error"], len(game["moments"])) == ("read", "", 1)


def test_a_move_is_judged_though_the_readers_worker_is_killed(start, built):
    server = start(workspace=built)
    call = server.client()
    upload(call, {"a.sgf": three_in_a_row()})
    problem = call("GET", "next?mode=book&book=My problems").json()["id"]
    server.kill_workers()
    eventually(lambda: not server.kill_workers())
    with ThreadPoolExecutor() as thread:
        asked = thread.submit(call, "POST", f"problems/{problem}/reading", json={"moves": ["ba"]})
        eventually(server.kill_workers)
    assert asked.result().json()["verdict"] == "works"


@pytest.mark.parametrize("error", [Refused(413, "too much"), BadRecord("not SGF", "a.sgf: no")])
def test_an_error_comes_back_from_a_worker_as_it_was_raised(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


@pytest.mark.parametrize(
    ("error", "tries", "words"),
    [
        (BrokenProcessPool(), rounds.MOST_TRIES, "stopped 3 times"),
        (BoardlabError("bad input"), 1, "bad input"),
    ],
)
def test_a_task_that_always_fails_is_given_up_in_plain_words(error, tries, words):
    steps, failures = [], []

    def step(task):
        steps.append(task)
        raise error

    queue = rounds.Rounds(
        lambda: [] if failures else [1], step, lambda _, why: failures.append(why)
    )
    queue.start()
    eventually(lambda: failures)
    queue.stop()
    assert len(steps) == tries and words in failures[0] and "Broken" not in failures[0]
