"""Books: what an upload and `go import` make of files, and putting it right afterwards."""

import os
import pty
import signal
import subprocess

import pytest

from boardlab.core.io.archives import Member
from boardlab.go.study.coaching import books as bookcase
from boardlab.go.study.uploads import contents, folders
from tests.go.study.samples import GAME, OLD_GAME, PROBLEM, member, numbered, written, zipped
from tests.study_server import begin_upload, eventually, upload, upload_state
from tests.workspaces import boardlab, environment

COLLECTION = {
    **{f"Shelf/A/{n:02}.sgf": numbered(n) for n in (12, 1, 100, 2)},
    "Shelf/B/part 10/a.sgf": numbered(21),
    "Shelf/B/part 2/z.sgf": numbered(1),
    "Shelf/Vol.1.zip": zipped({"1.sgf": numbered(31), "2.sgf": numbered(32)}),
    "Shelf/Vol.2.zip": zipped({"1.sgf": numbered(41)}),
    "Shelf/Vol.3.zip": zipped({"problems/1.sgf": numbered(51)}),
    "Shelf/Vol.4.zip": zipped({"problems/1.sgf": numbered(61)}),
    "Shelf/Émile's.sgf": numbered(71),
    "Shelf/games.sgf": GAME + OLD_GAME,
    "Shelf/broken.sgf": "not SGF",
    "Shelf/broken too.sgf": "",
    "Shelf/cut.zip": zipped({"1.sgf": PROBLEM})[:40],
    "Shelf/notes.txt": "",
    "Shelf/.git/hidden.sgf": numbered(81),
}


def sizes(call):
    return {b["title"]: b["problems"] for b in call("GET", "books").json() if b["may_change"]}


def contents_of(call, book):
    """In the order that they are served."""
    found, after = [], ""
    for _ in range(next(b["problems"] for b in call("GET", "books").json() if b["title"] == book)):
        after = call("GET", "next", params={"mode": "book", "book": book, "after": after})
        after = after.json()["id"]
        found.append(call("GET", f"problems/{after}", params={"book": book}).json())
    return found


def answer(call, problem):
    return call("GET", f"problems/{problem}").json()["tree"][0][2]


def test_an_upload_and_the_command_make_the_same_books(start, built, tmp_path):
    call = start().client()
    uploaded = upload(call, COLLECTION)
    written(tmp_path, COLLECTION)
    other = ("--db", tmp_path / "other.db", "--json")
    imported = built.boardlab("go", "import", tmp_path / "Shelf", *other).json
    listed = {book["name"]: book["problems"] for book in boardlab("go", "books", *other).json}
    volumes = {"Vol.1": 2, "Vol.2": 1, "Vol.3 / problems": 1, "Vol.4 / problems": 1}
    assert list(listed.items()) == list(sizes(call).items())
    assert listed == {"A": 4, "B": 2, "Shelf": 1} | volumes
    for summary in (uploaded, imported):
        assert (summary["added"], summary["duplicates"], summary["games"]) == (12, 0, 2)
        causes = {each["cause"]: each["count"] for each in summary["skipped"]}
        assert causes == {"not SGF": 2, folders.BAD_FILE: 1, folders.OTHER_FILE: 1}
    names = {book: [each["name"] for each in contents_of(call, book)] for book in listed}
    assert names["A"] == ["01.sgf", "02.sgf", "12.sgf", "100.sgf"]
    assert (names["B"], names["Shelf"]) == (["z.sgf", "a.sgf"], ["Émile's.sgf"])
    assert contents_of(call, "B")[0]["also_in"] == "A, 01.sgf"
    assert [game["state"] for game in call("GET", "games").json()] == ["offered"] * 2
    again = upload(call, COLLECTION)
    assert (again["added"], again["duplicates"], sizes(call)) == (0, 12, listed)
    upload(call, {"Vol.5.zip": zipped({"A/1.sgf": numbered(91)})})
    assert sizes(call) == listed | {"Vol.5 / A": 1}


