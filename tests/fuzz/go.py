"""Go's readers. What a reader takes must also be fit for the code that comes after it."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from boardlab.core.io.archives import Member
from boardlab.go.formats import ballots, columns, problems, sgf
from boardlab.go.record import ROOT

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
    legal = record.without_illegal_lines()
    assert len(list(legal.turned(5, True).replay())) == len(legal.tree)
    assert {line[0].point for line in legal.solution_lines()} == set(legal.solutions())


def read_sgf(data):
    for problem in problems.from_sgf(Member("f.sgf", data), ""):
        if not isinstance(problem, Exception):
            use(record := problem.record)
            (again,) = sgf.read(Member("f.sgf", sgf.write(record).encode()))
            assert (again.record.start, again.record.to_play) == (record.start, record.to_play)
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
ROW = {"problem": "a"} | columns.problem_row(sgf.read_checked(Member("", PROBLEM))[0].record)
VOTE = {"first": "a", "second": "b", "voter": 1, "up": True}

READERS = {
    "sgf": (
        read_sgf,
        [
            PROBLEM,
            PROBLEM.decode().encode("utf-16"),
            b"mail (;GM[1]HA[2]RE[W+R]PB[a [1d]];W[dd](;B[tt];AE[dd]AB[aa];W[]TE[1])(;B[cc]BM[1]))",
            b"(;SiZe[5](;B[aa];AB[bb];W[cc])(;AB[aa]AW[bb](;AE[aa];W[cc]N[RIGHT])(;B[cc])))(;)",
            "(;CA[sjis]AB[aa]AW[bb]C[白先 表\\]];W[cc]C[正解])".encode("cp932"),
        ],
    ),
    "weiqihub": (read_weiqihub, [BOOKS + b"\n9\nabbb\nacbc\naaba1<bacacb0<<<"]),
    "classes": (read_classes, [b'{"boards": [{"black": ["A1", "I19"], "white": ["B2"]}]}']),
    "ballots": (read_ballots, [f"{json.dumps(ROW)}\n{json.dumps(VOTE)}\n".encode()]),
}
