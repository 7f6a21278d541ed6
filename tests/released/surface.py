"""The names on offer, in the form of the lines of `surface.txt`."""

import inspect
import shutil

import click

from boardlab import api
from boardlab.cli.main import cli
from boardlab.core.training import learner
from boardlab.core.web import account_routes
from boardlab.go.study.routes import files
from boardlab.settings import compose, schema
from tests.paths import ROOT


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
    optional = {"callbacks": "+", "debug": "+", "logger": "+"}
    choices = [
        f"{optional.get(path.parent.name, '')}{path.parent.name}={path.stem}"
        for path in folder.glob("conf/*/*.yaml")
    ]
    for choice in [*choices, "go/models@go.models.reference=adagrad"]:
        for key, value in schema.flatten(compose.configure(folder, [choice], reset=True)).items():
            yield f"{key}={value}" if key.endswith("_target_") else key
            if str(value).startswith("src/") and (ROOT / value).exists():
                yield value


def routes():
    for module in (files, account_routes):
        for route in module.api.routes:
            yield from (f"study {method} /api{route.path}" for method in route.methods)
