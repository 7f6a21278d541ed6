"""What the database keeps of a user's misses, across releases and indexes."""

import json
import sqlite3
from contextlib import closing

import pytest

from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.go.formats import columns
from boardlab.go.record import ROOT, from_sgf_point
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.missed_problems import MissedProblems
from boardlab.go.study.uploads.contents import new_problem
from boardlab.go.study.uploads.summary import Summary
from tests.go.boards import read
from tests.go.study.samples import three_in_a_row
from tests.paths import ROOT as REPOSITORY


@pytest.mark.parametrize("played", ["ii", "hh"])
def test_a_miss_of_schema_2_is_one_wrong_line_of_its_problem(played, tmp_path):
    """The stored problem has a line for `ii`, and none for `hh`."""
    with closing(sqlite3.connect(tmp_path / "study.db")) as old, old:
        old.executescript((REPOSITORY / "tests/released/2/study.sql").read_text())
        old.execute(
            "UPDATE imports SET details = json_replace(details, '$.origin.played', ?)", [played]
        )
    with closing(Database(tmp_path / "study.db")) as database:
        ((details,),) = database.rows("SELECT details FROM imports WHERE book = 'My games'")
    record = columns.problem(json.loads(details))
    firsts = [move for move in record.tree if move.parent == ROOT]
    assert [move.right for move in firsts if move.point == from_sgf_point(played)] == [False]
    assert record.solutions() == [from_sgf_point("ba")]


def test_a_kept_copy_never_takes_the_place_of_the_users_own_version(tmp_path):
    indexed, own = (read(three_in_a_row(f";B[{answer}]")) for answer in ("aa", "ba"))
    row = {"id": own.problem_id(), "title": "Classics", "name": "1", "chapter": "", "terms": "free"}
    with closing(Database(tmp_path / "study.db")) as database:
        books = Books(database, [LOCAL_USER])
        missed = MissedProblems(database)
        missed.follow_index([row | columns.problem_row(indexed)])
        missed.copy(LOCAL_USER, row["id"])
        books.add([new_problem(own, "Mine", name="1")], Summary())
        missed.follow_index([])
        assert books.sizes() == {"Mine": 1}
        books.remove("Mine")
        missed.follow_index([])
        assert books.sizes() == {"Kept for review": 1}
