"""A club: who may join, what each member may use, and what stays private."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from urllib3 import encode_multipart_formdata

from boardlab.core.io.archives import Member
from boardlab.core.web import processes
from boardlab.core.web.errors import Refused
from boardlab.core.web.site import Site
from boardlab.core.web.storage import guesses
from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.go.formats import ballots
from boardlab.go.study.background import reading
from boardlab.go.study.storage import importing, quota
from boardlab.go.study.storage.books import ORGANISER, Books
from boardlab.go.study.storage.history import History
from boardlab.go.study.storage.jobs import Request
from boardlab.go.study.uploads import contents, folders
from boardlab.go.study.uploads.summary import Summary
from tests.go.boards import read
from tests.go.study.samples import PASSWORD, member, newcomer, numbered, zipped
from tests.study_server import eventually
from tests.workspaces import boardlab, ok


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "study.db")) as opened:
        yield opened


@pytest.fixture
def ann(database):
    return database.insert("INSERT INTO users (name) VALUES ('ann')")


def commented(number, text):
    return numbered(number).replace("C[Correct]", f"C[Correct. {text}]")


def found_in(files):
    return contents.read(folders.in_memory(Member(n, text.encode()) for n, text in files.items()))


def test_joining_needs_the_code_which_outlasts_a_restart_and_can_be_withdrawn(start):
    server = start("--club")

    def join(name, code):
        given = newcomer(server, name) | {"join_code": code}
        return server.client()("POST", "account/register", json=given).status_code

    first = server.join_code
    assert [join("ann", code) for code in ("", "-", "é", first[:-1])] == [403] * 4
    server.kill()
    server.start()
    assert join("ann", f" {first.upper().replace('-', ' ')}") == 200
    second = boardlab("go", "join-code", "--new", "--db", server.db).out.strip()
    assert [join("ann", first), join("bob", first), join("bob", second)] == [403, 403, 200]


def test_wrong_passwords_stop_only_the_guesser_and_a_reset_lifts_that(start):
    server = start("--club")
    own_browser, _ = member(server, "ann"), member(server, "bob")

    def log_in(name, password, call=None, address="192.0.2.1"):
        given = {"name": name, "password": password}
        headers = {"X-Forwarded-For": address}
        return (call or server.client())("POST", "account/login", json=given, headers=headers)

    names = ["ann"] * 8 + ["nobody"] * 60
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda name: log_in(name, "a wrong guess").status_code, names))
    assert sorted(replies[:8]) == [401] * 5 + [429] * 3
    right = PASSWORD["password"]
    assert log_in("ann", right).status_code == 429
    assert log_in("ann", right, address="192.0.2.2").ok
    assert log_in("ann", right, own_browser).ok
    assert log_in("bob", right).ok
    member(server, "cy")
    assert log_in("ann", boardlab("go", "reset-password", "ann", "--db", server.db).out.strip()).ok


def test_a_guesser_with_many_addresses_is_stopped_and_the_owners_browser_is_not():
    limit = guesses.Guesses()
    for address in range(guesses.TRIES_BY_STRANGERS):
        limit.count("ann", str(address), is_stranger=True)
    with pytest.raises(Refused, match="Too many"):
        limit.count("ann", "another", is_stranger=True)
    token = guesses.new_device_token("ann's hash")
    assert limit.count("ann", token, is_stranger=False)
    assert [guesses.is_device_of(token, h) for h in ("ann's hash", "bob's hash")] == [True, False]


def test_each_member_has_their_own_share_of_the_readers_queue(built):
    queue = reading.ReaderQueue(built.path, "reader")
    try:
        for number in range(reading.MOST_WAITING):  # The worker is still starting.
            queue.ask(reading.reply_to, (read(numbered(number)), ()), 1)
        with pytest.raises(Refused, match="your other moves"):
            queue.ask(reading.reply_to, (read(numbered(100)), ()), 1)
        assert queue.ask(reading.reply_to, (read(numbered(100)), ()), 2).result().verdict
    finally:
        processes.stop_all()


def test_texts_and_names_over_their_limits_are_skipped_by_name():
    long_line = "".join(f"(;B[aa]C[{'x' * 9000}])" for _ in range(150))
    found = found_in(
        {
            "fits.sgf": commented(1, "x" * 9000),
            "comment.sgf": commented(2, "x" * 10_000),
            "prompt.sgf": numbered(3).replace("SZ[13]", f"SZ[13]C[{'x' * 10_001}]"),
            "lines.sgf": numbered(4).partition(";B[")[0] + long_line + ")",
            f"{'n' * 500}.sgf": numbered(5),
        }
    )
    assert [json.loads(each.details)["name"] for each in found.problems] == ["fits.sgf"]
    assert [fault.reason for fault in found.skipped] == ["too large"] * 4
    assert "comment.sgf: a comment has 10,009 characters" in str(found.skipped[0])


def test_a_member_keeps_only_so_much_and_the_organiser_has_no_limit(database, ann, monkeypatch):
    def add(owners, numbers, replace=False):
        found = found_in({f"B/{n}.sgf": numbered(n) for n in numbers})
        importing.store(database, found, importing.Destination(owners, replace=replace))

    monkeypatch.setattr(quota, "MEMBER_BYTES", 10 * quota.PROBLEM_BYTES)
    add([ann], range(6))
    with pytest.raises(Refused, match="A member may keep"):
        add([ann], range(6, 12))
    assert Books(database, [ann]).sizes() == {"B": 6}
    monkeypatch.setattr(quota, "MEMBER_BYTES", quota.PROBLEM_BYTES)
    add([ann], range(3), replace=True)  # Whoever is over the limit can still cut down.
    add(ORGANISER, range(20))
    assert [Books(database, owners).sizes() for owners in ([ann], ORGANISER)] == [
        {"B": 3},
        {"B": 20},
    ]


def test_unfinished_uploads_cannot_swell_the_database(built, database, ann, monkeypatch):
    """The worker's step runs here, where the limit can be made small."""
    monkeypatch.setattr(quota, "MEMBER_BYTES", 100_000)
    monkeypatch.setattr(processes, "database", lambda _: database)
    monkeypatch.setattr(processes.Workers, "submit", lambda _, *call: here.submit(*call))
    site = Site(built.path, database, club=True)
    study = site.parts["go"]
    archive = zipped({f"{n}.sgf": commented(n, "x" * 9000) for n in range(10)})
    body, kind = encode_multipart_formdata({"files": ("many.zip", archive)})
    options = {"book": None, "replace": False, "games_only": False}
    request = Request(label="many", content_type=kind, owners=[ann], **options)
    job = study.importer.begin(request, body)
    with pytest.raises(Refused, match="unfinished uploads may hold"):
        study.importer.begin(request, body)
    with ThreadPoolExecutor(1) as here, site.working():
        assert "once unpacked" in eventually(lambda: study.importer.jobs.find(job).error)
    assert database.rows("SELECT * FROM job_problems") == []


def test_the_export_of_votes_leaves_out_private_problems_and_all_comments(
    database, ann, built, index_of_best, tmp_path
):
    def stored(owners, number, **about):
        new = contents.new_problem(read(commented(number, "secret")), "B", name="a", **about)
        Books(database, owners).add([new], Summary())
        return new.problem

    indexed = index_of_best.problems[0]["id"]
    shared = stored(ORGANISER, 1)
    private = stored([ann], 2)
    from_a_game = stored([LOCAL_USER], 3, origin={"game": 1})
    for problem in (shared, private, from_a_game):
        History(database).vote(ann, (problem, indexed), 1)
    export = ("go", "export-votes", "--db", database.path, "--out", out := tmp_path / "votes.jsonl")
    for run in (boardlab, built.boardlab):
        assert "left out 2" in ok(run(*export))
    votes, problems = ballots.read(out)
    assert (votes, set(problems)) == ([(*sorted((shared, indexed)), ann, True)], {shared, indexed})
    assert "secret" not in out.read_text() and problems[shared].solutions()
    out.write_text("my notes")
    assert "not replaced" in boardlab(*export).error and out.read_text() == "my notes"
