"""Replay the games and the problems' solution trees, drop duplicates, and split."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from boardlab.core.base import profiles
from boardlab.core.base.console import progress
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import atomic_folder, read_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.archives import members
from boardlab.core.io.record_counts import RecordCounts
from boardlab.core.stats import splits
from boardlab.go.evaluation.near_duplicates import near_copies
from boardlab.go.formats import columns, problems, sgf
from boardlab.go.record import Record
from boardlab.go.rules import SYMMETRIES, IllegalMove, points, turn

LAYOUT = Layout("go")
Row = dict[str, Any]


def game_id(record: Record) -> str:
    """The same for a game however it is turned or flipped."""
    start = record.start
    moves = [move.point for move in record.tree if move.point]
    opening = {s: [turn(point, s, start.size) for point in moves[:8]] for s in SYMMETRIES}
    least = min(
        (
            [turn(point, s, start.size) for point in moves],
            sorted(turn(point, s, start.size) for point in points(start.black | start.white)),
        )
        for s in SYMMETRIES
        if opening[s] == min(opening.values())
    )
    return hashlib.sha256(repr((start.size, least)).encode()).hexdigest()[:16]


def _game(entry: sgf.Entry | BadRecord, seen: dict[str, Row]) -> Row:
    if isinstance(entry, BadRecord):
        raise entry
    if entry.played:  # Kept, it might fall in another split than the start of its game.
        raise BadRecord("after an edit", f"{entry.name}: the rest of a game whose board was edited")
    record = replace(entry.record, tree=tuple(entry.record.main_line()))
    if not any(move.point for move in record.tree):
        raise BadRecord("no moves", f"{entry.name}: no stone is played")
    if (name := game_id(record)) in seen:
        raise BadRecord("duplicate", f"{entry.name}: the same moves as another game")
    try:
        list(record.replay())
    except IllegalMove as error:
        raise BadRecord("illegal move", f"{entry.name}: {error}") from None
    return {"id": name} | columns.game_row(record)


def clean_games(folder: Path, settings: Params, counts: RecordCounts) -> pd.DataFrame:
    games: dict[str, Row] = {}
    for file in progress(members(folder, (".sgf",)) if folder.exists() else (), "replaying games"):
        for entry in sgf.read(file):
            try:
                row = _game(entry, games)
                games[row["id"]] = row | {"split": splits.assign(row["id"], settings)}
                counts.count("games")
            except BadRecord as error:
                counts.drop("games", error)
    return pd.DataFrame([games[name] for name in sorted(games)])


def _problems(source: str) -> Iterator[problems.Problem | BadRecord]:
    files = list(members(LAYOUT.raw / source, (".sgf", ".json", ".db")))
    by_suffix = {Path(file.name).suffix.lower(): file for file in files}
    if ".db" in by_suffix:
        if ".json" not in by_suffix:
            raise BoardlabError(f"data.go.{source} has a database but no collections.json")
        yield from problems.from_weiqihub(by_suffix[".db"], by_suffix[".json"])
        return
    for file in files:
        is_class = file.name.lower().endswith(".json")
        yield from problems.from_classes(file) if is_class else problems.from_sgf(file, source)


def _split(book: str, name: str, settings: Params) -> str:
    shares = {part: settings[part].get(book, 0) for part in ("test", "validation")}
    return splits.assign(name, shares | {"seed": settings["seed"]})


def clean_problems(sources: Params, settings: Params, counts: RecordCounts) -> pd.DataFrame:
    """One row for each entry of each book. `split` is `classes` for Bühlmann's k, and `near_test`
    or `near_validation` for a near copy of a held-out problem, which nothing trains on.
    """
    rows, records = [], []
    for source in sorted(sources.keys() - {"games"}):
        for problem in _problems(source):
            if isinstance(problem, BadRecord):
                counts.drop(source, problem)
                continue
            record = problem.record.without_illegal_lines()
            if not record.start.black | record.start.white:
                counts.drop(source, BadRecord("no stones", f"{problem.name}: no stones are set up"))
                continue
            whole = len(record.tree) == len(problem.record.tree)
            counts.count(source, "kept" if whole else "kept, less an illegal line")
            name = record.problem_id()
            row = problem._asdict() | columns.problem_row(record)
            del row["record"]
            split = "classes" if source == "classes" else _split(problem.book, name, settings)
            terms = sources[source]["terms"]
            rows.append({"id": name, "source": source, "terms": terms, "split": split} | row)
            records.append(record)
    if not rows:
        raise BoardlabError("data.go has no usable problem: none sets up any stones")
    table = pd.DataFrame(rows)
    for held_out, others in (("test", ["train", "validation"]), ("validation", ["train"])):
        these = table.index[table.split.isin(others)]
        those = table.index[table.split == held_out]
        near = near_copies([records[i] for i in these], [records[i] for i in those])
        table.loc[these[near.any(1)], "split"] = f"near_{held_out}"
    return table.astype({"rank": "Int8"})


def run(params: Params) -> None:
    counts, sources = RecordCounts(), read_json(LAYOUT.raw / "sources.json")
    if not sources.keys() - {"games", "classes"}:
        raise BoardlabError("data.go has no source of problems")
    games = clean_games(LAYOUT.raw / "games", params["go"]["split"], counts)
    table = clean_problems(sources, params["go"]["benchmark"], counts)
    with atomic_folder(LAYOUT.clean) as folder:
        counts.close(folder)
        profiles.write(folder, profiles.handed_on(LAYOUT.raw, params))
        if games.empty or games.split.nunique() < 3:
            raise BoardlabError(
                f"data.go.games has {len(games)} usable games: too few to train, validate and test"
            )
        for split in ("test", "validation"):
            if table[table.split == split].chapter.nunique() < 2:
                raise BoardlabError(
                    f"go.benchmark.{split} needs problems of at least two chapters. "
                    f"The books are: {', '.join(table.book.unique())}"
                )
        games.to_parquet(folder / "games.parquet", index=False)
        table.to_parquet(folder / "problems.parquet", index=False)


if __name__ == "__main__":
    main(run)
