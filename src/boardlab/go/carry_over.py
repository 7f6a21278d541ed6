"""Keeps the problems that were packaged before, so that members' history and votes still count."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from boardlab.core.base import processes
from boardlab.core.base.arrays import joined
from boardlab.core.base.console import note
from boardlab.go.formats import columns
from boardlab.go.reader import playout
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import Index

VISITS = 24
"""A first, short search passes most problems, and only the rest get the app's verdict."""


def is_refuted(reader: Reader, row: Mapping[str, Any]) -> bool:
    """Say whether the reader is sure that each answer fails, and the group's fate bears it out."""
    record = columns.problem(row)
    fight = playout.fight_of(reader, record)
    if fight.refusal or not record.solutions():
        return False
    for point in record.solutions():
        if reader.judge(fight, [point], VISITS).works:
            return False
        verdict, _ = playout.respond(reader, fight, record, [point])
        if verdict.works or not verdict.sure:
            return False
    return True


def merged(new: Index, old: Index, reader: Reader) -> Index:
    """Return the old problems that stand, and the new ones of other positions and moments.

    An old problem that is mined again keeps its task and its grade, which members' history is of.
    """
    check = partial(is_refuted, reader)
    refuted = processes.mapped(check, old.problems, "checking packaged problems")
    kept = [row for row, is_out in zip(old.problems, refuted, strict=True) if not is_out]
    note(f"go: {len(kept)} packaged problems are carried over, and {sum(refuted)} are refuted")
    if not kept:
        return new
    positions = {row["id"] for row in kept}
    moments = {(row["title"], row["name"]) for row in kept}
    fresh = [
        at
        for at, row in enumerate(new.problems)
        if row["id"] not in positions and (row["title"], row["name"]) not in moments
    ]
    records = [columns.problem(row) for row in kept]
    parts = processes.by_parts(Embedder(reader.folder).blocks, records, "embedding problems")
    return new.only(fresh).joined(replace(new, problems=kept, blocks=joined(parts)))
