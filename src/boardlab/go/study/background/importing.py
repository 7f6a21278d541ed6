"""Uploads as jobs: read the files, embed the problems a batch at a time, then shelve them all."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from boardlab.core.web import forms, processes
from boardlab.core.web.rounds import Rounds
from boardlab.core.web.storage.database import Database
from boardlab.go.study.background import models
from boardlab.go.study.storage import importing, vectors
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.importing import Destination, NeedsConsent
from boardlab.go.study.storage.jobs import Job, Jobs, Request
from boardlab.go.study.storage.quota import Quota, size_of
from boardlab.go.study.uploads import contents, folders
from boardlab.go.study.uploads.summary import Summary

BATCH = 50


class Importer:
    def __init__(self, workspace: Path, model: str | None, database: Database) -> None:
        self.jobs = Jobs(database)
        self._worker = processes.Workers(niceness=5)
        self._work = _Work(workspace, model, database.path)
        self.rounds = Rounds(self.jobs.workable, self._step, self._fail)

    def begin(self, request: Request, body: bytes) -> int:
        job = self.jobs.create(request.owners[0], request, body)
        self.rounds.wake()
        return job

    def consent(self, owner: int, job: int) -> None:
        self.jobs.consent(owner, job)
        self.rounds.wake()

    def _step(self, job: int) -> None:
        self._worker.submit(self._work.step, job).result()

    def _fail(self, number: int, error: str) -> None:
        if job := self.jobs.find(number):
            self.jobs.save(job.model_copy(update={"state": "failed", "error": error}))


class _Outdated(Exception):
    """The job was cancelled, or a backup was restored, while a step was being worked out."""


@dataclass
class _Work:
    """What runs in the other process."""

    workspace: Path
    model: str | None
    db: Path

    @property
    def _database(self) -> Database:
        return processes.database(self.db)

    def step(self, number: int) -> None:
        job = Jobs(self._database).find(number)
        with suppress(_Outdated):
            if job and job.state == "reading":
                self._read(job)
            elif job and job.state == "embedding":
                if job.done < job.total:
                    self._embed(job)
                else:
                    self._shelve(job)

    @contextmanager
    def _saving(self, job: Job) -> Iterator[Jobs]:
        """Begin a transaction, but only if the job still stands where this step found it."""
        jobs = Jobs(self._database)
        with self._database.transaction():
            if jobs.find(job.id) != job:
                raise _Outdated
            yield jobs

    def _read(self, job: Job) -> None:
        request = job.request
        files = forms.files(request.content_type, Jobs(self._database).body(job))
        found = contents.read(folders.in_memory(files), request.book, request.games_only)
        read = {"state": "embedding", "total": len(found.problems), "summary": Summary.of(found)}
        quota = Quota(self._database, request.owners[0])
        with self._saving(job) as jobs, quota.enforced():
            jobs.save(job.model_copy(update=read))
            quota.require_room_to_wait(size_of(found.problems))
            jobs.keep(job, 0, found.problems)
            Games(self._database).offer(request.owners[0], found.games)

    def _embed(self, job: Job) -> None:
        embedder = models.embedder(self.workspace, self.model)
        reader = models.reader(self.workspace, self.model)
        batch = Jobs(self._database).problems(job, job.done, job.done + BATCH)
        problems = vectors.embedded(embedder, [contents.checked(new, reader) for new in batch])
        with self._saving(job) as jobs:
            jobs.keep(job, job.done, problems)
            jobs.save(job.model_copy(update={"done": job.done + len(problems)}))

    def _shelve(self, job: Job) -> None:
        """If the books have changed since the owner was asked, they are asked again."""
        request = job.request
        destination = Destination(request.owners, request.book is not None, request.replace)
        agreed = job.summary.losses if request.ask else None
        try:
            with self._saving(job) as jobs:
                problems = jobs.problems(job, 0, job.total)
                done = importing.shelve(self._database, problems, job.summary, destination, agreed)
                jobs.save(job.model_copy(update={"state": "done", "summary": done}))
        except NeedsConsent as question:
            asked = job.summary.model_copy(update={"losses": question.losses})
            with self._saving(job) as jobs:
                jobs.save(job.model_copy(update={"state": "asking", "summary": asked}))
