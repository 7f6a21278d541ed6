"""A user's attempts and votes as one JSON file, which another app can merge into its own."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, FailFast, Field, ValidationError

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.core.io.json_files import MAX_VALUES, check_size
from boardlab.core.io.text import decode
from boardlab.core.web.errors import in_words
from boardlab.go.study.storage.history import ADD_ATTEMPT, ATTEMPTS, History, Key, ProblemId, Rank


class _Attempt(BaseModel):
    key: Key
    problem: ProblemId
    solved: bool
    rank: Rank | None
    at: Annotated[float, Field(ge=0, le=1e10)]
    weakness: Annotated[float, Field(ge=-100, le=100)] = 0.0
    """What the coach expected, which the rating allows for."""


class _Vote(BaseModel):
    first: ProblemId
    second: ProblemId
    vote: Literal[-1, 1]


class _Export(BaseModel):
    format_version: Literal[1]
    rank: Rank | None
    attempts: Annotated[list[_Attempt], FailFast()]
    votes: Annotated[list[_Vote], FailFast()]


def export(history: History, user: int, name: Callable[[str], str] = str) -> dict[str, Any]:
    """Return a user's history as JSON. `name` labels each problem's id, for people to read."""
    attempts = [
        _Attempt(**row).model_dump() | {"name": name(row["problem"])}
        for row in history.database.rows(ATTEMPTS, user)
    ]
    query = "SELECT first, second, vote FROM votes WHERE user = ?"
    votes = [
        dict(row) | {"first_name": name(row["first"]), "second_name": name(row["second"])}
        for row in history.database.rows(query, user)
    ]
    rank = history.student(user).rank
    return {"format_version": 1, "rank": rank, "attempts": attempts, "votes": votes}


def merge(history: History, user: int, data: bytes) -> dict[str, int]:
    """Add an export to the user's history, all or nothing. What is already there stays."""
    # A real history is never denser than this, so one of any size still opens.
    check_size(Member("The history", data), max(MAX_VALUES, len(data) // 10))
    try:
        export = _Export.model_validate_json(decode(data))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the file"
        cause = f"{place} {in_words(fault)}"
        raise BoardlabError(f"That is not a boardlab history: {cause}.") from None
    attempts = [(user, *attempt.model_dump().values()) for attempt in export.attempts]
    votes = [(user, *sorted((v.first, v.second)), v.vote) for v in export.votes]
    with history.changing(user):
        history.database.write(
            "UPDATE users SET rank = ifnull(rank, ?) WHERE id = ?", [(export.rank, user)]
        )
        return {
            "attempts": history.database.write(ADD_ATTEMPT, attempts),
            "votes": history.database.write(
                "INSERT OR IGNORE INTO votes VALUES (?, ?, ?, ?)", votes
            ),
        }
