"""Scrabble's part of the web app, in the form that `core.web.site.Part` asks for.

To add a route, give its module an `api = APIRouter(prefix=PREFIX)`, and list that in `routers`.
Slow work belongs in a worker: see `background/tasks.py`. A table is made by a script in
`core/web/storage/schema.py`, and is used through a class in `storage/`. `static/main.js` says how
to add a screen, and `Study.add_game` puts a game into My games.
"""

from importlib import resources
from pathlib import Path

from boardlab.scrabble.study.routes import analysis, drills, entering, games, play, players
from boardlab.scrabble.study.routes.context import Study


class ScrabbleStudy(Study):
    title = "Scrabble"
    summary = "Review your games, drill your own mistakes, and play someone of your own level."
    routers = (
        players.api,
        games.api,
        analysis.api,
        drills.api,
        play.api,
        entering.api,
    )
    uploads = ("/api/scrabble/uploads", "/api/scrabble/word-list")
    static = Path(str(resources.files("boardlab.scrabble.study"))) / "static"
    static_url = "/scrabble/static"
    pages = ("/scrabble", "/scrabble/{page}", "/scrabble/{page}/{id}")
