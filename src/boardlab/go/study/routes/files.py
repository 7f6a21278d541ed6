"""Files in and out: games, problems and the user's history."""

import tempfile
from pathlib import Path, PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member, members
from boardlab.go.formats import columns, sgf
from boardlab.go.study.routes import replies
from boardlab.go.study.routes.context import App, Upload, User
from boardlab.go.study.storage.catalogue import Imported

MAX_EXPANDED_BYTES = 128 << 20

FileName = Annotated[str, Query(min_length=1, max_length=500)]

api = APIRouter()


@api.post("/game")
def read_game(name: FileName, data: Upload, _: User) -> replies.Game:
    first, *others = sgf.read_checked(Member(name, data))
    return replies.Game(**columns.game_row(first.record), more=bool(others))


@api.post("/import")
def import_problems(name: FileName, data: Upload, study: App, user: User) -> Imported:
    """An SGF file, whose `name` may include its folders, or an archive of them."""
    book, *suffixes = PurePosixPath(name).name.lower().split(".")
    if not {"zip", "tar", "tgz"} & set(suffixes):
        return study.catalogue.add([Member(name, data)], user, "My problems")
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "upload.zip" if suffixes[-1] == "zip" else "upload.tar")
        archive.write_bytes(data)
        try:
            found = list(members(archive, (".sgf",), MAX_EXPANDED_BYTES))
        except BoardlabError as error:
            raise BoardlabError(str(error).replace(str(archive), name)) from None
    return study.catalogue.add(found, user, PurePosixPath(name).name[: len(book)] or "My problems")


@api.get("/history")
def export_history(study: App, user: User) -> Response:
    download = {"Content-Disposition": 'attachment; filename="boardlab-history.json"'}
    return JSONResponse(study.history.export(user), headers=download)


@api.post("/history")
def import_history(data: Upload, study: App, user: User) -> replies.Merged:
    return replies.Merged(**study.history.merge(user, data))
