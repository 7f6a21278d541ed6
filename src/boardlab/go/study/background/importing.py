"""Uploads as jobs: read the files, embed the problems a batch at a time, then shelve them all."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import BAD_FILE, Member, archive_stem
from boardlab.go.study.background import processes
from boardlab.go.study.background.rounds import Rounds
from boardlab.go.study.storage import importing, vectors
from boardlab.go.study.storage.database import Database
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.importing import Destination, NeedsConsent
from boardlab.go.study.storage.jobs import Job, Jobs, Request
from boardlab.go.study.storage.quota import Quota, size_of
from boardlab.go.study.uploads import contents, folders, forms
from boardlab.go.study.uploads.summary import Summary

BATCH = 50


@dataclass
class Imported:
    added: int
    """Corrected problems too."""
    duplicates: int
    unreadable: list[str]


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

    def at_once(self, file: Member, owners: tuple[int, ...]) -> Future[Imported]:
        return self._worker.submit(self._work.at_once, file, owners)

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

    def at_once(self, file: Member, owners: tuple[int, ...]) -> Imported:
        """A lone file's book is its first folder, since it cannot be known to have siblings."""
        *parents, name = PurePosixPath(file.name).parts or ("",)
        is_archive = archive_stem(name) is not None
        book = parents[0] if parents and not is_archive else None
        found = contents.read(folders.in_memory([file]), book)
        is_empty = not (found.problems or found.games)
        if is_archive and is_empty and found.skipped and found.skipped[0].reason == BAD_FILE:
            raise BoardlabError(str(found.skipped[0]))
        Quota(self._database, owners[0]).require_room_to_wait(size_of(found.problems))
        embedder = processes.embedder(self.workspace, self.model)
        found = importing.prepared(embedder, processes.reader(self.workspace, self.model), found)
        summary = importing.store(self._database, found, Destination(owners, book is not None))
        games = [f"{game.name} is a game, not a problem: see My games" for game in found.games]
        faults = [*map(str, found.skipped), *games]
        return Imported(summary.added + summary.replaced, summary.duplicates, faults)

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
        """A transaction, which begins only if the job still stands where this step found it."""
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
        embedder = processes.embedder(self.workspace, self.model)
        reader = processes.reader(self.workspace, self.model)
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
