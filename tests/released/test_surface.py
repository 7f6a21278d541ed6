"""What a release offered must work in every later one.

Add a line to `surface.txt` for each new command, flag, setting or name. Never remove or change one.
"""

from pathlib import Path

from hydra.utils import get_object

from tests.released import surface
from tests.study_server import Server

LISTED = set((Path(__file__).parent / "surface.txt").read_text().splitlines())
ROUTES = {line for line in LISTED if line.startswith("study ")}


def test_the_surface_is_the_listed_one(tmp_path):
    """There may be more settings than are listed: users add their own models to conf/."""
    names = (surface.commands, surface.api_names, surface.learner_names, surface.stage_programs)
    offered = {line for lines in names for line in lines()}
    assert LISTED - ROUTES - set(surface.settings(tmp_path)) == offered


def test_every_listed_target_can_be_imported():
    targets = {line.partition("_target_=")[2] for line in LISTED} - {""}
    assert len(targets) > 10 and all(callable(get_object(target)) for target in targets)


def test_the_study_routes_take_and_give_the_listed_keys(trained, built, tmp_path):
    released, todays = (
        Server(trained, tmp_path / "1.db", "--club"),
        Server(built, tmp_path / "2.db"),
    )
    try:
        assert {*surface.routes(released), *surface.reader_routes(todays)} == ROUTES
    finally:
        released.kill()
        todays.kill()
