"""Uploads that are being worked on, kept so that they outlast a reload and a restart."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.go.study.storage.quota import Quota
from boardlab.go.study.uploads.contents import NewProblem
from boardlab.go.study.uploads.summary import Summary

MOST_UNFINISHED = 5
MOST_KEPT = 5
_UNFINISHED = "state NOT IN ('done', 'failed')"


class Request(BaseModel):
    label: str
    content_type: str
    owners: Sequence[int]
    book: str | None
    replace: bool
    games_only: bool
    ask: bool = False
    """Whether to wait for the owner's consent before anything is lost."""


class Job(BaseModel):
    id: int
    request: Request
    state: Literal["reading", "embedding", "asking", "done", "failed"]
    done: int
    total: int
    summary: Summary
    """Until the job is done, its `losses` are those that the owner was asked about."""
    error: str


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, owner: int, request: Request, body: bytes) -> int:
        with self._database.transaction():
            if len(self._where(f"owner = ? AND {_UNFINISHED}", owner)) >= MOST_UNFINISHED:
                raise Refused(
                    429, f"You have {MOST_UNFINISHED} uploads going. Wait for one to end."
                )
            Quota(self._database, owner).require_room_to_wait(len(body))
            for old in self._where(f"owner = ? AND NOT {_UNFINISHED}", owner)[: 1 - MOST_KEPT]:
                self.delete(owner, old.id)
            query = "INSERT INTO jobs (owner, request) VALUES (?, ?)"
            job = self._database.insert(query, owner, request.model_dump_json())
            self._database.insert("INSERT INTO job_bodies VALUES (?, ?)", job, body)
        return job

    def of(self, owner: int) -> list[Job]:
        return self._where("owner = ?", owner)

    def workable(self) -> list[int]:
        query = "SELECT id FROM jobs WHERE state IN ('reading', 'embedding') ORDER BY id"
        return [row["id"] for row in self._database.rows(query)]

    def find(self, job: int) -> Job | None:
        return next(iter(self._where("id = ?", job)), None)

    def consent(self, owner: int, job: int) -> None:
        query = "UPDATE jobs SET state = 'embedding' WHERE (id, owner, state) = (?, ?, 'asking')"
        if not self._database.write(query, [(job, owner)]):
            raise Refused(404, "That upload is not waiting for an answer.")

    def delete(self, owner: int, job: int) -> None:
        self._database.write("DELETE FROM jobs WHERE id = ? AND owner = ?", [(job, owner)])

    def body(self, job: Job) -> bytes:
        """Return the form as it was sent, or nothing if the job has been cancelled."""
        found = self._database.rows("SELECT body FROM job_bodies WHERE job = ?", job.id)
        return found[0]["body"] if found else b""

    def problems(self, job: Job, start: int, stop: int) -> list[NewProblem]:
        query = "SELECT * FROM job_problems WHERE job = ? AND number >= ? AND number < ? ORDER BY 2"
        return [NewProblem(*row[2:]) for row in self._database.rows(query, job.id, start, stop)]

    def keep(self, job: Job, start: int, problems: Sequence[NewProblem]) -> None:
        self._database.write(
            "INSERT OR REPLACE INTO job_problems VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(job.id, number, *problem) for number, problem in enumerate(problems, start)],
        )

    def save(self, job: Job) -> None:
        """Store its progress, and drop what it no longer needs."""
        summary = job.summary.model_dump_json()
        with self._database.transaction():
            self._database.write(
                "UPDATE jobs SET (state, done, total, summary, error) = (?, ?, ?, ?, ?) "
                "WHERE id = ?",
                [(job.state, job.done, job.total, summary, job.error, job.id)],
            )
            self._database.write("DELETE FROM job_bodies WHERE job = ?", [[job.id]])
            if job.state in ("done", "failed"):
                self._database.write("DELETE FROM job_problems WHERE job = ?", [[job.id]])

    def _where(self, condition: str, *values: int) -> list[Job]:
        return [
            Job(
                **{key: row[key] for key in ("id", "state", "done", "total", "error")},
                request=Request.model_validate_json(row["request"]),
                summary=Summary.model_validate_json(row["summary"]),
            )
            for row in self._database.rows(
                f"SELECT * FROM jobs WHERE {condition} ORDER BY id", *values
            )
        ]
