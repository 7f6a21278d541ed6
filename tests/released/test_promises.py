"""What a release offered or stored must work in every later one.

Add a line to `surface.txt` for each new command, flag, setting or name. Never remove or change one.
"""

import inspect
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import click

from boardlab import api
from boardlab.cli.main import cli
from boardlab.go.study.database import LOCAL_USER, Database
from boardlab.go.study.history import History
from boardlab.settings import compose, schema
from tests.imports import ROOT

HERE = Path(__file__).parent


def commands(command, name):
    yield name
    for each in command.params:
        yield f"{name} {each.opts[0]}"
    if isinstance(command, click.Group):
        for word, inner in command.commands.items():
            yield from commands(inner, f"{name} {word}")


def python_names():
    for name in api.__all__:
        yield f"api.{name}"
        for member, value in vars(getattr(api, name)).items():
            if inspect.isfunction(value) and (member == "__init__" or member[0] != "_"):
                arguments = list(inspect.signature(value).parameters.values())[1:]
                for place, each in enumerate(arguments, 1):
                    default = "" if each.default is each.empty else f"={each.default!r}"
                    place = "*" if each.kind is each.KEYWORD_ONLY else place
                    yield f"api.{name}.{member} {place}: {each.name}{default}"


def settings(folder):
    """A `_target_` is listed with its value, which stored calibrations and users' configs name."""
    shutil.copytree(ROOT / "conf", folder / "conf", ignore=shutil.ignore_patterns("local"))
    for key, value in schema.flatten(compose.composed(folder)).items():
        yield f"{key}={value}" if key.endswith("_target_") else key
    yield from (path.relative_to(folder).as_posix() for path in folder.glob("conf/*/**/*.yaml"))


def test_the_surface_is_the_listed_one(tmp_path):
    """There may be more settings than are listed: users add their own models to conf/."""
    listed = set((HERE / "surface.txt").read_text().splitlines())
    assert listed - set(settings(tmp_path)) == {*commands(cli, "boardlab"), *python_names()}


def test_a_model_of_format_1_opens():
    judgement = api.TicTacToe(HERE / "1", model="reference").judge("xxxoobbbb")
    assert judgement.x_wins and 0.5 < judgement.probability < 1


def test_a_study_database_and_an_export_of_format_1_open_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE / "1/study.sql").read_text())
    with (
        closing(Database(tmp_path / "old.db")) as old,
        closing(Database(tmp_path / "new.db")) as new,
    ):
        added = History(new).merge(LOCAL_USER, (HERE / "1/history.json").read_bytes())
        assert added == {"attempts": 2, "votes": 1}
        assert History(old).export(LOCAL_USER) == History(new).export(LOCAL_USER)
        assert History(old).student(LOCAL_USER).results == {"a" * 12: True, "b" * 12: False}