def test_a_corrected_file_replaces_the_answer_and_a_bare_copy_does_not(start):
    call = start().client()
    upload(call, {"Cho/1.sgf": numbered(1), "Cho/2.sgf": numbered(2)})
    first = contents_of(call, "Cho")[0]["id"]
    summary = upload(call, {"Cho/1.sgf": numbered(1, "ba"), "Cho/2.sgf": numbered(2)})
    assert (summary["added"], summary["replaced"], summary["duplicates"]) == (0, 1, 1)
    assert (answer(call, first), sizes(call)) == ("ba", {"Cho": 2})
    bare = numbered(1).partition(";B[")[0] + ")"
    assert upload(call, {"Cho/1.sgf": bare, "Bare/1.sgf": bare})["replaced"] == 0
    assert answer(call, first) == "ba"
    assert upload(call, {"fixed.sgf": numbered(1, "ca")})["replaced"] == 1
    assert contents_of(call, "Cho")[0]["tree"][0][2] == "ca"
    call("DELETE", "books", params={"book": "My problems"})
    assert answer(call, first) == "ba"


def test_history_and_votes_outlast_renaming_replacing_and_removing(start):
    call = start().client()
    files = {f"Cho/{n}.sgf": numbered(n) for n in (1, 2, 3)}
    upload(call, files | {"Other/1.sgf": numbered(9)})
    first, second, _ = (each["id"] for each in contents_of(call, "Cho"))
    other = call("GET", f"problems/{first}/similar").json()[0]["id"]
    call("POST", "attempts", json={"key": "a", "problem": first, "solved": False})
    call("PUT", "votes", json={"problem": first, "other": other, "vote": 1})
    rating = call("GET", "me").json()["rating"]
    renamings = [("Cho", "Other"), ("Cho", " "), ("Generated problems", "X"), ("Cho", "Cho 1")]
    replies = [call("PATCH", "books", json={"book": a, "title": b}) for a, b in renamings]
    assert [reply.status_code for reply in replies] == [409, 422, 404, 200]
    assert call("GET", "history").json()["attempts"][0]["name"] == "Cho 1, 1.sgf"
    call("DELETE", "books", params={"book": "Cho 1", "problem": second})
    assert sizes(call) == {"Cho 1": 2, "Other": 1}
    assert upload(call, {"x.sgf": "not SGF"}, book="Cho 1", replace=True)["removed"] == 0
    assert upload(call, {"x.sgf": numbered(4)}, book="Cho 1", replace=True)["removed"] == 2
    call("DELETE", "books", params={"book": "Cho 1"})
    assert call("GET", f"problems/{first}").status_code == 404
    progress = call("GET", "progress").json()
    assert (sizes(call), progress["missed"], progress["rating"]) == ({"Other": 1}, 0, rating)
    upload(call, files)
    assert [miss["id"] for miss in call("GET", "progress").json()["misses"]] == [first]
    assert call("GET", f"problems/{first}/similar").json()[0]["vote"] == 1


def test_the_command_changes_books_under_a_running_app_and_asks_a_person_first(
    start, built, tmp_path
):
    server = start()
    call, db = server.client(), ("--db", server.db, "--json")
    upload(call, {"Uploaded/1.sgf": numbered(9)})
    written(tmp_path, {f"Cho/{part}/1.sgf": numbered(n) for n, part in enumerate("abc")})
    built.boardlab("go", "import", tmp_path / "Cho", "--book", "All", *db)
    assert "several" in boardlab("go", "books", "--remove", "All", "--problem", "1.sgf", *db).error
    assert "no book" in boardlab("go", "books", "--remove", "None", *db).error
    assert "from 1 to" in boardlab("go", "books", "--rename", "All", " ", *db).error
    boardlab("go", "books", "--remove", "All", "--problem", "b/1.sgf", *db)
    after = boardlab("go", "books", "--rename", "Uploaded", "Mine", *db).json
    assert after == [{"name": "All", "problems": 2}, {"name": "Mine", "problems": 1}]
    replaced = built.boardlab("go", "import", tmp_path / "Cho/b", "--book=All", "--replace", *db)
    assert (replaced.json["removed"], sizes(call)) == (2, {"All": 1, "Mine": 1})
    for typed, left in ((b"n\n", ["All", "Mine"]), (b"y\n", ["Mine"])):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed)
        command = ["boardlab", "go", "books", "--remove", "All", *db]
        done = subprocess.run(command, stdin=terminal, env=environment(), capture_output=True)
        assert b"History and votes are kept" in done.stderr and list(sizes(call)) == left
        os.close(keyboard), os.close(terminal)


