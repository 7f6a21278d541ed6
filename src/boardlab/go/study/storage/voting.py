"""Everyone's votes, as the pipeline takes them."""

import json

from boardlab.go.formats import columns
from boardlab.go.formats.ballots import Ballot
from boardlab.go.record import Record
from boardlab.go.study.storage.database import Database


def cast(database: Database) -> list[Ballot]:
    votes = database.rows("SELECT first, second, user, vote FROM votes ORDER BY 3, 1, 2")
    return [(first, second, user, vote > 0) for first, second, user, vote in votes]


def imports_voted_on(database: Database) -> dict[str, Record]:
    own = database.rows(
        "SELECT problem, details FROM imports WHERE problem IN "
        "(SELECT first FROM votes UNION SELECT second FROM votes) ORDER BY problem, number"
    )
    return {name: columns.problem(json.loads(details)) for name, details in own}
