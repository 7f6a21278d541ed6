"""The classical books and Go Game Guru's problems, for the packaged index.

They are other people's files, so the package cannot hold them. They are downloaded once, embedded,
and kept as an index in the user cache.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import cache_folder, read_json, writable_cache
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.base.stage import Params
from boardlab.core.io import first_use
from boardlab.go.formats import columns, problems
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import Index

GAIN = "the classical books and Go Game Guru's problems"
LISTING = packaged_folder("go") / first_use.FILE
NEIGHBOURS = 10


class DownloadedBooks:
    def __init__(self, embedder: Embedder, packaged: Index, listing: Path = LISTING) -> None:
        self._embedder = embedder
        self._packaged = packaged
        self._listing = listing
        ids = " ".join(row["id"] for row in packaged.problems)
        key = f"{embedder.digest} {ids}".encode() + self._listing.read_bytes()
        self._folder = cache_folder("books") / hashlib.sha256(key).hexdigest()[:24]

    def indexed(self) -> Index | None:
        """Return None until `make` has finished, and if the cache's copy is damaged."""
        if first_use.is_switched_off() or not self._folder.exists():
            return None
        try:
            return Index.load(self._folder)
        except (BoardlabError, OSError):
            return None

    def is_wanted(self) -> bool:
        has_sources = bool(read_json(self._listing)["sources"])
        return has_sources and not first_use.is_switched_off() and self.indexed() is None

    def make(self) -> int:
        """Download and index them, which takes a minute or two. Return how many there are."""
        import pandas as pd  # The commands that only read the index start faster without it.

        from boardlab.go.formats.problem_tables import SERVED_COLUMNS, servable

        listing = read_json(self._listing)
        writable_cache("books")
        with first_use.downloaded(listing["sources"], GAIN) as raw:
            table = pd.DataFrame(_rows(raw, listing["sources"], listing["serve"]))
        served = servable(table, listing["serve"])
        served = served[~served.id.isin([row["id"] for row in self._packaged.problems])]
        rows = served.to_dict("records")
        blocks = self._embedder.blocks([columns.problem(row) for row in rows])
        self._place(rows, self._embedder.mix(blocks))
        rows = [{key: row[key] for key in SERVED_COLUMNS} for row in rows]
        embedder = self._embedder
        Index(embedder.model, "public", rows, blocks, digest=embedder.digest).save(self._folder)
        return len(rows)

    def _place(self, rows: list[dict[str, Any]], vectors: Array) -> None:
        """Put each on the map beside its nearest packaged problem, and grade it if it is not."""
        packaged = self._embedder.mix(self._packaged.blocks)
        nearest = (vectors @ packaged.T).argmax(1)
        ranks = np.array([row["rank"] for row in rows], float)
        is_graded = ~np.isnan(ranks)
        known_ranks = np.append(ranks[is_graded], [row["rank"] for row in self._packaged.problems])
        known = np.vstack([vectors[is_graded], packaged])
        for row, vector, rank, place in zip(rows, vectors, ranks, nearest, strict=True):
            row |= {key: self._packaged.problems[place][key] for key in ("x", "y", "region")}
            if np.isnan(rank):
                rank = known_ranks[np.argsort(known @ vector)[-NEIGHBOURS:]].mean()
                row["rank_is_estimate"] = True
            row["rank"] = round(rank)
            row["grade"] = problems.grade(row["rank"])


def _rows(raw: Path, sources: Params, serve: list[str]) -> Iterator[dict[str, Any]]:
    for name, source in sources.items():
        for found in problems.from_source(raw / name):
            if isinstance(found, BadRecord):
                continue
            problem, _ = found
            record = problem.record
            if problem.book in (name, *serve) and record.start.black | record.start.white:
                about = {"id": record.problem_id(), "source": name, "terms": source["terms"]}
                more = {"split": "", "has_answer": bool(record.solutions())}
                yield problem._asdict() | about | more | columns.problem_row(record)