def test_an_organisers_import_joins_a_members_copy_and_only_the_copy_is_theirs(
    start, built, tmp_path
):
    server, files = start("--club"), {f"Cho/{n}.sgf": numbered(n) for n in range(10)}
    ann, bob = member(server, "ann"), member(server, "bob")
    job = begin_upload(ann, files)
    assert bob("GET", "uploads").json() == [] and bob("DELETE", f"uploads/{job}").ok
    eventually(lambda: upload_state(ann, job)["state"] == "done")
    for each in contents_of(ann, "Cho")[:2]:
        ann("POST", "attempts", json={"key": each["id"], "problem": each["id"], "solved": True})
    written(tmp_path, files)
    built.boardlab("go", "import", tmp_path / "Cho", "--db", server.db)
    shown = [call("GET", "books").json()[-1] for call in (ann, bob)]
    assert [(b["tried"], b["problems"], b["may_change"]) for b in shown] == [
        (2, 10, True),
        (0, 10, False),
    ]
    similar = [match["id"] for match in ann("GET", f"problems/{each['id']}/similar").json()]
    assert len({each["id"], *similar}) == 7
    assert bob("DELETE", "books", params={"book": "Cho"}).status_code == 404
    upload(ann, {"Cho/1.sgf": numbered(1, "ba")})
    assert [answer(call, each["id"]) for call in (ann, bob)] == ["ba", "aa"]
    ann("DELETE", "books", params={"book": "Cho"})
    assert (len(contents_of(ann, "Cho")), answer(ann, each["id"])) == (10, "aa")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_an_upload_goes_on_after_a_restart(start, how):
    server = start()
    call = server.client()
    job = begin_upload(call, {f"Big/{n}.sgf": numbered(n) for n in range(400)})
    done = eventually(lambda: upload_state(call, job)["done"])
    server.kill(how)
    server.start()
    assert upload_state(call, job)["done"] >= done
    eventually(lambda: upload_state(call, job)["state"] == "done")
    assert (upload_state(call, job)["summary"]["added"], sizes(call)) == (400, {"Big": 400})


def test_a_cancelled_upload_adds_nothing_and_one_whose_worker_is_killed_goes_on(start):
    server = start()
    call = server.client()
    cancelled = begin_upload(call, {f"Gone/{n}.sgf": numbered(n) for n in range(2000)})
    call("DELETE", f"uploads/{cancelled}")
    job = begin_upload(call, {f"Big/{n}.sgf": numbered(n) for n in range(400)})
    eventually(lambda: upload_state(call, job)["done"])
    assert server.kill_workers()
    eventually(lambda: upload_state(call, job)["state"] != "embedding")
    assert (upload_state(call, job)["error"], sizes(call)) == ("", {"Big": 400})
    assert call("POST", "uploads", data=b"x").status_code == 415


def test_the_files_of_one_upload_share_a_limit(monkeypatch):
    monkeypatch.setattr(folders, "MAX_EXPANDED_BYTES", 1 << 20)
    files = [Member(f"{n}.zip", zipped({"a.sgf": PROBLEM + " " * 600_000})) for n in range(3)]
    found = contents.read(folders.in_memory(files))
    assert len(found.problems) == 1 and "expands to over 1 MB" in str(found.skipped[-1])


def test_a_problem_that_the_index_holds_once_stands_in_each_of_its_books():
    rows = [
        {"id": "a", "title": "Classic", "name": "problem 1", "also_in": "Guru, weekly, g-12.sgf"},
        {"id": "b", "title": "Guru, weekly", "name": "g-100.sgf", "also_in": ""},
        {"id": "c", "title": "Guru, weekly", "name": "g-02.sgf", "also_in": ""},
    ]
    listings = bookcase.of_index([row | {"chapter": "", "terms": row["title"]} for row in rows])
    book = bookcase.Bookcase(listings).book("Guru, weekly", 1)
    assert [(each.id, each.terms) for each in book] == [(name, "Guru, weekly") for name in "cab"]


def test_a_members_problems_follow_the_shared_ones_that_have_the_same_names():
    listings = [
        bookcase.Listing(f"{owner}-{name}", "easy", name, "", "", name, owner, is_import=True)
        for owner in (2, bookcase.SHARED)
        for name in "12"
    ]
    book = bookcase.Bookcase(listings).book("easy", 2)
    assert [each.id for each in book] == ["0-1", "0-2", "2-1", "2-2"]


def test_go_game_gurus_problems_are_all_kept(mirrored):
    archive = mirrored("eee12b2e39d59dbe81a8b9eaa7d4f103978d9224.tar.gz")
    found = contents.read(folders.on_disk([archive]))
    assert (len({each.problem for each in found.problems}), found.games) == (422, [])
    assert {each.book for each in found.problems} == {"easy", "intermediate", "hard", "other"}
