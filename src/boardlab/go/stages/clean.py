"""Replay the games and the problems' solution trees, drop duplicates, and split."""

import hashlib
import shutil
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
from boardlab.core.io.archives import members_and_faults
from boardlab.core.io.record_counts import RecordCounts
from boardlab.core.stats import splits
from boardlab.go.evaluation.near_duplicates import near_copies
from boardlab.go.formats import columns, katago_network, problems, record_files
from boardlab.go.record import Record
from boardlab.go.rules import SYMMETRIES, points, turn

LAYOUT = Layout("go")
NOT_PROBLEMS = {"games", "classics", "network"}
MOST_MOVES = 5000
"""A problem's tree may have this many moves. Its lessons take time in the square of that."""
NON_COMMERCIAL = "CC BY-NC"
"""Nothing trains on a source whose terms name this licence, so that anyone may use the weights."""
Row = dict[str, Any]


def game_id(record: Record) -> str:
    """Return an id that is the same for a game however it is turned or flipped."""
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


def _game(entry: record_files.Entry | BadRecord, seen: dict[str, Row]) -> Row:
    if isinstance(entry, BadRecord):
        raise entry
    if entry.played:  # Kept, it might fall in another split than the start of its game.
        raise BadRecord("after an edit", f"{entry.name}: the rest of a game whose board was edited")
    record = replace(entry.record, tree=tuple(entry.record.main_line()))
    if not any(move.point for move in record.tree):
        raise BadRecord("no moves", f"{entry.name}: no stone is played")
    if (name := game_id(record)) in seen:
        raise BadRecord("duplicate", f"{entry.name}: the same moves as another game")
    return {"id": name} | columns.game_row(record)


def clean_games(folder: Path, settings: Params, counts: RecordCounts) -> pd.DataFrame:
    games: dict[str, Row] = {}
    files = members_and_faults(folder, record_files.SUFFIXES) if folder.exists() else ()
    for file in progress(files, "replaying games"):
        for entry in record_files.read(file):
            try:
                row = _game(entry, games)
                games[row["id"]] = row | {"split": splits.assign(row["id"], settings)}
                counts.count("games")
            except BadRecord as error:
                counts.drop("games", error)
    return pd.DataFrame([games[name] for name in sorted(games)])


def _split(source: str, terms: str, book: str, name: str, settings: Params) -> str:
    if source == "classes":
        return "classes"
    shares = {part: settings[part].get(book, 0) for part in ("test", "validation")}
    split = splits.assign(name, shares | {"seed": settings["seed"]})
    return "study_only" if split == splits.TRAIN and NON_COMMERCIAL in terms else split


def clean_problems(sources: Params, settings: Params, counts: RecordCounts) -> pd.DataFrame:
    """Return one row for each entry of each book.

    Besides the usual three, `split` is `classes` for Bühlmann's k, `near_test` or `near_validation`
    for a near copy of a held-out problem, and `study_only` under non-commercial terms.
    """
    rows = []
    records = []
    for source in sorted(sources.keys() - NOT_PROBLEMS):
        for found in problems.from_source(LAYOUT.raw / source):
            if isinstance(found, BadRecord):
                counts.drop(source, found)
                continue
            problem, is_whole = found
            record = problem.record
            if not record.start.black | record.start.white:
                counts.drop(source, BadRecord("no stones", f"{problem.name}: no stones are set up"))
                continue
            if len(record.tree) > MOST_MOVES:
                message = f"{problem.name}: its lines have over {MOST_MOVES:,} moves"
                counts.drop(source, BadRecord("too large", message))
                continue
            outcome = {
                "kept": True,
                "less an illegal line": not is_whole,
                "its answer a guess": record.guess,
            }
            counts.count(source, ", ".join(filter(outcome.get, outcome)))
            name = record.problem_id()
            row = problem._asdict() | columns.problem_row(record)
            del row["record"]
            terms = sources[source]["terms"]
            split = _split(source, terms, problem.book, name, settings)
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
    counts = RecordCounts()
    sources = read_json(LAYOUT.raw / "sources.json")
    if not sources.keys() - NOT_PROBLEMS - {"classes"}:
        raise BoardlabError("data.go has no source of problems")
    games = clean_games(LAYOUT.raw / "games", params["go"]["split"], counts)
    table = clean_problems(sources, params["go"]["benchmark"], counts)
    with atomic_folder(LAYOUT.clean) as folder:
        counts.close(folder)
        profiles.write(folder, profiles.of_input(LAYOUT.raw))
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
        for network in LAYOUT.raw.glob("network/*"):
            katago_network.read(network)
            shutil.copyfile(network, folder / katago_network.FILE)


if __name__ == "__main__":
    main(run)
