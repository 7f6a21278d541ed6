"""The votes as the pipeline takes them, with nothing that is private to a member."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from boardlab.core.web.storage.database import Database, among
from boardlab.go.formats import columns
from boardlab.go.formats.ballots import Ballot
from boardlab.go.record import Record
from boardlab.go.study.coaching.shelf import Row
from boardlab.go.study.storage.books import ORGANISER

_IS_SHARED = f"{among(ORGANISER)} AND json_extract(details, '$.origin') ISNULL"
"""This is true of the organiser's books, but not of the moments from their games."""


class Export(NamedTuple):
    votes: list[Ballot]
    problems: dict[str, Record]
    """The imported and packaged problems that the votes name, without their text."""
    withheld: int
    """How many votes are left out, since they are about a private problem."""


def export(database: Database, indexed: Collection[str], packaged: Iterable[Row] = ()) -> Export:
    """`indexed` names the index's problems, which are public even if a member has a copy.

    A run may not have mined the `packaged` ones, so those go with the votes, as imports do.
    """
    with database.transaction():  # So that the two queries see one moment.
        cast = database.rows("SELECT first, second, user, vote FROM votes ORDER BY 3, 1, 2")
        imports = database.rows(
            f"SELECT problem, details, {_IS_SHARED} AS is_shared FROM imports WHERE problem IN "
            "(SELECT first FROM votes UNION SELECT second FROM votes) ORDER BY problem, number"
        )
    shared = {row["problem"]: row["details"] for row in imports if row["is_shared"]}
    private = {row["problem"] for row in imports}.difference(shared, indexed)
    votes = [
        (first, second, user, vote > 0)
        for first, second, user, vote in cast
        if private.isdisjoint((first, second))
    ]
    named = {problem for ballot in votes for problem in ballot[:2]}
    rows = {row["id"]: row for row in packaged if row["id"] in named}
    rows |= {name: json.loads(details) for name, details in shared.items() if name in named}
    problems = {name: _without_text(row) for name, row in rows.items()}
    return Export(votes, problems, len(cast) - len(votes))


def _without_text(row: Row) -> Record:
    """The embedding reads only stones and moves."""
    record = columns.problem(row)
    tree = tuple(move._replace(comment="") for move in record.tree)
    return replace(record, tree=tree, prompt="")
