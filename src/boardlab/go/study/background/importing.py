"""Uploads as jobs: read the files, embed the problems a batch at a time, then shelve them all."""

from concurrent.futures import Future
from dataclasses import dataclass
from email import policy
from email.parser import BytesParser
from pathlib import Path, PurePosixPath

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import BAD_FILE, Member, archive_stem
from boardlab.go.study.background import processes
from boardlab.go.study.background.rounds import Rounds
from boardlab.go.study.storage import importing, vectors
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.database import Database
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.jobs import Job, Jobs, Request
from boardlab.go.study.uploads import contents, folders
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
        self.jobs, self._worker = Jobs(database), processes.Workers(niceness=5)
        self._work = _Work(workspace, model, database.path)
        self.rounds = Rounds(self.jobs.unfinished, self._step, self._fail)

    def begin(self, request: Request, body: bytes) -> int:
        job = self.jobs.create(request.owners[0], request, body)
        self.rounds.wake()
        return job

    def at_once(self, file: Member, owners: tuple[int, ...]) -> Future[Imported]:
        return self._worker.submit(self._work.at_once, file, owners)

    def _step(self, job: Job) -> None:
        self._worker.submit(self._work.step, job).result()

    def _fail(self, job: Job, error: str) -> None:
        self.jobs.save(job.model_copy(update={"state": "failed", "error": error}))


@dataclass
class _Work:
    """What runs in the other process."""

    workspace: Path
    model: str | None
    db: Path

    def at_once(self, file: Member, owners: tuple[int, ...]) -> Imported:
        """A lone file's book is its first folder, since it cannot be known to have siblings."""
        *parents, name = PurePosixPath(file.name).parts or ("",)
        is_archive = archive_stem(name) is not None
        book = parents[0] if parents and not is_archive else None
        found = contents.read(folders.in_memory([file]), book)
        is_empty = not (found.problems or found.games)
        if is_archive and is_empty and found.skipped and found.skipped[0].reason == BAD_FILE:
            raise BoardlabError(str(found.skipped[0]))
        embedder = processes.embedder(self.workspace, self.model)
        reader = processes.reader_if_any(self.workspace)
        summary = importing.store(processes.database(self.db), embedder, reader, found, owners)
        games = [f"{game.name} is a game, not a problem: see My games" for game in found.games]
        faults = [*map(str, found.skipped), *games]
        return Imported(summary.added + summary.replaced, summary.duplicates, faults)

    def step(self, job: Job) -> None:
        """Each step is saved whole or not at all, and a cancelled job saves nothing."""
        database, request = processes.database(self.db), job.request
        jobs, start, games = Jobs(database), job.done, []
        if job.state == "reading":
            files = folders.in_memory(_form_files(request.content_type, jobs.body(job)))
            found = contents.read(files, request.book, request.games_only)
            problems, games = found.problems, found.games
            job.state, job.total, job.summary = "embedding", len(problems), Summary.of(found)
        elif job.done < job.total:
            embedder = processes.embedder(self.workspace, self.model)
            reader = processes.reader_if_any(self.workspace)
            batch = jobs.problems(job, start, start + BATCH)
            problems = vectors.embedded(embedder, [contents.checked(new, reader) for new in batch])
            job.done += len(problems)
        else:
            job.state, problems = "done", jobs.problems(job, 0, job.total)
        with database.transaction():
            if not jobs.exists(job):
                return
            if job.state == "done":
                Books(database, request.owners).add(problems, job.summary, request.replace)
            else:
                jobs.keep(job, start, problems)
                Games(database).offer(request.owners[0], games)
            jobs.save(job)


def _form_files(content_type: str, body: bytes) -> list[Member]:
    head = f"Content-Type: {content_type}\r\n\r\n".encode()
    form = BytesParser(policy=policy.HTTP).parsebytes(head + body)
    parts = [(part.get_filename(), part.get_payload(decode=True)) for part in form.walk()]
    files = [Member(name, data) for name, data in parts if name and isinstance(data, bytes)]
    if form.defects or not files:
        raise BoardlabError("The upload is cut short, or holds no files.")
    return files
