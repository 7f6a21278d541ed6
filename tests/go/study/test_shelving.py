"""Which book an import goes into, and what it may cost the books that are there."""

import json
import os
import pty
import subprocess
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from urllib3 import encode_multipart_formdata

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.core.web import forms
from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.go.study.storage import importing
from boardlab.go.study.storage.books import ORGANISER, Books
from boardlab.go.study.uploads import contents, folders
from boardlab.go.study.uploads.summary import KEPT, OVERWRITTEN, REMOVED, TWO_ANSWERS
from tests.go.study.samples import numbered, written, zipped
from tests.study_server import begin_upload, eventually, upload, upload_state
from tests.workspaces import boardlab, environment, ok


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "study.db")) as opened:
        yield opened


def add(database, files, book=None, replace=False, owners=ORGANISER):
    """Import a dict of files as an upload does, or a list of paths as the command does."""
    if isinstance(files, dict):
        data = {n: each.encode() if isinstance(each, str) else each for n, each in files.items()}
        chosen = folders.in_memory(map(Member._make, data.items()))
    else:
        chosen = folders.on_disk(files)
    destination = importing.Destination(owners, book is not None, replace)
    return importing.store(database, contents.read(chosen, book), destination)


def shelved(database, owners=ORGANISER):
    books = Books(database, owners)
    return {title: list(books.names(title).values()) for title in books.sizes()}


def pair(volume, folder=""):
    """Two problems of one volume, under the names that every volume uses."""
    return {f"{folder}{n}.sgf": numbered(10 * volume + n) for n in (1, 2)}


def by_cause(groups):
    return {group.cause: group.examples for group in groups}


PAIR = ["1.sgf", "2.sgf"]


@pytest.mark.parametrize("name", ["easy", "easy.zip"])
@pytest.mark.parametrize("is_at_once", [True, False])
def test_collections_of_one_name_from_two_volumes_stay_apart(database, tmp_path, name, is_at_once):
    for n in (1, 2):
        files = {name: zipped(pair(n))} if name.endswith(".zip") else pair(n, "easy/")
        written(tmp_path / f"Vol.{n}", files)
    paths = [tmp_path / f"Vol.{n}" / name for n in (1, 2)]
    for _ in range(2):
        for chosen in [paths] if is_at_once else [[path] for path in paths]:
            add(database, chosen)
        first = "Vol.1 / easy" if is_at_once else "easy"
        assert shelved(database) == {first: PAIR, "Vol.2 / easy": PAIR}
    assert add(database, paths[1:], replace=True).removed == 0


def test_uploaded_folders_of_one_name_stay_apart_unless_one_carries_on_the_other(database):
    for volume in (1, 2, 3, 2):
        add(database, pair(volume, "easy/"))
    add(database, {"easy/3.sgf": numbered(13)})
    assert shelved(database) == {"easy": [*PAIR, "3.sgf"], "easy (2)": PAIR, "easy (3)": PAIR}


def test_a_members_other_folder_does_not_mix_with_the_clubs_book(database):
    member = (database.insert("INSERT INTO users (name) VALUES ('ann')"),)
    add(database, pair(1, "easy/"))
    add(database, pair(2, "easy/"), owners=member)
    assert shelved(database, member) == {"easy (2)": PAIR}
    for title in ("easy", "In the index"):
        with pytest.raises(Refused, match="already a book"):
            Books(database, member).rename("easy (2)", title, {"In the index"})


def test_collections_under_one_name_follow_each_other(database):
    first, second = ({f"Vol.{n}.zip": zipped(pair(n))} for n in (1, 2))
    add(database, first | second, book="At once")
    for files in (first, second, second, pair(3)):
        add(database, files, book="In turn")
    assert shelved(database) == {
        "At once": [f"Vol.{n}/{name}" for n in (1, 2) for name in PAIR],
        "In turn": [f"{part}{name}" for part in ("", "part (2)/", "Vol.2/") for name in PAIR],
    }


def test_a_replaced_folder_keeps_its_book_though_every_position_is_new(database, tmp_path):
    for volume in (1, 2):
        written(tmp_path, pair(volume, "Cho/"))
        summary = add(database, [tmp_path / "Cho"], replace=True)
    assert by_cause(summary.losses) == {REMOVED: ["Cho, 1.sgf", "Cho, 2.sgf"]}
    assert shelved(database) == {"Cho": PAIR}


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["whole", "cut", "empty", "bare", "gone"]), min_size=4, max_size=4))
def test_a_replace_loses_only_problems_whose_files_are_gone_and_names_them(tmp_path_factory, fates):
    old = {f"{n}.sgf": numbered(n) for n in range(4)}
    new = {}
    for (name, text), fate in zip(old.items(), fates, strict=True):
        bare = text.partition(";B[")[0] + ")"
        if fate != "gone":
            new[name] = {"whole": text, "cut": text[:-1], "empty": "", "bare": bare}[fate]
    gone = sorted(old.keys() - new.keys())
    with closing(Database(tmp_path_factory.mktemp("replace") / "db")) as database:
        add(database, old, book="B")
        before = {row[0] for row in database.rows("SELECT details FROM imports")}
        try:
            lost = by_cause(add(database, new, book="B", replace=True).losses).get(REMOVED, [])
        except BoardlabError:
            assert {"cut", "empty"} & set(fates)
            lost = []
        after = {row[0] for row in database.rows("SELECT details FROM imports")}
    assert lost == sorted(f"B, {json.loads(each)['name']}" for each in before - after)
    assert lost in ([], [f"B, {name}" for name in gone])


