"""Files in and out: games, problems and the user's history."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.responses import JSONResponse

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.core.web.context import Id, Upload, User
from boardlab.core.web.errors import Refused
from boardlab.core.web.turns import BY_MEMBER
from boardlab.go.formats import columns, record_files
from boardlab.go.study.routes import replies, views
from boardlab.go.study.routes.books import Title
from boardlab.go.study.routes.context import App
from boardlab.go.study.storage import history_file
from boardlab.go.study.storage.jobs import Request
from boardlab.go.study.uploads.contents import is_game

MOST_FAULTS = 5

FileName = Annotated[str, Query(min_length=1, max_length=500)]

api = APIRouter()


@api.post("/game", dependencies=BY_MEMBER)
def read_game(name: FileName, data: Upload, _: User) -> replies.Game:
    found = list(record_files.read(Member(name, data)))
    faults = [each for each in found if isinstance(each, BadRecord)]
    entries = [each for each in found if not isinstance(each, BadRecord)]
    if not entries:
        raise faults[0]
    first = entries[0]
    is_problem = bool(first.record.start.black | first.record.start.white) and not is_game(first)
    warnings = [*(f"Skipped {fault}" for fault in faults), *map(str, first.warnings)][:MOST_FAULTS]
    row = columns.game_row(first.record)
    return replies.Game(**row, more=len(entries) > 1, is_problem=is_problem, warnings=warnings)


@api.post("/uploads", dependencies=BY_MEMBER)
def begin_upload(
    data: Upload,
    study: App,
    user: User,
    content_type: Annotated[str, Header()] = "",
    label: FileName = "Upload",
    book: Title | None = None,
    replace: bool = False,
    games_only: bool = False,
    ask: bool = False,
) -> replies.Upload:
    """Take a form of files, each of which is named with its folders.

    With `book`, they all go into that one. With `ask`, an upload that would lose a problem or an
    answer first waits for consent.
    """
    if not content_type.startswith("multipart/form-data"):
        raise Refused(415, "Send the files as multipart/form-data.")
    request = Request(
        label=label,
        content_type=content_type,
        owners=study.owners(user),
        book=book,
        replace=replace,
        games_only=games_only,
        ask=ask,
    )
    job = study.importer.begin(request, data)
    return next(each for each in uploads(study, user) if each.id == job)


@api.get("/uploads")
def uploads(study: App, user: User) -> list[replies.Upload]:
    jobs = study.importer.jobs.of(user)
    return [replies.Upload(**dict(job), **dict(job.request)) for job in reversed(jobs)]


@api.post("/uploads/{upload}/consent")
def consent(upload: Id, study: App, user: User) -> None:
    """Let an upload that is `asking` go on, at the cost of the losses in its summary."""
    study.importer.consent(user, upload)


@api.delete("/uploads/{upload}")
def forget_upload(upload: Id, study: App, user: User) -> None:
    """One that is unfinished adds no problem."""
    study.importer.jobs.delete(user, upload)


def _room_for_history(data: Upload, study: App, user: User) -> None:
    """A history takes about as much room in the database as in its file."""
    study.quota(user).require_room(len(data))


@api.get("/history", dependencies=BY_MEMBER)
def export_history(study: App, user: User) -> Response:
    download = {"Content-Disposition": 'attachment; filename="boardlab-history.json"'}
    name = partial(views.full_name, study.catalogue.shelf(user), user)
    return JSONResponse(history_file.export(study.history, user, name), headers=download)


@api.post("/history", dependencies=[*BY_MEMBER, Depends(_room_for_history)])
def import_history(data: Upload, study: App, user: User) -> replies.Merged:
    added = history_file.merge(study.history, user, data)
    study.missed_problems.copy_all()
    return replies.Merged(**added)
