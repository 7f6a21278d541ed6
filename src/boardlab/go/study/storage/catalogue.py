"""The problems on offer: the index, and what users have imported."""

import json
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
from safetensors.numpy import load, save

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.go.formats import columns, problems
from boardlab.go.record import Record
from boardlab.go.similarity.library import Library
from boardlab.go.study.coaching.shelf import SHARED, Row, Shelf
from boardlab.go.study.storage.database import Database


@dataclass
class Imported:
    added: int
    duplicates: int
    unreadable: list[str]


class Catalogue:
    def __init__(self, workspace: Path, database: Database, model: str | None = None) -> None:
        self.library, self._database = Library(workspace, model), database
        self._lock = threading.Lock()
        index = self.library.index
        views = {view: self.library.mix(index.blocks, view) for view in self.library.views}
        self._indexed = self._shelf = Shelf(
            index.problems, np.zeros(len(index.problems), int), views
        )
        self._last_import = 0

    @property
    def shelf(self) -> Shelf:
        """With any imports since the last look, by this process or another."""
        newest = self._database.rows("SELECT ifnull(max(number), 0) FROM imports")[0][0]
        if newest != self._last_import:
            with self._lock:
                if newest != self._last_import:
                    self._shelf, self._last_import = self._with_imports(), newest
        return self._shelf

    def add(self, files: Iterable[Member], owner: int, default_book: str) -> Imported:
        """Import SGF files: the first folder of a file's name is its book, the rest its chapter."""
        shelf, result = self.shelf, Imported(0, 0, [])
        found: dict[str, tuple[Record, Row]] = {}
        for file in files:
            for problem in problems.from_sgf(file, ""):
                if isinstance(problem, BadRecord):
                    result.unreadable.append(str(problem))
                    continue
                record = problem.record.without_illegal_lines()
                if not (record.start.black and record.start.white):
                    fault = f"{file.name} is a game or an empty board, not a problem"
                    result.unreadable.append(fault)
                elif (name := record.problem_id()) in found or shelf.place(name, owner) is not None:
                    result.duplicates += 1
                else:
                    book, *chapter = PurePosixPath(file.name).parent.parts or (default_book,)
                    about: Row = {"title": book, "chapter": " / ".join(chapter)}
                    about |= {"rank": problem.rank, "rank_is_estimate": problem.rank_is_estimate}
                    found[name] = (
                        record,
                        {"name": problem.name} | about | columns.problem_row(record),
                    )
        blocks = self._embedded([record for record, _ in found.values()])
        query = "INSERT OR IGNORE INTO imports VALUES (NULL, ?, ?, ?, ?, ?)"
        rows = [
            (owner or None, name, json.dumps(details), self.library.embedder.digest, blob)
            for (name, (_, details)), blob in zip(found.items(), blocks, strict=True)
        ]
        result.added = self._database.write(query, rows)
        result.duplicates += len(rows) - result.added
        return result

    def _embedded(self, records: Sequence[Record]) -> list[bytes]:
        blocks = self.library.embedder.blocks(records) if records else {}
        return [
            save({name: block[at].astype(np.float16) for name, block in blocks.items()})
            for at in range(len(records))
        ]

    def _with_imports(self) -> Shelf:
        """Imports that another model embedded are embedded again first."""
        digest, indexed = self.library.embedder.digest, self._indexed
        stale = self._database.rows("SELECT number, details FROM imports WHERE model != ?", digest)
        blobs = self._embedded([columns.problem(json.loads(row["details"])) for row in stale])
        changes = [(digest, blob, row["number"]) for row, blob in zip(stale, blobs, strict=True)]
        self._database.write("UPDATE imports SET model = ?, blocks = ? WHERE number = ?", changes)
        stored = self._database.rows("SELECT * FROM imports ORDER BY number")
        stored = [row for row in stored if indexed.place(row["problem"], SHARED) is None]
        if not stored:
            return indexed
        loaded = [load(row["blocks"]) for row in stored]
        blocks = {name: np.array([each[name] for each in loaded], np.float32) for name in loaded[0]}
        views = {view: self.library.mix(blocks, view) for view in indexed.views}
        rows = [
            self._placed(row["problem"], json.loads(row["details"]), vector)
            for row, vector in zip(stored, views["blend"], strict=True)
        ]
        owners = np.concatenate([indexed.owners, [row["owner"] or SHARED for row in stored]])
        joined = {view: np.concatenate([indexed.views[view], views[view]]) for view in views}
        return Shelf(indexed.rows + rows, owners, joined)

    def _placed(self, name: str, details: Row, vector: Array) -> Row:
        """An import takes its place on the map, and any missing grade, from its neighbours."""
        indexed = self._indexed
        near, _ = indexed.nearest(vector, "blend", indexed.owners == SHARED, 10)
        row = {key: indexed.rows[near[0]][key] for key in ("x", "y", "region")} | details
        if row["rank"] is None:
            row |= {"rank": round(float(indexed.ranks[near].mean())), "rank_is_estimate": True}
        extra = {
            "id": name,
            "grade": problems.grade(row["rank"]),
            "terms": "imported",
            "also_in": "",
        }
        return row | extra | {"has_answer": bool(columns.problem(row).solutions())}
