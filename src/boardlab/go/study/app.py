"""Go's part of the web app, in the form that `core.web.site.Part` asks for."""

from importlib import resources
from pathlib import Path

from boardlab.go.study.routes import books, files, games, likeness, members, reader, training
from boardlab.go.study.routes.context import Study


class GoStudy(Study):
    title = "Go"
    summary = "Solve the problems that suit you, and find what you missed in your own games."
    routers = tuple(each.api for each in (members, training, likeness, files, books, games, reader))
    uploads = ("/api/game", "/api/history", "/api/uploads")
    static = Path(str(resources.files("boardlab.go.study"))) / "static"
    static_url = "/static"
    pages = ("/", "/problem/{problem}", "/search", "/progress", "/books", "/games", "/account")
