"""The app's home page, from which a player chooses a game."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from boardlab.core.web.context import CurrentSite

page = APIRouter()


@page.get("/home")
def home(site: CurrentSite) -> HTMLResponse:
    from jinja2 import Environment, PackageLoader  # The app's start need not wait for it.

    templates = Environment(loader=PackageLoader("boardlab.core.web"), autoescape=True)
    return HTMLResponse(templates.get_template("home.html").render(parts=site.parts.values()))
