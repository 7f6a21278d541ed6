"""Other people's files are downloaded when first wanted, and done without when they cannot be."""

import hashlib
import json
import shutil

import pytest

from boardlab.core.base.packaged import packaged_folder
from boardlab.core.io import first_use
from boardlab.go.similarity.downloaded_books import DownloadedBooks
from boardlab.go.similarity.library import Library
from boardlab.scrabble.formats import cached_lists
from tests.conftest import MIRROR
from tests.go.study.samples import PROBLEM
from tests.study_server import Server, eventually
from tests.workspaces import Workspace


def source(mirror, name, text):
    (mirror / "files.invalid").mkdir(parents=True, exist_ok=True)
    (mirror / "files.invalid" / name).write_text(text)
    file = {
        "url": f"https://files.invalid/{name}",
        "sha256": hashlib.sha256(text.encode()).hexdigest(),
    }
    return {"terms": f"the terms of {name}", "files": [file]}


@pytest.fixture
def resources(tmp_path):
    """The packaged model's, with a list of our own to download."""
    folder = shutil.copytree(packaged_folder("scrabble") / "best/resources", tmp_path / "resources")
    sources = {"words": source(tmp_path / "mirror", "words.txt", "QI\nZYXWV\n")}
    (folder / first_use.FILE).write_text(json.dumps(sources))
    return folder


def test_word_lists_wait_for_a_connection_and_are_then_kept(
    resources, downloading, unreachable, tmp_path, capsys
):
    def words(mirror):
        downloading(mirror)
        return cached_lists.of_promoted(resources, may_download=True).open.words

    offline = words(unreachable)
    assert "QUIZ" in offline and "ZYXWV" not in offline
    assert capsys.readouterr().err.count("A network connection would add") == 1
    assert "ZYXWV" in words(tmp_path / "mirror")
    assert "the terms of words.txt" in capsys.readouterr().err
    assert "ZYXWV" in words(unreachable) and capsys.readouterr().err == ""


def test_a_damaged_list_in_the_cache_is_made_again(resources, downloading, tmp_path):
    downloading(tmp_path / "mirror")
    path = cached_lists.of_promoted(resources, may_download=True).open.path
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    assert cached_lists.of_promoted(resources, may_download=True).open.path.read_bytes() == whole


def test_a_download_with_another_digest_is_named_and_not_used(
    resources, downloading, tmp_path, capsys
):
    (tmp_path / "mirror/files.invalid/words.txt").write_text("QI\nZZZZZ\n")
    downloading(tmp_path / "mirror")
    assert "ZZZZZ" not in cached_lists.of_promoted(resources, may_download=True).open.words
    assert "do not match the digest" in capsys.readouterr().err


def test_downloaded_books_are_graded_placed_and_kept(downloading, unreachable, tmp_path):
    sources = {"gogameguru": source(tmp_path / "mirror", "easy.sgf", PROBLEM)}
    (tmp_path / "listing.json").write_text(json.dumps({"sources": sources, "serve": []}))
    library = Library(model="packaged")
    downloading(unreachable)
    books = DownloadedBooks(library.embedder, library.index, tmp_path / "listing.json")
    with pytest.raises(first_use.Unavailable, match="connection would add the classical books"):
        books.make()
    downloading(tmp_path / "mirror")
    assert books.is_wanted() and books.make() == 1 and not books.is_wanted()
    (row,) = books.indexed().problems
    assert (row["title"], row["terms"]) == ("Go Game Guru", "the terms of easy.sgf")
    assert row["rank_is_estimate"] and 0 <= row["x"] <= 1


def test_with_no_network_the_app_serves_its_own_problems_and_says_what_is_missing(
    downloading, unreachable, tmp_path
):
    downloading(unreachable)
    server = Server(Workspace(tmp_path), tmp_path / "study.db", is_default=True)
    call = server.client()
    try:
        eventually(
            lambda: "A network connection would add" in call("GET", "me").json()["downloads"]
        )
        assert sum(book["problems"] for book in call("GET", "books").json()) > 2000
    finally:
        server.kill()


@pytest.mark.slow
def test_the_real_books_reach_the_running_app(mirrored, downloading, tmp_path):
    downloading(MIRROR)
    server = Server(Workspace(tmp_path), tmp_path / "study.db", is_default=True)
    call = server.client()
    try:
        assert "in the background" in call("GET", "me").json()["downloads"]
        eventually(lambda: not call("GET", "me").json()["downloads"], seconds=900)
        books = {book["title"]: book for book in call("GET", "books").json()}
        assert len(books) == 9 and "CC BY-NC-SA" in books["Go Game Guru"]["terms"]
        problem = call("GET", "next?mode=book&book=Go Game Guru").json()["id"]
        assert len(call("GET", f"problems/{problem}/similar").json()) == 6
    finally:
        server.kill()
