"""The problems on offer: the index, and what users have imported."""

import json
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.ordering import natural
from boardlab.core.web.storage.database import Database
from boardlab.go.formats import problems
from boardlab.go.similarity.library import Library
from boardlab.go.study.coaching import books
from boardlab.go.study.coaching.books import SHARED, Listing
from boardlab.go.study.coaching.shelf import Row, Shelf
from boardlab.go.study.storage import vectors
from boardlab.go.study.storage.books import has_answer

BATCH = 200
NEIGHBOURS = 10


class _Loaded(NamedTuple):
    row: Row
    order: str
    views: dict[str, Array]


class Catalogue:
    def __init__(self, workspace: Path, database: Database, model: str | None = None) -> None:
        self.library = Library(workspace, model)
        self._database = database
        self._lock = threading.Lock()
        self._read_index()
        self._loaded: dict[int, _Loaded] = {}
        """The imports that have been loaded, by their numbers.

        An import is never changed in place, but for its book's title.
        """
        self._revisions = self._stored_revisions()
        self._shelf = self._with_imports()

    def _read_index(self) -> None:
        index = self.library.index
        views = {view: self.library.mix(index.blocks, view) for view in self.library.views}
        self._listings = books.of_index(index.problems)
        owners = np.zeros(len(index.problems), int)
        self._indexed = Shelf(index.problems, owners, views, self._listings)

    def reload_index(self) -> None:
        """Take in the books that have just been downloaded."""
        with self._lock:
            del self.library.index
            self._read_index()
            self._shelf = self._with_imports()

    def shelf(self, user: int) -> Shelf:
        """Return the user's shelf, with every change that this process or another has made.

        Nobody waits for another member's upload to be loaded.
        """
        if self._is_behind(user):
            with self._lock:
                if self._is_behind(user):
                    revisions = self._stored_revisions()
                    self._shelf = self._with_imports()
                    self._revisions = revisions
        return self._shelf

    def reload(self) -> None:
        """Read the imports afresh, as their numbers may now stand for other problems."""
        with self._lock:
            self._loaded = {}
            self._revisions = self._stored_revisions()
            self._shelf = self._with_imports()

    def indexed_titles(self) -> set[str]:
        return {listing.title for listing in self._listings}

    def _stored_revisions(self) -> dict[int, int]:
        return {row[0]: row[1] for row in self._database.rows("SELECT * FROM revisions")}

    def _is_behind(self, user: int) -> bool:
        stored = self._database.rows("SELECT * FROM revisions WHERE owner IN (?, ?)", SHARED, user)
        return any(self._revisions.get(owner) != revision for owner, revision in stored)

    def _with_imports(self) -> Shelf:
        query = "SELECT number, ifnull(owner, 0), book FROM imports INDEXED BY imports_by_book"
        stored = sorted(map(tuple, self._database.rows(query)))
        new = [number for number, *_ in stored if number not in self._loaded]
        for start in range(0, len(new), BATCH):
            self._load(new[start : start + BATCH])
        stored = [each for each in stored if each[0] in self._loaded]
        self._loaded = {number: self._loaded[number] for number, *_ in stored}
        if not stored:
            return self._indexed
        rows = list(self._indexed.rows)
        listings = list(self._listings)
        for number, owner, title in stored:
            row, order, _ = self._loaded[number]
            rows.append(row if row.get("title") == title else row | {"title": title})
            about = (row["name"], row["chapter"], row["terms"])
            listings.append(Listing(row["id"], title, *about, order, owner, is_import=True))
        owners = np.concatenate([self._indexed.owners, [owner for _, owner, _ in stored]])
        views = {
            view: np.concatenate([indexed, [each.views[view] for each in self._loaded.values()]])
            for view, indexed in self._indexed.views.items()
        }
        return Shelf(rows, owners, views, listings)

    def _load(self, numbers: list[int]) -> None:
        """Imports that another model embedded are embedded again first."""
        embedder = self.library.embedder
        query = f"SELECT * FROM imports WHERE number IN ({', '.join('?' * len(numbers))})"
        stored = self._database.rows(query, *numbers)
        if stale := [row for row in stored if row["model"] != embedder.digest]:
            blobs = vectors.packed(embedder, [row["details"] for row in stale])
            self._database.write(
                "UPDATE imports SET model = ?, blocks = ? WHERE number = ?",
                [(embedder.digest, b, row["number"]) for row, b in zip(stale, blobs, strict=True)],
            )
            stored = self._database.rows(query, *numbers)
        if not stored:
            return
        blocks = vectors.unpacked([row["blocks"] for row in stored])
        views = {view: self.library.mix(blocks, view) for view in self._indexed.views}
        distances = -views["blend"] @ self._indexed.vectors.T
        most = min(NEIGHBOURS, distances.shape[1])
        near = np.argpartition(distances, range(most))[:, :most]
        for at, each in enumerate(stored):
            row = self._placed(each["problem"], each["details"], near[at]) | {"title": each["book"]}
            order = natural(f"{row['chapter'].replace(' / ', '/')}/{row['name']}")
            self._loaded[each["number"]] = _Loaded(row, order, {v: views[v][at] for v in views})

    def _placed(self, problem: str, details: str, near: Array) -> Row:
        """Its place on the map, and any missing grade, come from the index's own or nearest."""
        indexed = self._indexed
        same = indexed.place(problem, SHARED)
        like = indexed.rows[near[0] if same is None else same]
        row = {key: like[key] for key in ("x", "y", "region")} | json.loads(details)
        if row["rank"] is None and same is None:
            row |= {"rank": round(float(indexed.ranks[near].mean())), "rank_is_estimate": True}
        elif row["rank"] is None:
            row |= {key: like[key] for key in ("rank", "rank_is_estimate")}
        terms = row.get("terms", "found by the reader" if "origin" in row else "imported")
        extra = {"id": problem, "grade": problems.grade(row["rank"]), "terms": terms}
        return row | extra | {"has_answer": has_answer(details)}