@pytest.mark.parametrize("lines", ["", "(;B[ba])(;B[aa])"], ids=["no answer", "a guess"])
def test_a_marked_answer_outlasts_a_replace_by_a_file_that_marks_none(database, lines):
    add(database, {"1.sgf": numbered(1)}, book="B")
    before = database.rows("SELECT details FROM imports")
    summary = add(database, {"1.sgf": f"{numbered(1).partition(';B[')[0]}{lines})"}, "B", True)
    assert by_cause(summary.warnings)[KEPT] == ["B: 1.sgf"]
    assert database.rows("SELECT details FROM imports") == before


def test_both_files_are_named_when_one_position_has_two_answers(database):
    summary = add(
        database, {"a.sgf": numbered(1), "b.sgf": numbered(1, "ba"), "c.sgf": numbered(1)}
    )
    assert by_cause(summary.warnings) == {
        TWO_ANSWERS: ["My problems: b.sgf is left out, and a.sgf is used"]
    }
    summary = add(database, {"d.sgf": numbered(1, "ca")})
    assert by_cause(summary.losses) == {OVERWRITTEN: ["My problems, a.sgf, by the new d.sgf"]}


def test_the_command_refuses_unreadable_files_and_names_a_loss_before_it_asks(built, tmp_path):
    whole = {f"{n}.sgf": numbered(n) for n in range(10)}
    cut = {name: text[:-1] for name, text in list(whole.items())[3:]}
    archives = {"whole": whole, "cut": whole | cut, "short": {"0.sgf": numbered(0)}}
    written(tmp_path, {f"{name}.zip": zipped(files) for name, files in archives.items()})
    db = ("--db", tmp_path / "db")

    def replace(name):
        return ("go", "import", tmp_path / f"{name}.zip", "--book", "B", "--replace", *db)

    ok(built.boardlab(*replace("whole")))
    refusal = built.boardlab(*replace("cut"), "--yes").error
    assert all(name in refusal for name in cut)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    command = ["boardlab", "--workspace", built.path, *replace("short")]
    asked = subprocess.run(command, stdin=terminal, env=environment(), capture_output=True)
    os.close(keyboard), os.close(terminal)
    assert 0 < asked.stderr.find(b"B, 9.sgf") < asked.stderr.find(b"Go on?")
    assert boardlab("go", "books", *db, "--json").json == [{"name": "B", "problems": 10}]
    renaming = built.boardlab("go", "books", "--rename", "B", "Generated problems", *db)
    assert "already a book" in renaming.error


def test_an_upload_waits_for_consent_and_asks_again_if_it_would_lose_more(start):
    call = start().client()

    def outcome(job):
        eventually(lambda: upload_state(call, job)["state"] not in ("reading", "embedding"))
        ended = upload_state(call, job)
        return ended["state"], [loss["examples"] for loss in ended["summary"]["losses"]]

    upload(call, pair(1), book="B", ask=True)
    spoiled = begin_upload(call, pair(1) | {"2.sgf": "(;AB["}, book="B", replace=True)
    assert outcome(spoiled) == ("failed", []) and "2.sgf" in upload_state(call, spoiled)["error"]
    job = begin_upload(call, {"1.sgf": numbered(11)}, book="B", replace=True, ask=True)
    assert outcome(job) == ("asking", [["B, 2.sgf"]])
    upload(call, {"3.sgf": numbered(3)}, book="B")
    for state in ("asking", "done"):
        assert call("GET", "books/own?book=B").json()["names"] == [*PAIR, "3.sgf"]
        assert call("POST", f"uploads/{job}/consent").ok
        assert outcome(job) == (state, [["B, 2.sgf", "B, 3.sgf"]])
    assert call("GET", "books/own?book=B").json() == {"names": ["1.sgf"], "others": 0}
    renaming = {"book": "B", "title": "Generated problems"}
    assert call("PATCH", "books", json=renaming).status_code == 409


def test_a_form_gives_back_its_names_and_bytes_and_one_cut_short_is_refused():
    names = ['死活 "vol" 1/a.sgf', "100%25; a=b/é.sgf", " =?utf-8?q?a?= /it's\n.sgf"]
    files = [Member(name, b"\r\n--\xff\r" * n) for n, name in enumerate([*names, *["a"] * 1200])]
    body, kind = encode_multipart_formdata([("files", tuple(file)) for file in files])
    assert forms.files(kind, body) == files
    for damaged in (body[:-60], b"", b"not a form--"):
        with pytest.raises(BoardlabError, match="The upload"):
            forms.files(kind, damaged)
