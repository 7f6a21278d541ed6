"""Go's readers. What a reader takes must also be fit for the code that comes after it."""

import json
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from boardlab.core.io.archives import Member
from boardlab.go.encodings.fight import technique
from boardlab.go.formats import ballots, columns, problems, record_files, sgf
from boardlab.go.record import ROOT
from tests.go.boards import KO, SUICIDE, gib, ngf

FOLDER = tempfile.TemporaryDirectory()
BOOKS = b'{"children": [{"id": 1, "title": "a", "children": [{"id": 2, "title": "b"}]}]}'
TABLES = """
    CREATE TABLE tasks
        (rank, type, id, first, board_size, black_stones, white_stones, variation_tree);
    CREATE TABLE collection_tasks (id, idx, rank, type, task_id);
    INSERT INTO collection_tasks VALUES (2, 0, 15, 0, 1)"""


def use(record):
    record.start.checked()
    assert all(ROOT <= move.parent < index for index, move in enumerate(record.tree))
    legal, _ = record.pruned(suicide=True)
    assert len(list(legal.turned(5, True).replay())) == len(legal.tree)
    assert {line[0].point for line in legal.solution_lines()} == set(legal.solutions())
    assert np.isfinite(technique.course(legal)).all() == any(move.right for move in legal.tree)


def read_records(name, data):
    for entry in record_files.read(Member(name, data)):
        if not isinstance(entry, Exception):
            use(record := problems.from_entry(entry).record)
            assert record.pruned(suicide=True) == (record, {})
            (again,) = record_files.read(Member("f.sgf", sgf.write(record, RU="NZ").encode()))
            assert again.record.start == record.start
            assert [move[:3] for move in again.record.tree] == [move[:3] for move in record.tree]


def read_weiqihub(data):
    """A line each for the books, the size, Black's stones, White's and the variations."""
    books, *fields = (data.split(b"\n") + [b""] * 4)[:5]
    size, *texts = (field.decode(errors="replace") for field in fields)
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(TABLES)
        row = [int(size) if size.isdecimal() and len(size) < 9 else size, *texts]
        database.execute("INSERT INTO tasks VALUES (15, 0, 1, 0, ?, ?, ?, ?)", row)
        image = database.serialize()
    for problem in problems.from_weiqihub(Member("a.db", image), Member("a.json", books)):
        use(problem.record)


def read_classes(data):
    for problem in problems.from_classes(Member("a.json", data)):
        use(problem.record)


def read_ballots(data):
    (path := Path(FOLDER.name, "votes.jsonl")).write_bytes(data)
    for record in ballots.read(path)[1].values():
        use(record)


PROBLEM = b"(;SZ[9]AB[ab:bb]AW[ac][bc]PL[B]BR[5k?](;B[aa]WV[];W[ba])(;B[ba]C[Correct]LB[aa:A]))"
ROW = {"problem": "a"} | columns.problem_row(next(record_files.read(Member("", PROBLEM))).record)
VOTE = {"first": "a", "second": "b", "voter": 1, "up": True}

READERS = {
    "sgf": (
        partial(read_records, "f.sgf"),
        [
            PROBLEM,
            f"{KO}\n(;GM[1]SZ[9];B[a\n{SUICIDE}".encode(),
            b"(;AW[bb]C[W to play](;B[aa]TR[aa];W[x])(;B[ba]GB[1];W[ba])(;W[cc]C[Fail!]))",
            PROBLEM.decode().encode("utf-16"),
            b"mail (;GM[1]HA[2]RE[W+R]PB[a [1d]];W[dd](;B[tt];AE[dd]AB[aa];W[]TE[1])(;B[cc]BM[1]))",
            b"(;SiZe[5](;B[aa];AB[bb];W[cc])(;AB[aa]AW[bb](;AE[aa];W[cc]N[RIGHT])(;B[cc])))(;)",
            "(;CA[sjis]AB[aa]AW[bb]C[白先 表\\]];W[cc]C[正解])".encode("cp932"),
        ],
    ),
    "gib": (
        partial(read_records, "f.gib"),
        [gib(["STO 0 2 2 15 3", "SKI 0 3", "STO 0 4 2 0 1"], "이세돌 (9P)", 3).encode("euc-kr")],
    ),
    "ngf": (
        partial(read_records, "f.ngf"),
        [
            ngf(["PMABWCDDC", "PMACBAAAA"], handicap=2, size=9).encode(),
            b"GI\n" * 6 + b"GI9\nPMABBCDDC",
        ],
    ),
    "weiqihub": (read_weiqihub, [BOOKS + b"\n9\nabbb\nacbc\naaba1<bacacb0<<<"]),
    "classes": (read_classes, [b'{"boards": [{"black": ["A1", "I19"], "white": ["B2"]}]}']),
    "ballots": (read_ballots, [f"{json.dumps(ROW)}\n{json.dumps(VOTE)}\n".encode()]),
}
