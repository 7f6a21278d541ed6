"""How weak spots are named, and how reviews outlast the index."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from boardlab.go.formats import columns
from boardlab.go.similarity.index import index_path
from boardlab.go.study.coaching.kinds import kind
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.routes.progress_view import NO_MISS, progress
from tests.go.boards import read
from tests.go.study.samples import PROBLEM, three_in_a_row
from tests.study_server import upload
from tests.workspaces import boardlab, ok

CORNER = read(three_in_a_row(";B[ba]"))


def row(chapter, record=CORNER, number=0, region=0):
    card = {"name": "game 020e0d95", "title": "Book", "grade": "15k", "rank_is_estimate": False}
    place = {"id": str(number), "region": region, "x": 0.5, "y": 0.5, "rank": 15}
    return card | place | {"chapter": chapter, "has_answer": True} | columns.problem_row(record)


@pytest.mark.parametrize(
    ("chapter", "record", "name"),
    [
        ("Kill with a sacrifice", CORNER, "Kill with a sacrifice"),
        ("Vol. 2 / Snapback", CORNER, "Snapback"),
        ("Live", CORNER, "Living in the corner"),
        ("hard", CORNER, "Defending in the corner"),
        ("Vol. 1 / Part 3", replace(CORNER, to_play="W"), "Attacking in the corner"),
        ("", read("(;SZ[19]AB[jb]AW[jc]C[Kill the group.];B[ja])"), "Killing on the side"),
        ("", read("(;SZ[19]AB[jj]AW[jk]C[Save the group.];B[ij])"), "Living in the centre"),
    ],
)
def test_a_kind_is_never_named_after_a_level_or_a_volume(chapter, record, name):
    assert kind(row(chapter, record)) == name


def test_a_region_is_named_by_what_was_missed_in_it_and_comes_first():
    chapters = 8 * ["Ladders"] + 2 * ["Snapback"] + 5 * ["Nets"]
    rows = [row(each, number=at, region=at // 10) for at, each in enumerate(chapters)]
    shelf = Shelf(rows, np.zeros(15, int), {"blend": np.ones((15, 1), np.float32)})
    student = Student(1, 15)
    for problem, solved in (("0", True), ("8", False), ("9", False)):
        student.add({"problem": problem, "solved": solved, "rank": 15, "at": 0})
    missed, other = progress(shelf, student, 0, 60).regions
    assert (missed.label, missed.missed, missed.tried, missed.example.id) == ("Snapback", 2, 3, "9")
    assert other.label == NO_MISS


def miss(call, problem):
    assert call("POST", "attempts", json={"key": problem, "problem": problem, "solved": False}).ok


def test_a_due_review_outlasts_its_problems_place_in_the_index(start, best_only, index_of_best):
    server = start()
    call, (lost, *rest) = server.client(), index_of_best.problems
    miss(call, lost["id"])

    def restart_with(index):
        server.kill()
        index.save(index_path(best_only.path))
        with closing(sqlite3.connect(server.db)) as database, database:
            database.execute("UPDATE attempts SET at = at - 3600")
        server.start()
        assert call("GET", "progress").json()["due"] == 1
        assert call("GET", "next").json()["id"] == lost["id"]
        return call("GET", f"problems/{lost['id']}").json()

    blocks = {name: block[1:] for name, block in index_of_best.blocks.items()}
    without = replace(index_of_best, problems=rest, blocks=blocks)
    kept = restart_with(without)
    assert (kept["title"], kept["terms"]) == ("Kept for review", lost["terms"])
    back = restart_with(index_of_best)
    assert (back["title"], back["also_in"], back["tree"]) == (lost["title"], "", kept["tree"])
    assert restart_with(without) == kept


def test_a_restored_review_is_kept_though_the_index_has_changed_since_the_backup(
    start, best_only, index_of_best, tmp_path
):
    server = start()
    call, (lost, *rest) = server.client(), index_of_best.problems
    miss(call, lost["id"])
    ok(boardlab("backup", tmp_path / "backup", "--db", server.db))
    server.kill()
    blocks = {name: block[1:] for name, block in index_of_best.blocks.items()}
    replace(index_of_best, problems=rest, blocks=blocks).save(index_path(best_only.path))
    server.start()
    ok(boardlab("restore", tmp_path / "backup", "--db", server.db))
    (kept,) = call("GET", "progress").json()["misses"]
    assert (kept["id"], kept["title"]) == (lost["id"], "Kept for review")


def test_progress_counts_the_reviews_of_a_removed_book(start):
    call = start().client()
    upload(call, {"a.sgf": PROBLEM})
    miss(call, call("GET", "next?mode=book&book=My problems").json()["id"])
    assert call("DELETE", "books", params={"book": "My problems"}).ok
    shown = call("GET", "progress").json()
    assert (shown["missed"], shown["unavailable"]) == (0, 1)


def test_the_answer_in_an_older_index_is_not_shown(start, best_only, index_of_best):
    first, *rest = index_of_best.problems
    old = first | {"prompt": "Black to play.\nFrom 11.sgf, where move 211 was M9."}
    replace(index_of_best, problems=[old, *rest]).save(index_path(best_only.path))
    assert start().client()("GET", f"problems/{old['id']}").json()["prompt"] == "Black to play."
