"""Everything that a program may rely on, as the lines of `surface.txt`."""

import inspect
import re
import shutil

import click

from boardlab import api
from boardlab.cli.main import cli
from boardlab.core.training import learner
from boardlab.settings import compose, schema
from tests.go.study.samples import lost_corner
from tests.paths import ROOT
from tests.study_server import eventually


def commands(command=cli, name="boardlab"):
    yield name
    for each in command.params:
        yield f"{name} {each.opts[0]}"
    if isinstance(command, click.Group):
        for word, inner in command.commands.items():
            yield from commands(inner, f"{name} {word}")


def api_names():
    for name in api.__all__:
        yield f"api.{name}"
        for member, value in vars(getattr(api, name)).items():
            if inspect.isfunction(value) and (member == "__init__" or member[0] != "_"):
                arguments = list(inspect.signature(value).parameters.values())[1:]
                for place, each in enumerate(arguments, 1):
                    default = "" if each.default is each.empty else f"={each.default!r}"
                    place = "*" if each.kind is each.KEYWORD_ONLY else place
                    yield f"api.{name}.{member} {place}: {each.name}{default}"


def learner_names():
    for name in ("Batch", "Learner"):
        yield f"core.training.learner.{name}" * hasattr(learner, name)
    members = {*dir(learner.Learner), *learner.Learner.__annotations__}
    for name in members & {"inputs", "outputs", "varying_axes", "forward", "losses"}:
        yield f"core.training.learner.Learner.{name}"


def stage_programs():
    for path in ROOT.glob("src/boardlab/*/stages/[a-z]*.py"):
        if '__name__ == "__main__"' in path.read_text():
            yield f"python -m boardlab.{path.parts[-3]}.stages.{path.stem}"


def settings(folder):
    """Under every choice in conf/. Each `_target_`, and each path in the package, has its value."""
    for part in ("conf", "src"):
        shutil.copytree(
            ROOT / part, folder / part, ignore=shutil.ignore_patterns("local", "*.pyc", ".outside")
        )
    yield from (path.relative_to(folder).as_posix() for path in folder.glob("conf/**/*.*"))
    choices = [
        f"{path.parent.name}={path.stem}"
        for path in folder.glob("conf/*/*.yaml")
        if path.stem != "default" or path.parent.name == "debug"
    ]
    for choice in [*choices, "go/models@go.models.reference=adagrad"]:
        for key, value in schema.flatten(compose.configure(folder, [choice], reset=True)).items():
            yield f"{key}={value}" if key.endswith("_target_") else key
            if str(value).startswith("src/") and (ROOT / value).exists():
                yield value


def _keys(value, prefix=""):
    if isinstance(value, list):
        yield from (key for item in value for key in _keys(item, f"{prefix}[]"))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield f"{prefix}.{name}".lstrip(".")
            yield from _keys(item, f"{prefix}.{name}")


def _noting(ask, lines):
    """Calls a route, and adds it to `lines` with the JSON keys that it takes (<) and gives (>)."""

    def call(method, route, place="", **request):
        reply = ask(method, re.sub("{.*}", str(place), route), **request)
        assert reply.ok, (route, reply.text)
        name = f"study {method} /api/{route}"
        taken = [*_keys(request.get("json")), *(f"?{key}" for key in request.get("params", ()))]
        lines.extend([name, *(f"{name} < {key}" for key in taken)])
        lines.extend(f"{name} > {key}" for key in _keys(reply.json()))
        return reply.json()

    return call


def reader_routes(server):
    """The routes of the study app that need a reader."""
    call = _noting(server.client(), lines := [])
    games = [("files", ("a.sgf", lost_corner() + lost_corner("hh", "")))]
    call("POST", "uploads", files=games)
    named = eventually(lambda: call("GET", "games"))
    call("POST", "games/player", json={"name": "Émile"})
    call("PUT", "games/{game}", named[0]["id"], json={"colour": "B"})
    (moment,) = eventually(lambda: call("GET", "games")[0]["moments"])
    call("GET", "problems/{problem}", moment["id"])
    call("POST", "problems/{problem}/reading", moment["id"], json={"moves": ["aa"]})
    return [line for line in lines if "uploads" not in line]


def routes(server):
    """Those of a club's study app in a workspace of the first release."""
    call = _noting(ask := server.client(), lines := [])
    for action in ("register", "login"):
        call("POST", f"account/{action}", json={"name": "ann", "password": "long enough"})
    call("PUT", "me", json={"rank": 15})
    call("GET", "me")
    book = call("GET", "books")[0]["title"]
    first = call("GET", "next", params={"mode": "book", "after": "", "book": book})["id"]
    call("GET", "next", params={"region": 0})
    shown = call("GET", "problems/{problem}", first)
    other = call("GET", "problems/{problem}/similar", first, params={"by": "shape"})[0]["id"]
    call("PUT", "votes", json={"problem": first, "other": other, "vote": 1})
    call("POST", "attempts", json={"key": "k", "problem": first, "solved": False})
    stones = {key: shown[key] for key in ("size", "black", "white", "to_play")}
    call("POST", "search", json=stones | {"around": ""})
    call("GET", "progress")
    call("POST", "game", params={"name": "a.sgf"}, data=b"(;SZ[9];B[aa];W[bb])")
    call("POST", "import", params={"name": "a.sgf"}, data=b"(;SZ[9]AB[aa]AW[bb];B[cc])")
    call("POST", "history", json=call("GET", "history"))
    call("GET", "problems/{problem}", first, params={"book": book})
    call("POST", "attempts", json={"key": "l", "problem": first, "solved": True, "rated": False})
    call("GET", "progress", params={"misses": 1})
    files = [("files", ("a.sgf", "(;SZ[9]AB[aa]AW[bb];B[dd])(;PB[ann];B[aa])(;GM[2])"))]
    options = {"label": "a", "book": "B", "replace": True, "games_only": False}
    job = call("POST", "uploads", params=options, files=files)["id"]
    eventually(lambda: call("GET", "uploads")[0]["state"] == "done")
    call("DELETE", "uploads/{upload}", job)
    call("PATCH", "books", json={"book": "B", "title": "C"})
    call("DELETE", "books", params={"book": "C", "problem": "a.sgf#1"})
    game = call("GET", "games")[0]["id"]
    for method in ("GET", "DELETE"):
        call(method, "games/{game}", game)
    call("DELETE", "games")
    call("PUT", "password", json={"current_password": "long enough", "new_password": "longer yet"})
    call("DELETE", "session")
    for page in ("", "problem/{problem}", "search", "progress", "books", "games", "account"):
        lines += [f"study GET /{page}"] * ask("GET", f"../{page.format(problem=first)}").ok
    return lines
